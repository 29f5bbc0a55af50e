"""Recognised charts, and which tablets may see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import ColumnElement, delete, exists, select, true
from sqlalchemy.orm import Session

from touchplot.recognizer.chart import Chart
from touchplot.server.store import events, members, uploads
from touchplot.server.store.errors import Conflict, found
from touchplot.server.store.tables import Delivery, Figure, Job, Member, Picture, Upload, new_id, next_number
from touchplot.server.text import printable
from touchplot.svg.formats import Profile, render, title_of

# A class opens the same few figures at once.
RENDERINGS_KEPT = 64
# What drawing raises for a chart whose parts do not fit together.
UNDRAWABLE = (ArithmeticError, LookupError, TypeError, ValueError)
STALE = "Someone else has changed this figure since you opened it. Fetch it again, then repeat your change."


@dataclass(frozen=True)
class Export:
    title: str
    revision: int
    text: str


def visible_to(viewer: Member | None) -> ColumnElement[bool]:
    """None stands for the server itself."""
    if viewer is None or viewer.role != "tablet":
        return true()
    return Figure.id.in_(select(Delivery.figure_id).where(Delivery.member_id == viewer.id))


def find(session: Session, figure_id: str, viewer: Member | None = None) -> Figure:
    return found(session.scalar(select(Figure).where(Figure.id == figure_id, visible_to(viewer))), "figure")


def newest(session: Session, viewer: Member, limit: int, before: int | None) -> Sequence[Figure]:
    query = select(Figure).where(visible_to(viewer)).order_by(Figure.number.desc()).limit(limit)
    return session.scalars(query if before is None else query.where(Figure.number < before)).all()


def export(
    session: Session, figure_id: str, format: str, profile: Profile = "full", viewer: Member | None = None
) -> Export:
    query = select(Figure.title, Figure.revision, Figure.chart).where(Figure.id == figure_id, visible_to(viewer))
    title, revision, chart = found(session.execute(query).first(), "figure")
    return Export(title, revision, rendering(chart, format, profile))


@lru_cache(RENDERINGS_KEPT)
def rendering(chart: str, format: str, profile: Profile) -> str:
    return render(Chart.model_validate_json(chart), format, profile)


def add(session: Session, upload_id: str, page: int, chart: Chart, tablets: Sequence[str] = ()) -> str:
    figure = Figure(id=new_id(), number=next_number(session, Figure.number), upload_id=upload_id, page=page)
    hold(figure, chart)
    session.add(figure)
    session.flush()
    session.add_all(Delivery(member_id=tablet, figure_id=figure.id) for tablet in tablets)
    announce(session, figure, [events.STAFF, *tablets])
    return figure.id


def correct(session: Session, figure_id: str, revision: int, chart: Chart) -> Figure:
    """`revision` is the one that the correction was made to."""
    figure = find(session, figure_id)
    if figure.revision != revision:
        raise Conflict(STALE)
    figure.revision += 1
    hold(figure, chart)
    announce(session, figure, [events.STAFF, *tablets_with(session, figure_id)])
    return figure


def hold(figure: Figure, chart: Chart) -> None:
    figure.title = printable(title_of(chart))
    figure.doubts = [doubt.message for doubt in chart.doubts]
    figure.chart = chart.model_dump_json()


def announce(session: Session, figure: Figure, audiences: Sequence[str]) -> None:
    events.record_about_figure(session, "figure", audiences, id=figure.id, upload=figure.upload_id)


def remove(session: Session, figure_id: str) -> None:
    """A page's picture goes with its last figure, and the upload with the last of all."""
    figure = find(session, figure_id)
    events.record_about_figure(session, "removed", [events.STAFF, *tablets_with(session, figure_id)], id=figure_id)
    session.delete(figure)
    siblings = exists().where(Figure.upload_id == figure.upload_id)
    unread = exists().where(Job.upload_id == figure.upload_id, uploads.UNENDED)
    page = (Picture.upload_id == figure.upload_id) & (Picture.page == figure.page)
    session.execute(delete(Picture).where(page, ~siblings.where(Figure.page == figure.page)))
    session.execute(delete(Upload).where(Upload.id == figure.upload_id, ~siblings, ~unread))


def tablets_with(session: Session, figure_id: str) -> Sequence[str]:
    find(session, figure_id)
    return session.scalars(select(Delivery.member_id).where(Delivery.figure_id == figure_id)).all()


def send(session: Session, figure_id: str, tablet_id: str) -> None:
    figure, tablet = find(session, figure_id), members.tablet(session, tablet_id)
    session.merge(Delivery(member_id=tablet.id, figure_id=figure.id))
    announce(session, figure, [tablet.id])


def take_back(session: Session, figure_id: str, tablet_id: str) -> None:
    session.delete(found(session.get(Delivery, (tablet_id, figure_id)), "figure on that tablet"))
    events.record_about_figure(session, "removed", [tablet_id], id=figure_id)
