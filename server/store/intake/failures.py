"""What becomes of an upload that failed: it is tried again, made a figure by hand, or given up."""

import time

from sqlalchemy import delete, exists, select, update
from sqlalchemy.orm import Session

from touchplot.recognizer.chart import Chart
from touchplot.server.store import events
from touchplot.server.store.errors import Conflict
from touchplot.server.store.intake import outcomes, uploads
from touchplot.server.store.intake.uploads import UNREAD, pages_of
from touchplot.server.store.library import figures
from touchplot.server.store.tables import FilePart, Job, Member, Picture, Upload

# Time for a caregiver to see to it after a holiday. Longer, and a photo of a child's desk lies there forgotten.
KEPT_SECONDS = 30 * 24 * 3600
CANCELLED = "It was cancelled before it was read."


def failure(session: Session, upload_id: str) -> outcomes.UploadStatus:
    outcome = outcomes.status(session, upload_id)
    if not outcome.message:
        raise Conflict("This upload has not failed.")
    return outcome


def retry(session: Session, upload_id: str, pages: str | None) -> None:
    """Reads the failed pages again. If all failed, the file is opened afresh, with other `pages` if they are given."""
    outcome, upload = failure(session, upload_id), uploads.find(session, upload_id)
    if not session.scalar(select(exists().where(FilePart.upload_id == upload_id))):
        raise Conflict("There is nothing left of this file to read. Add it again.")
    if outcome.state == "failed":
        session.execute(delete(Job).where(Job.upload_id == upload_id))
        session.execute(delete(Picture).where(Picture.upload_id == upload_id))
        upload.page_count, upload.pages = None, upload.pages if pages is None else pages
        uploads.add_pages(session, upload_id, [1], uploads.BATCH)
    else:
        failed = update(Job).where(pages_of(upload_id), Job.state == "failed")
        session.execute(failed.values(state="queued", crashes=0, message=None))
    uploads.tell(session, upload_id, "queued")


def take_over(session: Session, upload_id: str, chart: Chart) -> str:
    """Makes a figure of a failed upload's first page, for a caregiver to fill in. Returns its id."""
    if failure(session, upload_id).state != "failed":
        raise Conflict("Charts were found in this file. Add the page that failed by itself.")
    job = session.scalars(select(Job).where(pages_of(upload_id)).order_by(Job.page).limit(1)).one()
    job.state = "done"
    small = session.scalar(select(Picture.thumbnail).where(Picture.upload_id == upload_id, Picture.page == job.page))
    upload, tablets = uploads.find(session, upload_id), uploads.sending_tablets(session, upload_id)
    figure = figures.add(session, upload, job.page, chart, small, tablets)
    forgive(session, upload_id)
    return figure


def dismiss(session: Session, upload_id: str, viewer: Member | None = None) -> None:
    """Gives up the pages that wait or have failed. The figures that were found stay."""
    outcome = outcomes.status(session, upload_id, viewer)
    if outcome.state == "done" and not outcome.message:
        raise Conflict("This file has been read. Delete its figures instead.")
    if session.scalar(select(exists().where(pages_of(upload_id), Job.state == "done"))):
        session.execute(delete(Job).where(Job.upload_id == upload_id, UNREAD))
        return forgive(session, upload_id)
    if outcome.state != "failed":
        events.record(session, "failed", uploads.audiences(session, upload_id), upload=upload_id, message=CANCELLED)
    session.delete(uploads.find(session, upload_id))
    events.record(session, "status", [events.STAFF], id=None)


def forgive(session: Session, upload_id: str) -> None:
    """Its failed pages count as pages with no chart from now on."""
    session.execute(update(Job).where(pages_of(upload_id), Job.state == "failed").values(state="blank"))
    outcomes.conclude(session, upload_id)


def dismiss_forgotten(session: Session) -> None:
    unread = select(Job.upload_id).where(UNREAD)
    old = select(Upload.id).where(Upload.created < time.time() - KEPT_SECONDS, Upload.id.not_in(unread))
    for upload_id in session.scalars(old.where(outcomes.is_unfinished())).all():
        dismiss(session, upload_id)
