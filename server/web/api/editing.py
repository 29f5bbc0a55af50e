"""The API for making a figure from a table, and for correcting one."""

from apiflask import APIBlueprint
from pydantic import BaseModel, Field, ValidatorFunctionWrapHandler, field_validator
from sqlalchemy.orm import Session

from touchplot.recognizer.chart import Chart, Pixel, SeriesKind
from touchplot.server import exports
from touchplot.server.concurrency.threads import off_loop
from touchplot.server.corrections.base import AxisKey, Edit, Line
from touchplot.server.corrections.edits import AnyEdit, Travel, corrected, made_whole
from touchplot.server.corrections.pictured import Reread, Trace
from touchplot.server.corrections.placement import check_corners, tick_places
from touchplot.server.corrections.wording import Approve
from touchplot.server.store.errors import Unfit
from touchplot.server.store.intake import errands, uploads
from touchplot.server.store.library import figures, history, listing
from touchplot.server.store.library.history import History
from touchplot.server.store.library.listing import FigureSummary
from touchplot.server.store.tables import Member
from touchplot.server.web.access import STAFF, allow, caller
from touchplot.server.web.api.waiting import run_errand
from touchplot.server.web.context import store
from touchplot.svg.imports import read_table

REFUSALS = {409: "The figure has a newer revision."}

blueprint = APIBlueprint("editing", __name__, url_prefix="/api/v1/figures")


class Table(BaseModel):
    table: str = Field(description="As typed, or as copied from a spreadsheet.")
    title: Line = ""
    kind: SeriesKind | None = Field(None, description="With none, the one that suits the first column.")


class Revised(BaseModel):
    revision: int = Field(
        description="The revision that was corrected. If it is no longer the newest, nothing changes."
    )


class Replacement(Revised):
    chart: Chart

    @field_validator("chart", mode="wrap")
    @classmethod
    def is_within_reason(cls, given: object, validate: ValidatorFunctionWrapHandler) -> Chart:
        try:
            chart: Chart = validate(given)
        except (ArithmeticError, TypeError) as error:
            # pydantic lets these through, as from a number too large to compute with.
            raise ValueError(str(error)) from error
        return chart


class Correction(Revised):
    edit: AnyEdit


class Draft(FigureSummary, History):
    """All that an editor shows, as it was at one moment."""

    chart: Chart
    svg: str
    ticks: dict[AxisKey, list[Pixel]] = Field(description="Where they lie in the picture.")


def draft(session: Session, figure_id: str, viewer: Member) -> Draft:
    text = figures.stored(session, figure_id).chart
    chart = Chart.model_validate_json(text)
    known = dict(listing.summary(session, figure_id, viewer)) | dict(history.of(session, figure_id))
    return Draft(**known, chart=chart, svg=exports.for_tablet(text), ticks=tick_places(chart))


@blueprint.post("")
@allow(STAFF)
@blueprint.input(Table, arg_name="given")
@blueprint.output(FigureSummary, status_code=201)
def create(given: Table) -> FigureSummary:
    """Make a figure from a table."""

    def read() -> Chart:
        chart = read_table(given.table, given.kind)
        return made_whole(chart.model_copy(update={"title": given.title or chart.title}))

    figure_id = store.write(uploads.accept_chart, caller().id, "Typed table", off_loop(read))
    return store.read(listing.summary, figure_id, caller())


@blueprint.get("/<id:id>/draft")
@allow(STAFF)
@blueprint.output(Draft)
def show(id: str) -> Draft:
    """A figure with its chart, its drawing and its history."""
    return store.read(draft, id, caller())


@blueprint.put("/<id:id>")
@allow(STAFF)
@blueprint.input(Replacement, arg_name="given")
@blueprint.output(FigureSummary)
@blueprint.doc(responses=REFUSALS)
def replace(id: str, given: Replacement) -> FigureSummary:
    """Replace a figure's whole chart. The tablets that have it follow."""
    chart = off_loop(lambda: made_whole(given.chart))
    store.write(history.correct, id, given.revision, chart, "replace the chart", caller().name)
    return store.read(listing.summary, id, caller())


@blueprint.post("/<id:id>/edits")
@allow(STAFF)
@blueprint.input(Correction, arg_name="given")
@blueprint.output(Draft)
@blueprint.doc(responses=REFUSALS)
def correct(id: str, given: Correction) -> Draft:
    """Make one correction, undo or redo. The tablets that have the figure follow."""
    author = caller().name
    match edit := given.edit:
        case Travel():
            store.write(history.travel, id, given.revision, edit.op == "undo", author)
        case Trace() | Reread():
            correct_by_worker(errands.Errand(figure=id, revision=given.revision, author=author, edit=edit))
        case Edit():
            before = store.read(history.chart_at, id, given.revision)
            after = off_loop(lambda: corrected(before, edit))
            step = history.approve if isinstance(edit, Approve) else history.correct
            store.write(step, id, given.revision, after, edit.label, author)
    return store.read(draft, id, caller())


def correct_by_worker(errand: errands.Errand) -> None:
    if isinstance(errand.edit, Reread):
        check_corners(errand.edit.corners)
    store.read(history.at_revision, errand.figure, errand.revision)
    if reason := run_errand(errand):
        # If someone else changed the figure meanwhile, that is the reason to give.
        store.read(history.at_revision, errand.figure, errand.revision)
        raise Unfit(reason)
