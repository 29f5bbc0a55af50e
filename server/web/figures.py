"""The API for figures."""

from typing import Any, Self

from apiflask import APIBlueprint, abort
from flask import Response, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from touchplot.server.store import figures
from touchplot.server.store.tables import Figure
from touchplot.server.web.access import BEARER
from touchplot.server.web.context import found, transact
from touchplot.svg.formats import MEDIA_TYPES, Profile

# An SVG opened in a tab needs its style attributes, and nothing else.
EXPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
EXPORT_RESPONSES: dict[int | str, Any] = {
    200: {"description": "The figure.", "content": {media_type: {} for media_type in MEDIA_TYPES.values()}},
    304: {"description": "The figure matches If-None-Match."},
}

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
    before: int | None = Field(None, ge=0, lt=2**31, description="Where the page starts, as given in `next`.")


class FigurePage(BaseModel):
    figures: list[FigureSummary]
    next: str | None = Field(description="The path of the next page, or null on the last.")


class ExportOptions(BaseModel):
    profile: Profile = Field("full", description="For SVG. `plain` is for the GraVVITAS app.")


@blueprint.get("")
@blueprint.input(Paging, location="query", arg_name="paging")
@blueprint.output(FigurePage)
@blueprint.doc(security=BEARER)
def page(paging: Paging) -> FigurePage:
    """List the figures, newest first."""
    rows = transact(figures.newest, paging.limit + 1, paging.before)
    shown = rows[: paging.limit]
    following = url_for(".page", limit=paging.limit, before=shown[-1].number) if len(rows) > len(shown) else None
    return FigurePage(figures=[FigureSummary.of(figure) for figure in shown], next=following)


@blueprint.get("/<id>")
@blueprint.output(FigureSummary)
@blueprint.doc(security=BEARER)
def summary(id: str) -> FigureSummary:
    """One entry of the list."""
    return FigureSummary.of(found(transact(figures.find, id), "figure"))


@blueprint.get("/<id>.<format>")
@blueprint.input(ExportOptions, location="query", arg_name="options")
@blueprint.doc(
    security=BEARER,
    description=f"`format` is one of {', '.join(MEDIA_TYPES)}. The response has an ETag.",
    responses=EXPORT_RESPONSES,
)
def export(id: str, format: str, options: ExportOptions) -> ResponseReturnValue:
    """Fetch a figure."""
    if format not in MEDIA_TYPES:
        abort(404, f"The formats are {', '.join(MEDIA_TYPES)}.")
    exported = found(transact(figures.export, id, format, options.profile), "figure")
    headers = {"Cache-Control": "private, no-cache", "Content-Security-Policy": EXPORT_POLICY}
    response = Response(exported.text, mimetype=MEDIA_TYPES[format], headers=headers)
    response.add_etag()
    return response.make_conditional(request)


@blueprint.delete("/<id>")
@blueprint.output({}, status_code=204)
@blueprint.doc(security=BEARER)
def remove(id: str) -> str:
    """Delete a figure. Its picture goes with the last figure that came from it."""
    found(transact(figures.remove, id), "figure")
    return ""
