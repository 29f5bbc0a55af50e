"""The API for the switch that serves tablets."""

from apiflask import APIBlueprint, abort
from pydantic import BaseModel, Field

from touchplot.recognizer.errors import SetupError
from touchplot.server.store import preferences
from touchplot.server.web.access import OWNER_ONLY, STAFF, allow
from touchplot.server.web.api.members import Scannable, scannable
from touchplot.server.web.context import network, store

blueprint = APIBlueprint("network", __name__, url_prefix="/api/v1/network")


class Switch(BaseModel):
    lan: bool = Field(description="Whether tablets on this computer's networks are served.")


class NetworkStatus(Switch):
    proxy: bool = Field(description="Tablets come through a proxy, and `lan` stays off.")
    offline: bool = Field(description="Tablets are to be served, but this computer is on no private network.")
    setup: list[Scannable] = Field(description="Where a new tablet starts: by name first, then by address.")
    fingerprint: str | None = Field(description="SHA-256 of the authority that a tablet must trust, if it must.")


def status() -> NetworkStatus:
    origins = [origin.replace("https:", "http:") if network.to_trust else origin for origin in network.origins()]
    return NetworkStatus(
        lan=network.lan,
        proxy=network.proxy is not None,
        offline=network.lan and not network.lan_listeners,
        setup=scannable([f"{origin}/setup" for origin in origins]),
        fingerprint=network.to_trust.fingerprint if network.to_trust else None,
    )


@blueprint.get("")
@allow(STAFF)
@blueprint.output(NetworkStatus)
def show() -> NetworkStatus:
    """How tablets reach this server."""
    return status()


@blueprint.put("")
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
