"""Uploads, as clients see them."""

from collections.abc import Sequence
from typing import IO

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, func, insert, select, true
from sqlalchemy.orm import Session

from touchplot.server.settings import MEGABYTE
from touchplot.server.store import events, members
from touchplot.server.store.errors import Conflict, TooMany, found
from touchplot.server.store.tables import Figure, FilePart, Job, Member, Role, State, Upload, next_number

PART_BYTES = MEGABYTE
# For each member, so that nobody's batch shuts anybody else out.
MOST_WAITING: dict[Role, int] = {"owner": 500, "caregiver": 500, "tablet": 20}
URGENT, BATCH = 1, 0
# An upload is in the first of these states that any of its pages is in.
STATES: tuple[State, ...] = ("running", "queued", "done", "failed")
UNENDED = Job.state.in_(("queued", "running"))


class UploadStatus(BaseModel):
    id: str
    name: str = Field(description="The file's name, as it was sent.")
    state: State
    stage: str | None = Field(description="While running: looking, reading, tracing or checking.")
    figures: list[str] = Field(description="The ids of the charts found.")
    message: str | None = Field(description="Why it failed, in words fit to be spoken.")


def check_queue(session: Session, sender: Member) -> None:
    waiting = select(func.count(Job.upload_id.distinct())).join(Upload).where(UNENDED, Upload.member_id == sender.id)
    if (session.scalar(waiting) or 0) >= (most := MOST_WAITING[sender.role]):
        raise TooMany(f"{most} of your pictures are waiting to be read. Send this one again when some are done.")


def accept(
    session: Session, sender_id: str, name: str, file: IO[bytes], urgent: bool = False, key: str | None = None
) -> str:
    """Returns the upload's id. A reader is waiting for a tablet's photo, so it is always urgent."""
    sender = members.find(session, sender_id)
    if key and (earlier := session.scalar(select(Upload.id).where(Upload.member_id == sender.id, Upload.key == key))):
        return earlier
    check_queue(session, sender)
    upload = Upload(member_id=sender.id, name=name, key=key or None)
    session.add(upload)
    session.flush()
    for position, data in enumerate(iter(lambda: file.read(PART_BYTES), b"")):
        session.execute(insert(FilePart), {"upload_id": upload.id, "position": position, "data": data})
    add_page(session, upload.id, 1, URGENT if urgent or sender.role == "tablet" else BATCH)
    tell(session, upload.id, "queued")
    return upload.id


def add_page(session: Session, upload_id: str, page: int, priority: int) -> None:
    session.add(Job(id=next_number(session, Job.id), upload_id=upload_id, page=page, priority=priority))


def content(session: Session, upload_id: str) -> bytes:
    return b"".join(
        session.scalars(select(FilePart.data).where(FilePart.upload_id == upload_id).order_by(FilePart.position))
    )


def sending_tablets(session: Session, upload_id: str) -> Sequence[str]:
    """The tablet that sent it, if one did."""
    return session.scalars(select(Member.id).join(Upload).where(Upload.id == upload_id, Member.role == "tablet")).all()


def audiences(session: Session, upload_id: str) -> list[str]:
    return [events.STAFF, *sending_tablets(session, upload_id)]


def tell(session: Session, upload_id: str, stage: str) -> None:
    events.record(session, "progress", audiences(session, upload_id), upload=upload_id, stage=stage)


def visible_to(viewer: Member | None) -> ColumnElement[bool]:
    return Upload.member_id == viewer.id if viewer and viewer.role == "tablet" else true()


def status(session: Session, upload_id: str, viewer: Member | None = None) -> UploadStatus:
    name = found(session.scalar(select(Upload.name).where(Upload.id == upload_id, visible_to(viewer))), "upload")
    pages = session.scalars(select(Job).where(Job.upload_id == upload_id).order_by(Job.page))
    job = min(pages, key=lambda page: STATES.index(page.state))
    figures = session.scalars(select(Figure.id).where(Figure.upload_id == upload_id).order_by(Figure.number))
    return UploadStatus(
        id=upload_id, name=name, state=job.state, stage=job.stage, figures=list(figures), message=job.message
    )


def unfinished(session: Session, viewer: Member, limit: int) -> list[UploadStatus]:
    """Those that wait, run or have failed, newest first."""
    undone = Upload.id.in_(select(Job.upload_id).where(Job.state.in_(("queued", "running", "failed"))))
    ids = select(Upload.id).where(undone, visible_to(viewer)).order_by(Upload.created.desc()).limit(limit)
    return [upload for id in session.scalars(ids).all() if (upload := status(session, id)).state != "done"]


def dismiss(session: Session, upload_id: str, viewer: Member) -> None:
    if status(session, upload_id, viewer).state != "failed":
        raise Conflict("Only a failed upload can be dismissed.")
    session.delete(session.get_one(Upload, upload_id))
