"""Recognised charts."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import Session, undefer

from touchplot.recognizer.chart import Chart
from touchplot.server.store import events
from touchplot.server.store.tables import Figure, Upload, new_id
from touchplot.svg.formats import Profile, render, title_of


@dataclass(frozen=True)
class Export:
    title: str
    revision: int
    text: str


def add(session: Session, upload_id: str, chart: Chart) -> None:
    figure = Figure(
        id=new_id(),
        upload_id=upload_id,
        title=title_of(chart),
        doubts=[doubt.message for doubt in chart.doubts],
        chart=chart.model_dump_json(),
    )
    session.add(figure)
    events.record(session, "figure", upload=upload_id, id=figure.id)


def find(session: Session, figure_id: str) -> Figure | None:
    return session.scalar(select(Figure).where(Figure.id == figure_id))


def newest(session: Session, limit: int, before: int | None) -> Sequence[Figure]:
    query = select(Figure).order_by(Figure.number.desc()).limit(limit)
    return session.scalars(query if before is None else query.where(Figure.number < before)).all()


def export(session: Session, figure_id: str, format: str, profile: Profile = "full") -> Export | None:
    figure = session.scalar(select(Figure).where(Figure.id == figure_id).options(undefer(Figure.chart)))
    if figure is None:
        return None
    return Export(figure.title, figure.revision, render(Chart.model_validate_json(figure.chart), format, profile))


def remove(session: Session, figure_id: str) -> bool:
    """An upload goes with its last figure, picture and all."""
    upload_id = session.scalar(delete(Figure).where(Figure.id == figure_id).returning(Figure.upload_id))
    if upload_id is None:
        return False
    session.execute(delete(Upload).where(Upload.id == upload_id, ~exists().where(Figure.upload_id == upload_id)))
    events.record(session, "removed", id=figure_id)
    return True
