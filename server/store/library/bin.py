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
    events.record(session, "removed", figures.audiences(session, figure_id), id=figure_id)
    collections.tell_holders(session, figure_id)


def restore(session: Session, figure_id: str) -> None:
    figure = found(session.scalar(select(Figure).where(Figure.id == figure_id, Figure.binned)), "figure in the bin")
    figure.binned = False
    figures.announce(session, [figure], figures.audiences(session, figure_id))
    collections.tell_holders(session, figure_id)


def empty(session: Session) -> None:
    """A page's picture goes with its last figure, and the upload with the last of all."""
    touched = select(Figure.upload_id).where(Figure.binned)
    unread = select(Job.upload_id).where(uploads.UNREAD)
    # A file that was kept to try a failed page again holds the other pages too.
    session.execute(delete(FilePart).where(FilePart.upload_id.in_(touched), FilePart.upload_id.not_in(unread)))
    on_page = exists().where(Figure.upload_id == Picture.upload_id, Figure.page == Picture.page)
    session.execute(delete(Picture).where(on_page.where(Figure.binned), ~on_page.where(~Figure.binned)))
    session.execute(delete(Figure).where(Figure.binned))
    # One that failed has no figure either, and stays.
    fruitful = select(Job.upload_id).where(uploads.IS_PAGE, Job.state == "done")
    bare = ~exists().where(Figure.upload_id == Upload.id)
    session.execute(delete(Upload).where(Upload.id.in_(fruitful), Upload.id.not_in(unread), bare))
    events.record(session, "status", [events.STAFF], id=None)
