"""Puts the web app together."""

import mimetypes
from collections.abc import Collection
from importlib.metadata import version
from pathlib import Path

from apiflask import APIFlask

from touchplot.server.dispatch import Queue
from touchplot.server.store.database import Database
from touchplot.server.web import access, figures, health, pages, uploads
from touchplot.server.web.errors import MAX_UPLOAD_BYTES, present_error
from touchplot.server.web.guard import add_headers, guard
from touchplot.server.web.live import Relay

# static/ and templates/ lie beside server/, in a checkout and in an installed copy alike.
ROOT = Path(__file__).parents[2]
# Room for the multipart wrapping around the largest file.
ENVELOPE_BYTES = 10_000


def create_app(database: Database, queue: Queue, hosts: Collection[str]) -> APIFlask:
    # Python takes this type from the Windows registry, where it is often wrong, and a browser then refuses modules.
    mimetypes.add_type("text/javascript", ".js")
    app = APIFlask(__name__, title="Touchplot", version=version("touchplot"), docs_path=None, root_path=str(ROOT))
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES + ENVELOPE_BYTES,
        OPENAPI_VERSION="3.1.0",
        SECURITY_SCHEMES={access.BEARER: {"type": "http", "scheme": "bearer"}},
        VALIDATION_ERROR_DESCRIPTION="The request is not valid.",
    )
    app.extensions.update(database=database, queue=queue)
    app.error_processor(present_error)
    app.after_request(add_headers)
    for module in (access, health, uploads, figures, pages):
        app.register_blueprint(module.blueprint)
    Relay(app, database).start()
    app.wsgi_app = guard(app.wsgi_app, hosts)  # type: ignore[assignment, method-assign]
    return app
