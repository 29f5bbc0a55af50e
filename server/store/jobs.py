"""A job's life. Its row is the authority; the queue only says which row to look at.

A worker claims a queued job and holds it under a lease that it keeps renewing. Every later write is conditional on
that claim, so a job that was dispatched twice, or taken from a worker that only seemed dead, has one result.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from touchplot.recognizer.chart import Chart
from touchplot.server.store import events, figures
from touchplot.server.store.tables import Job, Picture, Worker

LEASE_SECONDS = 15
MAX_ATTEMPTS = 3
GAVE_UP = "Touchplot stopped each time it tried to read this picture. Try a smaller copy of it."


@dataclass(frozen=True)
class Claim:
    job_id: int
    upload_id: str
    attempt: int


def claim(session: Session, job_id: int, worker_id: str) -> Claim | None:
    row = session.execute(
        update(Job)
        .where(Job.id == job_id, Job.state == "queued")
        .values(state="running", attempts=Job.attempts + 1, worker_id=worker_id, lease_ends=lease_end())
        .returning(Job.id, Job.upload_id, Job.attempts)
    ).first()
    return None if row is None else Claim(*row)


def lease_end() -> float:
    return time.time() + LEASE_SECONDS


def change(session: Session, claim: Claim, **values: object) -> bool:
    """Returns whether the claim still held."""
    held = update(Job).where(Job.id == claim.job_id, Job.state == "running", Job.attempts == claim.attempt)
    return session.scalar(held.values(**values).returning(Job.id)) is not None


def picture(session: Session, claim: Claim) -> bytes:
    return session.get_one(Picture, claim.upload_id).data


def report(session: Session, claim: Claim, stage: str) -> None:
    if change(session, claim, stage=stage):
        events.record(session, "progress", upload=claim.upload_id, stage=stage)


def finish(session: Session, claim: Claim, charts: Sequence[Chart], bare_picture: bytes) -> None:
    if change(session, claim, state="done", stage=None):
        session.execute(update(Picture).where(Picture.upload_id == claim.upload_id).values(data=bare_picture))
        for chart in charts:
            figures.add(session, claim.upload_id, chart)


def fail(session: Session, claim: Claim, message: str) -> None:
    if change(session, claim, state="failed", stage=None, message=message):
        session.execute(delete(Picture).where(Picture.upload_id == claim.upload_id))
        events.record(session, "failed", upload=claim.upload_id, message=message)


def release_lapsed(session: Session) -> list[int]:
    """Takes back the jobs whose lease has ended. Returns those that get another attempt."""
    lapsed = select(Job.id, Job.upload_id, Job.attempts).where(Job.state == "running", Job.lease_ends < time.time())
    again = []
    for lost in [Claim(*row) for row in session.execute(lapsed)]:
        if lost.attempt >= MAX_ATTEMPTS:
            fail(session, lost, GAVE_UP)
        elif change(session, lost, state="queued", stage=None):
            events.record(session, "progress", upload=lost.upload_id, stage="queued")
            again.append(lost.job_id)
    return again


def queued(session: Session) -> Sequence[int]:
    return session.scalars(select(Job.id).where(Job.state == "queued").order_by(Job.id)).all()


def heartbeat(session: Session, worker_id: str, claim: Claim | None) -> None:
    session.merge(Worker(id=worker_id, lease_ends=lease_end()))
    if claim:
        change(session, claim, lease_ends=lease_end())


def retire(session: Session, worker_id: str) -> None:
    """Ends a worker's leases now, when it is known to be gone."""
    session.execute(delete(Worker).where((Worker.id == worker_id) | (Worker.lease_ends < time.time())))
    session.execute(update(Job).where(Job.state == "running", Job.worker_id == worker_id).values(lease_ends=0))


def can_run(session: Session) -> bool:
    return session.scalar(select(Worker.id).where(Worker.lease_ends > time.time()).limit(1)) is not None
