"""Accepting an upload, and finding it and whoever follows it."""

from collections.abc import Sequence
from typing import IO

from sqlalchemy import ColumnElement, func, insert, select, true
from sqlalchemy.orm import Session

from touchplot.recognizer.chart import Chart
from touchplot.server.settings import MEGABYTE
from touchplot.server.store import events
from touchplot.server.store.access import members
from touchplot.server.store.errors import TooMany, found
from touchplot.server.store.library import figures
from touchplot.server.store.tables import FilePart, Job, Member, Role, Upload, next_number

PART_BYTES = MEGABYTE
# For each member, so that nobody's batch shuts anybody else out.
MOST_WAITING: dict[Role, int] = {"owner": 500, "caregiver": 500, "tablet": 20}
# Someone is waiting; the later pages of such a file, which must not hold up the next photo; all the rest.
URGENT, FOLLOWING, BATCH = 2, 1, 0
IS_PAGE = Job.errand.is_(None)
UNREAD = IS_PAGE & Job.state.in_(("queued", "running"))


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
