"""Uploads, as clients see them: accepting one, following it, and what can be done with one that failed."""

from collections.abc import Sequence
from typing import IO, Any

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Select, delete, exists, func, insert, select, true, update
from sqlalchemy.orm import Session

from touchplot.recognizer.chart import Chart
from touchplot.server.settings import MEGABYTE
from touchplot.server.store import events
from touchplot.server.store.access import members
from touchplot.server.store.errors import Conflict, TooMany, found
from touchplot.server.store.library import figures
from touchplot.server.store.tables import Figure, FilePart, Job, Member, Picture, Role, State, Upload, next_number

PART_BYTES = MEGABYTE
# For each member, so that nobody's batch shuts anybody else out.
MOST_WAITING: dict[Role, int] = {"owner": 500, "caregiver": 500, "tablet": 20}
# Someone is waiting; the later pages of such a file, which must not hold up the next photo; all the rest.
URGENT, FOLLOWING, BATCH = 2, 1, 0
IS_PAGE = Job.errand.is_(None)
UNREAD = IS_PAGE & Job.state.in_(("queued", "running"))
CANCELLED = "It was cancelled before it was read."
NO_CHARTS = "No chart was found on any of the {:,} pages. Touchplot reads line charts, scatter plots and bar charts."


class UploadStatus(BaseModel):
    id: str
    name: str = Field(description="The file's name, as it was sent.")
    key: str | None = Field(description="The sender's own name for it.")
    state: State
    stage: str | None = Field(description="While running: looking, reading, tracing or checking.")
    pages: int = Field(description="How many are to be read. It is 1 until the file has been opened.")
    pages_read: int
    figures: list[str] = Field(description="The ids of the charts found so far, in reading order.")
    message: str | None = Field(description="Why it, or one of its pages, failed, in words fit to be spoken.")
    has_thumbnail: bool


def check_queue(session: Session, sender: Member) -> None:
    waiting = select(func.count(Job.upload_id.distinct())).join(Upload).where(UNREAD, Upload.member_id == sender.id)
    if (session.scalar(waiting) or 0) >= (most := MOST_WAITING[sender.role]):
        raise TooMany(f"{most} of your pictures are waiting to be read. Send this one again when some are done.")


def accept(
    session: Session, sender_id: str, name: str, file: IO[bytes], urgent: bool = False, key: str = "", pages: str = ""
) -> str:
    """Returns the upload's id. A reader is waiting for a tablet's photo, so it is always urgent."""
    sender = members.find(session, sender_id)
    if key and (earlier := session.scalar(select(Upload.id).where(Upload.member_id == sender.id, Upload.key == key))):
        return earlier
    check_queue(session, sender)
    upload = Upload(member_id=sender.id, name=name, key=key or None, pages=pages or None)
    session.add(upload)
    session.flush()
    for position, data in enumerate(iter(lambda: file.read(PART_BYTES), b"")):
        session.execute(insert(FilePart), {"upload_id": upload.id, "position": position, "data": data})
    add_pages(session, upload.id, [1], URGENT if urgent or sender.role == "tablet" else BATCH)
    tell(session, upload.id, "queued")
    return upload.id


def accept_chart(session: Session, sender_id: str, name: str, chart: Chart) -> str:
    """For a chart that needs no reading. Returns the figure's id."""
    upload = Upload(member_id=sender_id, name=name, page_count=1)
    session.add(upload)
    session.flush()
    session.add(Job(id=next_number(session, Job.id), upload_id=upload.id, page=1, priority=BATCH, state="done"))
    return figures.add(session, upload, 1, chart, None)


def add_pages(session: Session, upload_id: str, pages: Sequence[int], priority: int) -> None:
    numbered = enumerate(pages, next_number(session, Job.id))
    session.add_all(Job(id=id, upload_id=upload_id, page=page, priority=priority) for id, page in numbered)


def content(session: Session, upload_id: str) -> bytes:
    return b"".join(
        session.scalars(select(FilePart.data).where(FilePart.upload_id == upload_id).order_by(FilePart.position))
    )


def sending_tablets(session: Session, upload_id: str) -> Sequence[str]:
    """The tablet that sent it, if one did."""
    return session.scalars(select(Member.id).join(Upload).where(Upload.id == upload_id, Member.role == "tablet")).all()


def audiences(session: Session, upload_id: str) -> list[str]:
    return [events.STAFF, *sending_tablets(session, upload_id)]


def tell(session: Session, upload_id: str, stage: str, **more: object) -> None:
    events.record(session, "progress", audiences(session, upload_id), upload=upload_id, stage=stage, **more)


def visible_to(viewer: Member | None) -> ColumnElement[bool]:
    return Upload.member_id == viewer.id if viewer and viewer.role == "tablet" else true()


def find(session: Session, upload_id: str, viewer: Member | None = None) -> Upload:
    return found(session.scalar(select(Upload).where(Upload.id == upload_id, visible_to(viewer))), "upload")


def pages_of(upload_id: str) -> ColumnElement[bool]:
    return (Job.upload_id == upload_id) & IS_PAGE


def status(session: Session, upload_id: str, viewer: Member | None = None) -> UploadStatus:
    upload = find(session, upload_id, viewer)
    own = pages_of(upload_id)
    counts = {state: n for state, n in session.execute(select(Job.state, func.count()).where(own).group_by(Job.state))}
    pages = sum(counts.values())
    unended: tuple[State, ...] = ("running", "queued")
    state: State = next((one for one in unended if one in counts), "done" if "done" in counts else "failed")

    def first(state: str) -> Job:
        return session.scalars(select(Job).where(own, Job.state == state).order_by(Job.page).limit(1)).one()

    message = None
    if state not in unended and (failures := counts.get("failed")):
        job, others = first("failed"), f" and {failures - 1:,} more" if failures > 1 else ""
        message = job.message if pages == 1 else f"Page {job.page}{others} could not be read. {job.message}"
    elif state == "failed":
        message = first("blank").message if pages == 1 else NO_CHARTS.format(pages)
    shown = select(Figure.id).where(Figure.upload_id == upload_id, figures.visible_to(None))
    return UploadStatus(
        id=upload_id,
        name=upload.name,
        key=upload.key,
        state=state,
        stage=first("running").stage if state == "running" else None,
        pages=pages,
        pages_read=pages - sum(counts.get(one, 0) for one in unended),
        figures=list(session.scalars(shown.order_by(Figure.page, Figure.number))),
        message=message,
        has_thumbnail=bool(session.scalar(select(exists().where(*thumbnails_of(upload_id))))),
    )


def thumbnails_of(upload_id: str) -> list[ColumnElement[bool]]:
    return [Picture.upload_id == upload_id, Picture.thumbnail.is_not(None)]


def thumbnail(session: Session, upload_id: str) -> bytes:
    first = select(Picture.thumbnail).where(*thumbnails_of(upload_id)).order_by(Picture.page).limit(1)
    return found(session.scalar(first), "picture")


def unfinished(session: Session, viewer: Member, limit: int) -> list[UploadStatus]:
    """Those that wait, run, or have failed in whole or in part, newest first."""

    def having(*states: str) -> Select[Any]:
        return select(Job.upload_id).where(IS_PAGE, Job.state.in_(states))

    troubled, fruitless = having("queued", "running", "failed"), having("blank").except_(having("done"))
    ids = select(Upload.id).where(Upload.id.in_(troubled) | Upload.id.in_(fruitless), visible_to(viewer))
    return [status(session, id) for id in session.scalars(ids.order_by(Upload.created.desc()).limit(limit)).all()]


def conclude(session: Session, upload_id: str) -> None:
    """Once no page is left to read, tells how it went, and lets go of what no second try or figure needs."""
    if session.scalar(select(exists().where(Job.upload_id == upload_id, UNREAD))):
        return
    outcome, listeners = status(session, upload_id), audiences(session, upload_id)
    if outcome.state == "failed":
        events.record(session, "failed", listeners, upload=upload_id, message=outcome.message)
        return
    events.record(session, "done", listeners, upload=upload_id, figures=outcome.figures, message=outcome.message)
    used = select(Figure.page).where(Figure.upload_id == upload_id)
    session.execute(delete(Picture).where(Picture.upload_id == upload_id, Picture.page.not_in(used)))
    if not outcome.message:
        session.execute(delete(FilePart).where(FilePart.upload_id == upload_id))


def failure(session: Session, upload_id: str) -> UploadStatus:
    outcome = status(session, upload_id)
    if not outcome.message:
        raise Conflict("This upload has not failed.")
    return outcome


def retry(session: Session, upload_id: str, pages: str | None) -> None:
    """Reads the failed pages again. If all failed, the file is opened afresh, with other `pages` if they are given."""
    outcome, upload = failure(session, upload_id), find(session, upload_id)
    if not session.scalar(select(exists().where(FilePart.upload_id == upload_id))):
        raise Conflict("There is nothing left of this file to read. Add it again.")
    if outcome.state == "failed":
        session.execute(delete(Job).where(Job.upload_id == upload_id))
        session.execute(delete(Picture).where(Picture.upload_id == upload_id))
        upload.page_count, upload.pages = None, upload.pages if pages is None else pages
        add_pages(session, upload_id, [1], BATCH)
    else:
        failed = update(Job).where(pages_of(upload_id), Job.state == "failed")
        session.execute(failed.values(state="queued", crashes=0, message=None))
    tell(session, upload_id, "queued")


def take_over(session: Session, upload_id: str, chart: Chart) -> str:
    """Makes a figure of a failed upload's first page, for a caregiver to fill in. Returns its id."""
    if failure(session, upload_id).state != "failed":
        raise Conflict("Charts were found in this file. Add the page that failed by itself.")
    job = session.scalars(select(Job).where(pages_of(upload_id)).order_by(Job.page).limit(1)).one()
    job.state = "done"
    small = session.scalar(select(Picture.thumbnail).where(Picture.upload_id == upload_id, Picture.page == job.page))
    figure = figures.add(session, find(session, upload_id), job.page, chart, small, sending_tablets(session, upload_id))
    forgive(session, upload_id)
    return figure


def dismiss(session: Session, upload_id: str, viewer: Member) -> None:
    """Gives up the pages that wait or have failed. The figures that were found stay."""
    outcome = status(session, upload_id, viewer)
    if outcome.state == "done" and not outcome.message:
        raise Conflict("This file has been read. Delete its figures instead.")
    if session.scalar(select(exists().where(pages_of(upload_id), Job.state == "done"))):
        session.execute(delete(Job).where(Job.upload_id == upload_id, UNREAD))
        return forgive(session, upload_id)
    if outcome.state != "failed":
        events.record(session, "failed", audiences(session, upload_id), upload=upload_id, message=CANCELLED)
    session.delete(find(session, upload_id))
    events.record(session, "status", [events.STAFF], id=None)


def forgive(session: Session, upload_id: str) -> None:
    session.execute(update(Job).where(pages_of(upload_id), Job.state == "failed").values(state="blank"))
    conclude(session, upload_id)
