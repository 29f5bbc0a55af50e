"""How an upload stands, which follows from the jobs of its pages."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Select, delete, exists, func, select
from sqlalchemy.orm import Session

from touchplot.server.store import events
from touchplot.server.store.errors import found
from touchplot.server.store.intake import uploads
from touchplot.server.store.intake.uploads import IS_PAGE, UNREAD
from touchplot.server.store.library import figures
from touchplot.server.store.tables import Figure, FilePart, Job, JobState, Member, Picture, State, Upload

UNENDED: tuple[State, ...] = ("running", "queued")
HAS_THUMBNAIL = Picture.thumbnail.is_not(None)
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


@dataclass(frozen=True)
class Tally:
    """An upload's pages that are in one state: how many, and the job of the first."""

    count: int
    first: Job


def status(session: Session, upload_id: str, viewer: Member | None = None) -> UploadStatus:
    return statuses(session, [uploads.find(session, upload_id, viewer)])[0]


def unfinished(session: Session, viewer: Member, limit: int) -> list[UploadStatus]:
    """Those that wait, run, or have failed in whole or in part, newest first."""
    chosen = select(Upload).where(is_unfinished(), uploads.visible_to(viewer))
    return statuses(session, session.scalars(chosen.order_by(Upload.created.desc()).limit(limit)).all())


def is_unfinished() -> ColumnElement[bool]:
    def having(*states: JobState) -> Select[Any]:
        return select(Job.upload_id).where(IS_PAGE, Job.state.in_(states))

    fruitless = having("blank").except_(having("done"))
    return Upload.id.in_(having("queued", "running", "failed")) | Upload.id.in_(fruitless)


def statuses(session: Session, rows: Sequence[Upload]) -> list[UploadStatus]:
    ids = [upload.id for upload in rows]
    tallies = tally_pages(session, ids)
    charts = defaultdict(list)
    shown = select(Figure.upload_id, Figure.id).where(Figure.upload_id.in_(ids), figures.visible_to(None))
    for upload_id, figure_id in session.execute(shown.order_by(Figure.page, Figure.number)):
        charts[upload_id].append(figure_id)
    pictured = set(session.scalars(select(Picture.upload_id).where(Picture.upload_id.in_(ids), HAS_THUMBNAIL)))
    return [summarise(one, tallies[one.id], charts[one.id], one.id in pictured) for one in rows]


def tally_pages(session: Session, upload_ids: Sequence[str]) -> dict[str, dict[JobState, Tally]]:
    groups = (
        select(Job.upload_id, func.min(Job.page).label("page"), func.count().label("pages"))
        .where(Job.upload_id.in_(upload_ids), IS_PAGE)
        .group_by(Job.upload_id, Job.state)
        .subquery()
    )
    is_first = (Job.upload_id == groups.c.upload_id) & (Job.page == groups.c.page) & IS_PAGE
    tallies: dict[str, dict[JobState, Tally]] = defaultdict(dict)
    for job, count in session.execute(select(Job, groups.c.pages).join(groups, is_first)):
        tallies[job.upload_id][job.state] = Tally(count, job)
    return tallies


def summarise(upload: Upload, tallies: Mapping[JobState, Tally], charts: list[str], pictured: bool) -> UploadStatus:
    pages = sum(tally.count for tally in tallies.values())
    unended = [state for state in UNENDED if state in tallies]
    return UploadStatus(
        id=upload.id,
        name=upload.name,
        key=upload.key,
        state=unended[0] if unended else "done" if "done" in tallies else "failed",
        stage=tallies["running"].first.stage if "running" in tallies else None,
        pages=pages,
        pages_read=pages - sum(tallies[state].count for state in unended),
        figures=charts,
        message=None if unended else trouble(tallies, pages),
        has_thumbnail=pictured,
    )


def trouble(tallies: Mapping[JobState, Tally], pages: int) -> str | None:
    if failed := tallies.get("failed"):
        job, others = failed.first, f" and {failed.count - 1:,} more" if failed.count > 1 else ""
        return job.message if pages == 1 else f"Page {job.page}{others} could not be read. {job.message}"
    if "done" in tallies:
        return None
    return tallies["blank"].first.message if pages == 1 else NO_CHARTS.format(pages)


def thumbnail(session: Session, upload_id: str) -> bytes:
    small = select(Picture.thumbnail).where(Picture.upload_id == upload_id, HAS_THUMBNAIL)
    return found(session.scalar(small.order_by(Picture.page).limit(1)), "picture")


def conclude(session: Session, upload_id: str) -> None:
    """Once no page is left to read, tells how it went, and lets go of the pictures that no figure needs."""
    if session.scalar(select(exists().where(Job.upload_id == upload_id, UNREAD))):
        return
    outcome, listeners = status(session, upload_id), uploads.audiences(session, upload_id)
    if outcome.state == "failed":
        events.record(session, "failed", listeners, upload=upload_id, message=outcome.message)
        return
    events.record(session, "done", listeners, upload=upload_id, figures=outcome.figures, message=outcome.message)
    used = select(Figure.page).where(Figure.upload_id == upload_id)
    session.execute(delete(Picture).where(Picture.upload_id == upload_id, Picture.page.not_in(used)))


def spent_files(session: Session) -> Sequence[str]:
    """The ids of the uploads whose file is still stored, though no page of it waits or may be tried again."""
    pages = exists().where(Job.upload_id == FilePart.upload_id, IS_PAGE)
    spent = pages.where(Job.state == "done") & ~pages.where(Job.state.in_((*UNENDED, "failed")))
    return session.scalars(select(FilePart.upload_id).where(FilePart.position == 0, spent)).all()


def drop_spent_files(session: Session) -> None:
    """No part of `conclude`, since a reader would wait while the megabytes are overwritten."""
    session.execute(delete(FilePart).where(FilePart.upload_id.in_(spent_files(session))))
