"""Serving tablets: the switch, and the page on trusting the certificate, which needs no trust itself."""

from apiflask import APIBlueprint, abort
from flask import Response, render_template, request
from pydantic import BaseModel, Field

from touchplot.recognizer.errors import SetupError
from touchplot.server.store import preferences
from touchplot.server.store.errors import found
from touchplot.server.web.access import OWNER_ONLY, STAFF, allow, public
from touchplot.server.web.api.members import Scannable, scannable
from touchplot.server.web.context import network, store

blueprint = APIBlueprint("tablets", __name__)


class Switch(BaseModel):
    lan: bool = Field(description="Whether tablets on this computer's networks are served.")


class NetworkStatus(Switch):
    proxy: bool = Field(description="Tablets come through a proxy, and `lan` stays off.")
    offline: bool = Field(description="Tablets are to be served, but this computer is on no private network.")
    setup: list[Scannable] = Field(description="Where a new tablet starts: by name first, then by address.")
    fingerprint: str | None = Field(description="SHA-256 of the authority that a tablet must trust, if it must.")


def needs_trust() -> bool:
    return network.authority is not None and not network.options.plain_http


def status() -> NetworkStatus:
    origins = [origin.replace("https:", "http:") if needs_trust() else origin for origin in network.origins()]
    return NetworkStatus(
        lan=network.lan,
        proxy=network.proxy is not None,
        offline=network.lan and not network.lan_listeners,
        setup=scannable([f"{origin}/setup" for origin in origins]),
        fingerprint=network.authority.fingerprint if network.authority and needs_trust() else None,
    )


@blueprint.get("/api/v1/network")
@allow(STAFF)
@blueprint.output(NetworkStatus)
def show() -> NetworkStatus:
    """How tablets reach this server."""
    return status()


@blueprint.put("/api/v1/network")
@allow(OWNER_ONLY)
@blueprint.input(Switch, arg_name="switch")
@blueprint.output(NetworkStatus)
@blueprint.doc(responses={409: "Tablets cannot be served as the server is set up."})
def change(switch: Switch) -> NetworkStatus:
    """Start or stop serving tablets. The next start remembers it."""
    try:
        network.set_lan(switch.lan)
    except SetupError as error:
        abort(409, str(error))
    store.write(preferences.put, "lan", "on" if switch.lan else "off")
    return status()


@blueprint.get("/setup")
@public
@blueprint.doc(hide=True)
def setup() -> str:
    # Whatever brought the tablet here is known to work. If that was an address, the name is still worth a try.
    best, *others = network.origins()
    here = [origin for origin in others if origin.endswith(f"//{request.host}")]
    authority = network.authority if needs_trust() else None
    return render_template("setup.html", authority=authority, best=best, fallbacks=here or others)


@blueprint.get("/setup/touchplot.crt")
@public
@blueprint.doc(hide=True)
def certificate() -> Response:
    # Safari offers to install a file of this type as a profile.
    return Response(found(network.authority, "certificate").der, mimetype="application/x-x509-ca-cert")
