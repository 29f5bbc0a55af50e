"""Corrections, and the steps that undo and redo them. Each names the revision that it was made to."""

from pydantic import BaseModel, Field
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from touchplot.recognizer.chart import Chart
from touchplot.server.store.errors import Conflict, Unfit
from touchplot.server.store.library import figures
from touchplot.server.store.tables import Content, Figure, Step

STEPS_KEPT = 100
STALE = "Someone else has changed this figure since you opened it. Fetch it again, then repeat your change."


class History(BaseModel):
    changed_by: str | None = Field(description="The name of whoever made this revision.")
    undo: str | None = Field(description="The correction that `undo` would take back, in words.")
    redo: str | None


def at_revision(session: Session, figure_id: str, revision: int) -> Figure:
    figure = figures.find(session, figure_id)
    if figure.revision != revision:
        raise Conflict(STALE)
    return figure


def chart_at(session: Session, figure_id: str, revision: int) -> Chart:
    at_revision(session, figure_id, revision)
    return Chart.model_validate_json(session.get_one(Content, figure_id).chart)


def correct(session: Session, figure_id: str, revision: int, chart: Chart, label: str, author: str) -> None:
    figure = at_revision(session, figure_id, revision)
    before = replace(session, figure, chart, author)
    own = Step.figure_id == figure_id
    session.execute(delete(Step).where(own, Step.undone))
    session.add(Step(figure_id=figure_id, revision=figure.revision, label=label, chart=before))
    oldest_kept = select(Step.revision).where(own).order_by(Step.revision.desc()).offset(STEPS_KEPT - 1).limit(1)
    session.execute(delete(Step).where(own, Step.revision < oldest_kept.scalar_subquery()))


def approve(session: Session, figure_id: str, revision: int, chart: Chart, label: str, author: str) -> None:
    """It also answers a reader's request."""
    correct(session, figure_id, revision, chart, label, author)
    figures.find(session, figure_id).asked_by = None


def travel(session: Session, figure_id: str, revision: int, back: bool, author: str) -> None:
    """Undoes one step, or redoes one. Either makes a new revision."""
    figure = at_revision(session, figure_id, revision)
    step = next_step(session, figure_id, back)
    if step is None:
        raise Unfit(f"There is nothing to {'undo' if back else 'redo'}.")
    step.chart, step.undone = replace(session, figure, Chart.model_validate_json(step.chart), author), back


def replace(session: Session, figure: Figure, chart: Chart, author: str) -> str:
    """Returns the chart that was there, as JSON."""
    content = session.get_one(Content, figure.id)
    before, content.chart = content.chart, chart.model_dump_json()
    figure.revision, figure.changed_by = figure.revision + 1, author
    figures.index(figure, chart)
    figures.announce(session, [figure], figures.audiences(session, figure.id))
    return before


def next_step(session: Session, figure_id: str, back: bool) -> Step | None:
    steps = select(Step).where(Step.figure_id == figure_id, Step.undone.is_(not back))
    return session.scalar(steps.order_by(Step.revision.desc() if back else Step.revision).limit(1))


def of(session: Session, figure_id: str) -> History:
    undo, redo = (step.label if (step := next_step(session, figure_id, back)) else None for back in (True, False))
    return History(changed_by=figures.find(session, figure_id).changed_by, undo=undo, redo=redo)
