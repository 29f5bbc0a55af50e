"""The caregiver's page and the reader's. Their scripts fill them from the API."""

from pathlib import Path

from apiflask import APIBlueprint
from flask import current_app, render_template

from touchplot.server.store import events, figures
from touchplot.server.web.context import found, transact
from touchplot.server.web.errors import MAX_UPLOAD_BYTES

blueprint = APIBlueprint("pages", __name__, enable_openapi=False)


def live_page(template: str, figure_id: str | None = None, **values: object) -> str:
    """The page follows events from this moment, so that nothing falls between its lists and its socket."""
    data = {"data-since": transact(events.latest), "data-max-upload": MAX_UPLOAD_BYTES, "data-figure": figure_id}
    return render_template(template, page_data=data, **values)


@blueprint.get("/")
def caregiver() -> str:
    samples = Path(str(current_app.static_folder), "samples").glob("*.png")
    return live_page("caregiver.html", samples=sorted(samples, reverse=True))


@blueprint.get("/read")
def reader() -> str:
    return live_page("reader.html")


@blueprint.get("/read/<id>")
def figure(id: str) -> str:
    found(transact(figures.find, id), "figure")
    return live_page("reader.html", id)
