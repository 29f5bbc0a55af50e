"""The pages for members. Their scripts fill them from the API."""

from pathlib import Path

from apiflask import APIBlueprint
from flask import current_app, make_response, redirect, render_template, request
from werkzeug import Response

from touchplot.server.store import events
from touchplot.server.store.library import figures
from touchplot.server.web.access import MEMBERS, STAFF, allow, caller, cookie_name, public
from touchplot.server.web.api.uploads import MAX_UPLOAD_BYTES
from touchplot.server.web.context import store
from touchplot.server.web.pages.sessions import with_cookie
from touchplot.svg.practice import practice_svg

blueprint = APIBlueprint("pages", __name__, enable_openapi=False)


def live_page(template: str, **values: object) -> Response:
    """The page follows events from this moment, so that nothing falls between its lists and its socket."""
    data = {"data-since": store.read(events.latest), "data-max-upload": MAX_UPLOAD_BYTES}
    page = make_response(render_template(template, page_data=data, member=caller(), **values))
    return page if request.authorization else with_cookie(page, request.cookies[cookie_name()])


@blueprint.get("/")
@allow(MEMBERS)
def caregiver() -> Response:
    if caller().role not in STAFF:
        return redirect("/read", 303)
    samples = Path(str(current_app.static_folder), "samples").glob("*.png")
    return live_page("caregiver.html", samples=sorted(samples, reverse=True))


@blueprint.get("/connect")
@allow(STAFF)
def connect() -> Response:
    return live_page("connect.html")


@blueprint.get("/read")
@allow(MEMBERS)
def reader() -> Response:
    return live_page("reader.html", practice=practice_svg())


@blueprint.get("/read/worker.js")
@public
def service_worker() -> Response:
    """From under /static/, it could not answer for /read."""
    script = current_app.send_static_file("js/reader/worker.js")
    script.headers["Service-Worker-Allowed"] = "/read"
    return script


@blueprint.get("/read/<id:id>")
@allow(MEMBERS)
def figure(id: str) -> Response:
    store.read(figures.find, id, caller())
    return reader()
