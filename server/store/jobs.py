"""A job's life. Its row is the authority; the queue only wakes a worker to look.

A worker claims the most urgent job and holds it under a lease that it keeps renewing. Every later write is
conditional on that claim, so a job that was taken from a worker that only seemed dead still has one result.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import Session

from touchplot.recognizer.chart import Chart
from touchplot.server.store import events, figures, uploads
from touchplot.server.store.tables import FilePart, Job, Picture, State, Worker, new_id
from touchplot.server.text import printable

LEASE_SECONDS = 15
MAX_CRASHES = 3
GAVE_UP = "Touchplot stopped each time it tried to read this picture. Try a smaller copy of it."


@dataclass(frozen=True)
class Claim:
    job_id: int
    upload_id: str
    page: int
    ticket: str


def next_queued(session: Session) -> Job | None:
    """Among equals, a job that a worker died on goes last, so that it holds nobody up."""
    order = Job.priority.desc(), Job.crashes, Job.id
    return session.scalar(select(Job).where(Job.state == "queued").order_by(*order).limit(1))


def claim(session: Session, worker_id: str) -> Claim | None:
    job = next_queued(session)
    if job is None:
        return None
    ticket = new_id()
    job.state, job.ticket, job.worker_id, job.lease_ends = "running", ticket, worker_id, lease_end()
    return Claim(job.id, job.upload_id, job.page, ticket)


def lease_end() -> float:
    return time.time() + LEASE_SECONDS


def held(session: Session, claim: Claim) -> Job | None:
    return session.scalar(select(Job).where(Job.id == claim.job_id, Job.ticket == claim.ticket))


def report(session: Session, claim: Claim, stage: str) -> None:
    if job := held(session, claim):
        job.stage = stage
        uploads.tell(session, job.upload_id, stage)


def finish(session: Session, claim: Claim, charts: Sequence[Chart], bare_picture: bytes) -> None:
    if job := held(session, claim):
        session.add(Picture(upload_id=job.upload_id, page=job.page, data=bare_picture))
        for chart in charts:
            figures.add(session, job.upload_id, job.page, chart, uploads.sending_tablets(session, job.upload_id))
        let_go(session, job, "done")


def fail(session: Session, claim: Claim, message: str) -> None:
    if job := held(session, claim):
        give_up(session, job, message)


def give_up(session: Session, job: Job, message: str) -> None:
    job.message = printable(message)
    let_go(session, job, "failed")
    if uploads.status(session, job.upload_id).state == "failed":
        events.record(
            session, "failed", uploads.audiences(session, job.upload_id), upload=job.upload_id, message=message
        )


def let_go(session: Session, job: Job, state: State) -> None:
    """The file as it came, with any location in it, goes once no page is left to read."""
    job.state = state
    job.stage = job.ticket = job.worker_id = job.lease_ends = None
    unread = exists().where(Job.upload_id == job.upload_id, uploads.UNENDED)
    session.execute(delete(FilePart).where(FilePart.upload_id == job.upload_id, ~unread))


def release(session: Session, job: Job, crashed: bool) -> None:
    job.crashes += crashed
    if job.crashes >= MAX_CRASHES:
        give_up(session, job, GAVE_UP)
    else:
        let_go(session, job, "queued")
        uploads.tell(session, job.upload_id, "queued")


def lapsed(session: Session) -> Sequence[Job]:
    return session.scalars(select(Job).where(Job.state == "running", Job.lease_ends < time.time())).all()


def release_lapsed(session: Session) -> None:
    for job in lapsed(session):
        release(session, job, crashed=True)


def heartbeat(session: Session, worker_id: str, claim: Claim | None) -> None:
    session.merge(Worker(id=worker_id, lease_ends=lease_end()))
    if claim and (job := held(session, claim)):
        job.lease_ends = lease_end()


def retire(session: Session, worker_id: str, crashed: bool = False, verdict: str | None = None) -> None:
    """Frees the job of a worker that is known to be gone. A `verdict` fails it: the picture passed a limit."""
    session.execute(delete(Worker).where((Worker.id == worker_id) | (Worker.lease_ends < time.time())))
    for job in session.scalars(select(Job).where(Job.state == "running", Job.worker_id == worker_id)).all():
        if verdict:
            give_up(session, job, verdict)
        else:
            release(session, job, crashed)


def can_run(session: Session) -> bool:
    return session.scalar(select(Worker.id).where(Worker.lease_ends > time.time()).limit(1)) is not None
