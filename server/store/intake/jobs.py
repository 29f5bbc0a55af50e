"""A job's life. Its row is the authority; the queue only wakes a worker to look.

A worker claims the most urgent job and holds it under a lease that it keeps renewing. Every later write is
conditional on that claim, so a job that was taken from a worker that only seemed dead still has one result.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from touchplot.recognizer.chart import Chart
from touchplot.server.store.intake import outcomes, uploads
from touchplot.server.store.library import figures
from touchplot.server.store.tables import Job, JobState, Picture, Upload, Worker, new_id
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
    errand: str | None
    # The upload's: the pages that were asked for, and how many it has, once that is known.
    pages: str | None
    page_count: int | None


def next_queued(session: Session) -> Job | None:
    """Among equals, a job that a worker died on goes last, so that it holds nobody up."""
    queued = Job.state == "queued"
    highest = select(func.max(Job.priority)).where(queued).scalar_subquery()
    return session.scalar(select(Job).where(queued, Job.priority == highest).order_by(Job.crashes, Job.id).limit(1))


def claim(session: Session, worker_id: str) -> Claim | None:
    job = next_queued(session)
    if job is None:
        return None
    ticket = new_id()
    job.state, job.ticket, job.worker_id, job.lease_ends = "running", ticket, worker_id, lease_end()
    upload = session.get_one(Upload, job.upload_id)
    return Claim(job.id, job.upload_id, job.page, ticket, job.errand, upload.pages, upload.page_count)


def lease_end() -> float:
    return time.time() + LEASE_SECONDS


def held(session: Session, claim: Claim) -> Job | None:
    return session.scalar(select(Job).where(Job.id == claim.job_id, Job.ticket == claim.ticket))


def spread(session: Session, claim: Claim, pages: Sequence[int], page_count: int) -> None:
    """The job that opened a file goes on with the first of its pages, and each other page gets one of its own."""
    if job := held(session, claim):
        session.get_one(Upload, job.upload_id).page_count = page_count
        job.page = pages[0]
        uploads.add_pages(session, job.upload_id, pages[1:], min(job.priority, uploads.FOLLOWING))


def report(session: Session, claim: Claim, stage: str) -> None:
    if job := held(session, claim):
        job.stage = stage
        several = (session.get_one(Upload, job.upload_id).page_count or 1) > 1
        uploads.tell(session, job.upload_id, stage, **({"page": job.page} if several else {}))


def keep_picture(session: Session, claim: Claim, data: bytes, thumbnail: bytes) -> None:
    if job := held(session, claim):
        session.merge(Picture(upload_id=job.upload_id, page=job.page, data=data, thumbnail=thumbnail))


def finish(session: Session, claim: Claim, charts: Sequence[Chart], thumbnails: Sequence[bytes] = ()) -> None:
    if job := held(session, claim):
        upload, tablets = session.get_one(Upload, job.upload_id), uploads.sending_tablets(session, job.upload_id)
        for chart, thumbnail in zip_longest(charts, thumbnails):
            figures.add(session, upload, job.page, chart, thumbnail, tablets)
        end(session, job, "done")


def fail(session: Session, claim: Claim, message: str, state: JobState = "failed") -> None:
    if job := held(session, claim):
        end(session, job, state, message)


def end(session: Session, job: Job, state: JobState, message: str | None = None) -> None:
    job.message = message and printable(message)
    let_go(job, state)
    if not job.errand:
        outcomes.conclude(session, job.upload_id)


def let_go(job: Job, state: JobState) -> None:
    job.state = state
    job.stage = job.ticket = job.worker_id = job.lease_ends = None


def release(session: Session, job: Job, crashed: bool) -> None:
    job.crashes += crashed
    if job.crashes >= MAX_CRASHES:
        end(session, job, "failed", GAVE_UP)
    else:
        let_go(job, "queued")
        if not job.errand:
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
            end(session, job, "failed", verdict)
        else:
            release(session, job, crashed)


def can_run(session: Session) -> bool:
    return session.scalar(select(Worker.id).where(Worker.lease_ends > time.time()).limit(1)) is not None
