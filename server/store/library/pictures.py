"""The pictures of a figure. Its page may hold other questions, or the answers, so a tablet gets only the plot."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from touchplot.recognizer.chart import Chart
from touchplot.server.corrections.base import Corners
from touchplot.server.store.errors import found
from touchplot.server.store.library import figures
from touchplot.server.store.tables import Content, Cutout, Member


def thumbnail(session: Session, figure_id: str) -> bytes:
    """Of a figure in the bin too."""
    return found(session.scalar(select(Content.thumbnail).where(Content.figure_id == figure_id)), "picture")


def shown_to(session: Session, figure_id: str, viewer: Member) -> bytes | None:
    """None until a worker has cut out the plot where its corners now are. A tablet's own photo is no secret to it."""
    figure = figures.find(session, figure_id, viewer)
    if viewer.role != "tablet" or figure.upload.member_id == viewer.id:
        return figures.picture(session, figure_id)
    corners, cutout = plot_corners(session, figure_id), session.get(Cutout, figure_id)
    return cutout.data if cutout and tuple(map(tuple, cutout.corners)) == corners else None


def plot_corners(session: Session, figure_id: str) -> Corners:
    return found(Chart.model_validate_json(figures.stored(session, figure_id).chart).corners, "picture")
