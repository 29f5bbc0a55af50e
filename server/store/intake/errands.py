"""Work on a figure that needs its picture. A worker does it, and whoever asked waits."""

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from touchplot.recognizer.chart import Chart, Pixel
from touchplot.server.corrections.pictured import Reread, Trace
from touchplot.server.store.errors import Conflict, Refusal, Unfit
from touchplot.server.store.intake import jobs, uploads
from touchplot.server.store.library import figures, history
from touchplot.server.store.tables import Content, Cutout, Figure, Job, Picture, next_number


class Errand(BaseModel):
    """A correction that needs the recognizer."""

    figure: str
    revision: int
    author: str
    edit: Trace | Reread


class CutOut(BaseModel):
    """Makes the picture that a tablet is shown."""

    figure: str
    corners: tuple[Pixel, Pixel, Pixel, Pixel]


ERRANDS = TypeAdapter[Errand | CutOut](Errand | CutOut)


def parse(text: str) -> Errand | CutOut:
    return ERRANDS.validate_json(text)


def order(session: Session, errand: Errand | CutOut) -> int:
    """Returns the job's id."""
    figure = figures.find(session, errand.figure)
    if not session.scalar(select(Picture.page).filter_by(upload_id=figure.upload_id, page=figure.page)):
        raise Unfit("This figure has no picture.")
    if not jobs.can_run(session):
        raise Conflict("No worker is ready to look at the picture. Try again in a moment.")
    job = Job(id=next_number(session, Job.id), upload_id=figure.upload_id, page=figure.page, priority=uploads.URGENT)
    job.errand = errand.model_dump_json()
    session.add(job)
    return job.id


def finish(
    session: Session, claim: jobs.Claim, errand: Errand, chart: Chart | None = None, thumbnail: bytes | None = None
) -> None:
    if job := jobs.held(session, claim):
        try:
            if chart:
                history.correct(session, errand.figure, errand.revision, chart, errand.edit.label, errand.author)
        except Refusal as refusal:
            return jobs.end(session, job, "failed", str(refusal))
        if thumbnail:
            session.get_one(Content, errand.figure).thumbnail = thumbnail
        jobs.end(session, job, "done")


def keep_cutout(session: Session, claim: jobs.Claim, errand: CutOut, jpeg: bytes) -> None:
    if job := jobs.held(session, claim):
        if session.get(Figure, errand.figure):
            session.merge(Cutout(figure_id=errand.figure, corners=errand.corners, data=jpeg))
        jobs.end(session, job, "done")


def has_ended(session: Session, job_id: int) -> bool:
    return session.scalar(select(Job.state).where(Job.id == job_id)) not in ("queued", "running")


def collect(session: Session, job_id: int) -> str | None:
    """Ends the errand, done or not. Returns None if it was done, and otherwise why not."""
    job = session.execute(delete(Job).where(Job.id == job_id).returning(Job.state, Job.message)).first()
    if job and job.state == "done":
        return None
    return (job and job.message) or "No worker got to this in time. Try again in a moment."
