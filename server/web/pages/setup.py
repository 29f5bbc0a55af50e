"""The page on trusting the certificate, which needs no trust itself."""

from apiflask import APIBlueprint
from flask import Response, render_template, request

from touchplot.server.store.errors import found
from touchplot.server.web.access import public
from touchplot.server.web.context import network

blueprint = APIBlueprint("setup", __name__, enable_openapi=False)


@blueprint.get("/setup")
@public
def setup() -> str:
    # Whatever brought the tablet here is known to work. If that was an address, the name is still worth a try.
    best, *others = network.origins()
    here = [origin for origin in others if origin.endswith(f"//{request.host}")]
    return render_template("setup.html", authority=network.to_trust, best=best, fallbacks=here or others)


@blueprint.get("/setup/touchplot.crt")
@public
def certificate() -> Response:
    # Safari offers to install a file of this type as a profile.
    return Response(found(network.authority, "certificate").der, mimetype="application/x-x509-ca-cert")
