"""The API for figures: listing, fetching and deleting them, and sending them to tablets."""

from apiflask import APIBlueprint
from flask import url_for
from pydantic import BaseModel, Field
from werkzeug import Response

from touchplot.server import exports
from touchplot.server.store.errors import Conflict
from touchplot.server.store.intake.errands import CutOut
from touchplot.server.store.library import bin, deliveries, figures, listing, pictures
from touchplot.server.store.library.listing import Counts, FigureSummary, Query
from touchplot.server.store.tables import MAX_NUMBER
from touchplot.server.web.access import MEMBERS, STAFF, allow, caller
from touchplot.server.web.api.files import EXPORT_RESPONSES, JPEG, as_file, as_jpeg, check_format
from touchplot.server.web.api.waiting import run_errand
from touchplot.server.web.context import store

blueprint = APIBlueprint("figures", __name__, url_prefix="/api/v1")


class FigurePage(BaseModel):
    figures: list[FigureSummary]
    next: str | None = Field(description="The path of the next page, or null on the last.")


class Saved(BaseModel):
    revision: int = Field(ge=1, lt=MAX_NUMBER)


@blueprint.get("/figures")
@allow(MEMBERS)
@blueprint.input(Query, location="query", arg_name="query")
@blueprint.output(FigurePage)
def page(query: Query) -> FigurePage:
    """List or search the figures that the caller may see, newest first."""
    shown, following = store.read(listing.page, caller(), query)
    path = url_for(".page", **following.model_dump(exclude_defaults=True)) if following else None
    return FigurePage(figures=shown, next=path)


@blueprint.get("/counts")
@allow(STAFF)
@blueprint.output(Counts)
def counts() -> Counts:
    """How many figures there are, to review, and in the bin."""
    return store.read(listing.counts)


@blueprint.get("/figures/<id:id>")
@allow(MEMBERS)
@blueprint.output(FigureSummary)
def summary(id: str) -> FigureSummary:
    """One entry of the list."""
    return store.read(listing.summary, id, caller())


@blueprint.get("/figures/<id:id>.<format>")
@allow(MEMBERS)
@blueprint.input(exports.Options, location="query", arg_name="options")
@blueprint.doc(description=f"`format` is one of {', '.join(exports.FORMATS)}.", responses=EXPORT_RESPONSES)
def export(id: str, format: str, options: exports.Options) -> Response:
    """Fetch a figure. The response has an ETag, and its revision in Touchplot-Revision."""
    check_format(format)
    return as_file(store.read(figures.stored, id, caller()), format, options, conclusions=not caller().test_mode)


@blueprint.get("/figures/<id:id>/picture")
@allow(MEMBERS)
@blueprint.doc(responses=JPEG)
def picture(id: str) -> Response:
    """The photo or page to which the chart's pixels refer. A tablet that did not take it gets only the plot."""
    while not (jpeg := store.read(pictures.shown_to, id, caller())):
        if reason := run_errand(CutOut(figure=id, corners=store.read(pictures.plot_corners, id))):
            raise Conflict(reason)
    return as_jpeg(jpeg)


@blueprint.get("/figures/<id:id>/thumbnail")
@allow(STAFF)
@blueprint.doc(responses=JPEG)
def thumbnail(id: str) -> Response:
    """A small copy of the printed chart."""
    return as_jpeg(store.read(pictures.thumbnail, id))


@blueprint.delete("/figures/<id:id>")
@allow(STAFF)
@blueprint.output({}, status_code=204)
def remove(id: str) -> None:
    """Put a figure in the bin. It leaves every tablet, collection and link."""
    store.write(bin.put, id)


@blueprint.post("/figures/<id:id>/restore")
@allow(STAFF)
@blueprint.output({}, status_code=204)
def restore(id: str) -> None:
    """Bring a figure back from the bin, to wherever it was."""
    store.write(bin.restore, id)


@blueprint.delete("/bin")
@allow(STAFF)
@blueprint.output({}, status_code=204)
def empty_bin() -> None:
    """Delete the bin's figures for good. A picture goes with the last figure that came from it."""
    store.write(bin.empty)


@blueprint.put("/figures/<id:id>/tablets/<id:tablet>")
@allow(STAFF)
@blueprint.output({}, status_code=204)
def send(id: str, tablet: str) -> None:
    """Send a figure to a tablet."""
    store.write(deliveries.send, id, tablet)


@blueprint.delete("/figures/<id:id>/tablets/<id:tablet>")
@allow(STAFF)
@blueprint.output({}, status_code=204)
@blueprint.doc(responses={409: "It is in a collection that the tablet has."})
def take_back(id: str, tablet: str) -> None:
    """Take a figure off a tablet."""
    store.write(deliveries.take_back, id, tablet)


@blueprint.put("/figures/<id:id>/saved")
@allow(MEMBERS)
@blueprint.input(Saved, arg_name="saved")
@blueprint.output({}, status_code=204)
def note_saved(id: str, saved: Saved) -> None:
    """Say that this tablet has stored a revision, and can open it with no server."""
    store.write(deliveries.note_saved, id, caller(), saved.revision)


@blueprint.put("/figures/<id:id>/check-request")
@allow(MEMBERS)
@blueprint.output({}, status_code=204)
def ask_for_check(id: str) -> None:
    """Ask a caregiver to check a figure. Its approval answers the request."""
    store.write(figures.ask_for_check, id, caller())
