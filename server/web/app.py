"""Puts the web app together."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from apiflask import APIFlask

from touchplot.server.aiming.cameras import Aiming
from touchplot.server.concurrency.threads import Transactions
from touchplot.server.network.doors import Network
from touchplot.server.settings import MEGABYTE
from touchplot.server.web.access import check_access
from touchplot.server.web.api import collections, editing, figures, health, links, members, uploads
from touchplot.server.web.api import network as network_api
from touchplot.server.web.api.fields import IdConverter
from touchplot.server.web.api.openapi import add_access
from touchplot.server.web.errors import handle_errors
from touchplot.server.web.guard import add_headers, guard
from touchplot.server.web.live.sockets import attach_sockets
from touchplot.server.web.pages import sessions, setup, shells
from touchplot.server.worker.queue import Queue

# static/ and templates/ lie beside server/, in a checkout and in an installed copy alike.
ROOT = Path(__file__).parents[2]
# Of anything but an upload. A corrected chart of 10,000 points takes a quarter of it.
MAX_BODY_BYTES = 2 * MEGABYTE
ROUTES = sessions, setup, shells, health, uploads, figures, editing, collections, links, members, network_api


def create_app(store: Transactions, queue: Queue, network: Network, aiming: Aiming) -> APIFlask:
    # Python takes this type from the Windows registry, where it is often wrong, and a browser then refuses modules.
    mimetypes.add_type("text/javascript", ".js")
    app = APIFlask(__name__, title="Touchplot", version=version("touchplot"), docs_path=None, root_path=str(ROOT))
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_BODY_BYTES,
        OPENAPI_VERSION="3.1.0",
        PROVIDE_AUTOMATIC_OPTIONS=False,
        SERVERS=[{"url": "/"}],
        VALIDATION_ERROR_DESCRIPTION="The request is not valid.",
    )
    app.extensions.update(store=store, queue=queue, network=network)
    app.url_map.converters["id"] = IdConverter
    app.before_request(check_access)
    app.after_request(add_headers)
    app.spec_processor(add_access)
    handle_errors(app)
    for module in ROUTES:
        app.register_blueprint(module.blueprint)
    attach_sockets(app, store, aiming)
    app.wsgi_app = guard(app.wsgi_app, network)  # type: ignore[assignment, method-assign]
    return app
