"""Stored charts: finding one, adding one, and telling whoever has it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.orm import Session

from touchplot.recognizer.chart import Chart
from touchplot.server.store import events
from touchplot.server.store.errors import found
from touchplot.server.store.tables import Content, Delivery, Figure, Member, Picture, Upload, new_id, next_number
from touchplot.server.text import folded, printable
from touchplot.svg.formats import title_of

# Of a figure's text, so much is searched.
MAX_WORDS_LENGTH = 2000


@dataclass(frozen=True)
class Stored:
    title: str
    revision: int
    # As JSON, which is the key of its renderings.
    chart: str


def visible_to(viewer: Member | None) -> ColumnElement[bool]:
    """None stands for the server itself. Nobody sees what is in the bin."""
    if viewer is None or viewer.role != "tablet":
        return ~Figure.binned
    return ~Figure.binned & is_on(viewer.id)


def is_on(tablet_id: str) -> ColumnElement[bool]:
    return exists().where(Delivery.member_id == tablet_id, Delivery.figure_id == Figure.id).correlate(Figure)


def find(session: Session, figure_id: str, viewer: Member | None = None) -> Figure:
    return found(session.scalar(select(Figure).where(Figure.id == figure_id, visible_to(viewer))), "figure")


def stored(session: Session, figure_id: str, viewer: Member | None = None) -> Stored:
    query = select(Figure.title, Figure.revision, Content.chart).join(Content)
    return Stored(*found(session.execute(query.where(Figure.id == figure_id, visible_to(viewer))).first(), "figure"))


def stored_by_id(session: Session, figure_ids: Collection[str]) -> dict[str, Stored]:
    """Those in the bin are left out."""
    query = select(Figure.id, Figure.title, Figure.revision, Content.chart).join(Content)
    rows = session.execute(query.where(Figure.id.in_(figure_ids), visible_to(None)))
    return {id: Stored(title, revision, chart) for id, title, revision, chart in rows}


def picture(session: Session, figure_id: str) -> bytes:
    """Its whole page."""
    figure = find(session, figure_id)
    return found(session.get(Picture, (figure.upload_id, figure.page)), "picture").data


def add(
    session: Session, upload: Upload, page: int, chart: Chart, thumbnail: bytes | None, tablets: Sequence[str] = ()
) -> str:
    figure = Figure(id=new_id(), number=next_number(session, Figure.number), upload=upload, page=page)
    index(figure, chart)
    session.add(figure)
    session.flush()
    session.add(Content(figure_id=figure.id, chart=chart.model_dump_json(), thumbnail=thumbnail))
    session.add_all(Delivery(member_id=tablet, figure_id=figure.id) for tablet in tablets)
    announce(session, [figure], [events.STAFF, *tablets])
    return figure.id


def index(figure: Figure, chart: Chart) -> None:
    figure.title = printable(title_of(chart))
    figure.doubts = [doubt.message for doubt in chart.doubts]
    figure.doubtful, figure.checked = bool(chart.doubts), chart.checked
    figure.words = words_of(chart, figure.upload.name)


def words_of(chart: Chart, file_name: str) -> str:
    names = [chart.x_axis.label, chart.y_axis.label, *(series.name for series in chart.series)]
    categories = [tick.text for tick in chart.x_axis.ticks if chart.x_axis.scale == "category"]
    texts = [title_of(chart), file_name, chart.caption, *names, chart.description, *categories, chart.nearby_text]
    return folded(" ".join(filter(None, texts))[:MAX_WORDS_LENGTH])


def audiences(session: Session, figure_id: str) -> list[str]:
    return [events.STAFF, *session.scalars(select(Delivery.member_id).where(Delivery.figure_id == figure_id))]


def announce(session: Session, figures: Iterable[Figure], audiences: Sequence[str]) -> None:
    events.record_each(session, "figure", audiences, [{"id": one.id, "upload": one.upload_id} for one in figures])


def tell_staff(session: Session, *figure_ids: str) -> None:
    """Their entries in the list have changed, though their charts have not."""
    events.record_each(session, "status", [events.STAFF], [{"id": id} for id in figure_ids])


def ask_for_check(session: Session, figure_id: str, asker: Member) -> None:
    find(session, figure_id, asker).asked_by = asker.name
    tell_staff(session, figure_id)
