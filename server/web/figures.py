"""The API for figures."""

from typing import Any, Self

from apiflask import APIBlueprint, abort
from flask import request, url_for
from pydantic import BaseModel, Field, ValidatorFunctionWrapHandler, field_validator
from werkzeug import Response

from touchplot.recognizer.chart import Chart
from touchplot.server.background import off_loop
from touchplot.server.store import figures
from touchplot.server.store.tables import Figure
from touchplot.server.web.access import MEMBERS, STAFF, allow, caller
from touchplot.server.web.context import store
from touchplot.svg.formats import MEDIA_TYPES, Profile, render

# An SVG opened in a tab needs its style attributes, and nothing else.
EXPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
EXPORT_RESPONSES: dict[int | str, Any] = {
    200: {"description": "The figure.", "content": {media_type: {} for media_type in MEDIA_TYPES.values()}},
    304: {"description": "The figure matches If-None-Match."},
}
# The largest whole number that JavaScript holds exactly.
MAX_NUMBER = 2**53
# Far more than a reader can tell apart. Hundreds would take seconds to draw.
MAX_SERIES = 50

blueprint = APIBlueprint("figures", __name__, url_prefix="/api/v1/figures")


class FigureSummary(BaseModel):
    id: str
    title: str
    revision: int
    doubts: list[str] = Field(description="What to check before trusting the figure.")
    upload: str
    name: str = Field(description="The name of the uploaded file.")

    @classmethod
    def of(cls, figure: Figure) -> Self:
        return cls(
            id=figure.id,
            title=figure.title,
            revision=figure.revision,
            doubts=figure.doubts,
            upload=figure.upload_id,
            name=figure.upload.name,
        )


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=200)
    before: int | None = Field(None, ge=0, lt=MAX_NUMBER, description="Where the page starts, as given in `next`.")


class FigurePage(BaseModel):
    figures: list[FigureSummary]
    next: str | None = Field(description="The path of the next page, or null on the last.")


class ExportOptions(BaseModel):
    profile: Profile = Field("full", description="For SVG. `plain` is for the GraVVITAS app.")


class Correction(BaseModel):
    revision: int = Field(
        description="The revision that was corrected. If it is no longer the newest, nothing changes."
    )
    chart: Chart

    @field_validator("chart", mode="wrap")
    @classmethod
    def is_within_reason(cls, given: object, validate: ValidatorFunctionWrapHandler) -> Chart:
        try:
            chart: Chart = validate(given)
        except (ArithmeticError, TypeError) as error:
            # pydantic lets these through, as from a number too large to compute with.
            raise ValueError(str(error)) from error
        if len(chart.series) > MAX_SERIES:
            raise ValueError(f"a chart may have at most {MAX_SERIES} series")
        return chart


class Tablets(BaseModel):
    tablets: list[str]


@blueprint.get("")
@allow(MEMBERS)
@blueprint.input(Paging, location="query", arg_name="paging")
@blueprint.output(FigurePage)
def page(paging: Paging) -> FigurePage:
    """List the figures that the caller may see, newest first."""
    rows = store.read(figures.newest, caller(), paging.limit + 1, paging.before)
    shown = rows[: paging.limit]
    following = url_for(".page", limit=paging.limit, before=shown[-1].number) if len(rows) > len(shown) else None
    return FigurePage(figures=[FigureSummary.of(figure) for figure in shown], next=following)


@blueprint.get("/<id:id>")
@allow(MEMBERS)
@blueprint.output(FigureSummary)
def summary(id: str) -> FigureSummary:
    """One entry of the list."""
    return FigureSummary.of(store.read(figures.find, id, caller()))


@blueprint.get("/<id:id>.<format>")
@allow(MEMBERS)
@blueprint.input(ExportOptions, location="query", arg_name="options")
@blueprint.doc(description=f"`format` is one of {', '.join(MEDIA_TYPES)}.", responses=EXPORT_RESPONSES)
def export(id: str, format: str, options: ExportOptions) -> Response:
    """Fetch a figure. The response has an ETag, and its revision in Touchplot-Revision."""
    if format not in MEDIA_TYPES:
        abort(404, f"The formats are {', '.join(MEDIA_TYPES)}.")
    return as_file(store.read(figures.export, id, format, options.profile, caller()), format)


def as_file(exported: figures.Export, format: str) -> Response:
    headers = {
        "Cache-Control": "private, no-cache",
        "Content-Security-Policy": EXPORT_POLICY,
        "Touchplot-Revision": str(exported.revision),
    }
    response = Response(exported.text, mimetype=MEDIA_TYPES[format], headers=headers)
    response.add_etag()
    return response.make_conditional(request)


@blueprint.put("/<id:id>")
@allow(STAFF)
@blueprint.input(Correction, arg_name="correction")
@blueprint.output(FigureSummary)
@blueprint.doc(responses={409: "The figure has a newer revision."})
def correct(id: str, correction: Correction) -> FigureSummary:
    """Replace a figure's chart. The tablets that have it follow."""
    if not off_loop(lambda: can_be_drawn(correction.chart)):
        abort(422, "This chart cannot be drawn. Check that its points and ticks fit its axes.")
    return FigureSummary.of(store.write(figures.correct, id, correction.revision, correction.chart))


def can_be_drawn(chart: Chart) -> bool:
    """Found out now, when the caregiver can be told, and not on the way to the reader."""
    try:
        render(chart, "svg", "plain")
        for format in MEDIA_TYPES:
            render(chart, format).encode()
    except figures.UNDRAWABLE:
        return False
    return True


@blueprint.delete("/<id:id>")
@allow(STAFF)
@blueprint.output({}, status_code=204)
def remove(id: str) -> None:
    """Delete a figure. Its picture goes with the last figure that came from it."""
    store.write(figures.remove, id)


@blueprint.get("/<id:id>/tablets")
@allow(STAFF)
@blueprint.output(Tablets)
def tablets(id: str) -> Tablets:
    """List the ids of the tablets that may see a figure."""
    return Tablets(tablets=list(store.read(figures.tablets_with, id)))


@blueprint.put("/<id:id>/tablets/<id:tablet>")
@allow(STAFF)
@blueprint.output({}, status_code=204)
def send(id: str, tablet: str) -> None:
    """Send a figure to a tablet."""
    store.write(figures.send, id, tablet)


@blueprint.delete("/<id:id>/tablets/<id:tablet>")
@allow(STAFF)
@blueprint.output({}, status_code=204)
def take_back(id: str, tablet: str) -> None:
    """Take a figure off a tablet."""
    store.write(figures.take_back, id, tablet)
