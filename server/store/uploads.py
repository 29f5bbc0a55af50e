"""Uploads, as clients see them."""

from pydantic import BaseModel, Field
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from touchplot.server.store import events
from touchplot.server.store.tables import Figure, Job, Picture, State, Upload


class UploadStatus(BaseModel):
    id: str
    name: str = Field(description="The file's name, as it was sent.")
    state: State
    stage: str | None = Field(description="While running: looking, reading, tracing or checking.")
    figures: list[str] = Field(description="The ids of the charts found.")
    message: str | None = Field(description="Why it failed, in words fit to be spoken.")


def accept(session: Session, name: str, data: bytes) -> Job:
    job = Job(upload=Upload(name=name))
    session.add(job)
    session.flush()
    session.add(Picture(upload_id=job.upload_id, data=data))
    events.record(session, "progress", upload=job.upload_id, stage="queued")
    return job


def status(session: Session, upload_id: str) -> UploadStatus | None:
    job = session.scalar(select(Job).where(Job.upload_id == upload_id))
    if job is None:
        return None
    figures = select(Figure.id).where(Figure.upload_id == upload_id).order_by(Figure.number)
    return describe(job, list(session.scalars(figures)) if job.state == "done" else [])


def unfinished(session: Session, limit: int) -> list[UploadStatus]:
    """Those that wait, run or have failed, newest first."""
    jobs = select(Job).where(Job.state.in_(("queued", "running", "failed"))).order_by(Job.id.desc()).limit(limit)
    return [describe(job, []) for job in session.scalars(jobs)]


def describe(job: Job, figures: list[str]) -> UploadStatus:
    return UploadStatus(
        id=job.upload_id, name=job.upload.name, state=job.state, stage=job.stage, figures=figures, message=job.message
    )


def dismiss(session: Session, upload_id: str) -> bool:
    failed = select(Job.upload_id).where(Job.upload_id == upload_id, Job.state == "failed")
    return session.scalar(delete(Upload).where(Upload.id.in_(failed)).returning(Upload.id)) is not None
