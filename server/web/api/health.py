"""For scripts that wait until the server is ready."""

from apiflask import APIBlueprint, abort

from touchplot.server.store.intake import jobs
from touchplot.server.web.access import public
from touchplot.server.web.context import store

blueprint = APIBlueprint("health", __name__)


@blueprint.get("/healthz")
@public
@blueprint.doc(responses={200: "A conversion can run.", 503: "No worker is ready."})
def healthz() -> dict[str, str]:
    """Whether a conversion can run."""
    if not store.read(jobs.can_run):
        abort(503, "No worker is ready yet.")
    return {"status": "ok"}
