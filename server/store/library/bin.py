"""Deleted figures wait here, with their places on tablets and in collections, until the bin is emptied."""

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import Session

from touchplot.server.store import events
from touchplot.server.store.errors import found
from touchplot.server.store.intake import uploads
from touchplot.server.store.library import collections, figures
from touchplot.server.store.tables import Figure, FilePart, Job, Picture, Upload


def put(session: Session, figure_id: str) -> None:
    figures.find(session, figure_id).binned = True
    events.record_about_figure(session, "removed", figures.audiences(session, figure_id), id=figure_id)
    collections.tell_holders(session, figure_id)


def restore(session: Session, figure_id: str) -> None:
    figure = found(session.scalar(select(Figure).where(Figure.id == figure_id, Figure.binned)), "figure in the bin")
    figure.binned = False
    figures.announce(session, figure, figures.audiences(session, figure_id))
    collections.tell_holders(session, figure_id)


def empty(session: Session) -> None:
    """A page's picture goes with its last figure, and the upload with the last of all."""
    gone = session.execute(delete(Figure).where(Figure.binned).returning(Figure.upload_id, Figure.page))
    for upload_id, page in set(gone):
        siblings = exists().where(Figure.upload_id == upload_id)
        unread = exists().where(Job.upload_id == upload_id, uploads.UNREAD)
        its_page = (Picture.upload_id == upload_id) & (Picture.page == page)
        session.execute(delete(Picture).where(its_page, ~siblings.where(Figure.page == page)))
        # A file that was kept to try a failed page again holds this page too.
        session.execute(delete(FilePart).where(FilePart.upload_id == upload_id, ~unread))
        session.execute(delete(Upload).where(Upload.id == upload_id, ~siblings, ~unread))
    events.record(session, "status", [events.STAFF], id=None)
