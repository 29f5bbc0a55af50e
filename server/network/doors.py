"""The ways in: loopback always, each private address while tablets are served, or a reverse proxy."""

import logging
import re
from pathlib import Path
from wsgiref.types import WSGIApplication

import gevent
from gevent.ssl import SSLContext

from touchplot.recognizer.errors import SetupError
from touchplot.server.network.addresses import private_addresses
from touchplot.server.network.authority import Authority
from touchplot.server.network.identity import Identity, Issued, Supplied
from touchplot.server.network.listener import Listener, bind
from touchplot.server.settings import LOOPBACK, NetworkOptions

log = logging.getLogger(__name__)

# Nothing limits guesses at a token, so one that the network can reach must be too long to guess.
MIN_TOKEN_LENGTH = 20
WEAK_TOKEN = f"TOUCHPLOT_TOKEN is too short for a network. Give it {MIN_TOKEN_LENGTH} random characters, or unset it."
ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+)(?::(\d{1,5}))?/?")


def origin(scheme: str, host: str, port: int | None) -> str:
    """As a browser writes it."""
    return f"{scheme}://{host}" if port in (None, {"http": 80, "https": 443}[scheme]) else f"{scheme}://{host}:{port}"


def proxy_origin(options: NetworkOptions) -> str | None:
    if not options.proxy:
        if options.bind != LOOPBACK:
            raise SetupError("--bind goes with --proxy. To serve tablets directly, use --lan.")
        return None
    if not (parts := ORIGIN.fullmatch(options.proxy.lower())):
        raise SetupError("--proxy takes the address that users open, with no path, such as https://charts.example.org.")
    if parts[1] == "http" and not options.plain_http:
        raise SetupError("A proxy without HTTPS lets others on the network listen in. To allow that, add --plain-http.")
    return origin(parts[1], parts[2], int(parts[3]) if parts[3] else None)


class Network:
    def __init__(self, options: NetworkOptions, folder: Path, owner_token: str | None = None) -> None:
        """Takes the port at once, so that a second server stops before it changes anything."""
        self.options = options
        self.folder = folder
        self.proxy = proxy_origin(options)
        self.has_weak_token = owner_token is not None and len(owner_token) < MIN_TOKEN_LENGTH
        if self.proxy and self.has_weak_token:
            raise SetupError(WEAK_TOKEN)
        if options.key and not options.cert:
            raise SetupError("--key goes with --cert.")
        self.socket = bind(options.bind, options.port)
        self.port: int = self.socket.getsockname()[1]
        self.direct = origin("http", options.bind, self.port)
        # Where the owner signs in.
        self.home = self.proxy or self.direct
        self.main: Listener | None = None
        # Set while tablets are served.
        self.identity: Identity | None = None
        self.lan_listeners: dict[str, Listener] = {}
        self.unusable: set[str] = set()

    def open(self, app: WSGIApplication, remembered_lan: bool = False) -> None:
        self.app = app
        self.main = Listener(self.socket, app, self.tls)
        self.main.start()
        self.set_lan(remembered_lan if self.options.lan is None else self.options.lan)

    def close(self) -> None:
        for listener in (*self.lan_listeners.values(), self.main):
            if listener:
                listener.stop()
        self.socket.close()

    @property
    def lan(self) -> bool:
        return self.identity is not None

    @property
    def authority(self) -> Authority | None:
        """The one that issued the certificate, unless that is the user's own."""
        return self.identity.authority if isinstance(self.identity, Issued) else None

    @property
    def to_trust(self) -> Authority | None:
        """The one that a new tablet must be told to trust, if any."""
        return None if self.options.plain_http else self.authority

    def tls(self) -> SSLContext | None:
        return self.identity.context if self.identity else None

    def set_lan(self, on: bool) -> None:
        if on and self.proxy:
            raise SetupError("Tablets reach this server through its proxy, so it does not serve them directly.")
        if on and self.has_weak_token:
            raise SetupError(WEAK_TOKEN)
        if not on:
            self.identity = None
        elif not self.identity:
            cert, key = self.options.cert, self.options.key
            try:
                identity: Identity = Supplied(cert, key) if cert else Issued(self.folder)
                identity.update(self.addresses())
            except (OSError, ValueError) as error:
                raise SetupError(f"The certificate for tablets cannot be used: {error}") from error
            self.identity = identity
        self.refresh()

    def addresses(self) -> list[str]:
        return list(self.options.lan_address) or private_addresses()

    def refresh(self) -> None:
        """Follows the machine's addresses as it joins networks, leaves them and wakes from sleep."""
        wanted = self.addresses() if self.identity else []
        for address in self.lan_listeners.keys() - wanted:
            listener = self.lan_listeners.pop(address)
            listener.close()
            # Its open connections end a moment later. One of them may be asking for this.
            gevent.spawn(listener.stop)
        for address in wanted:
            if address not in (*self.lan_listeners, LOOPBACK):
                self.listen_on(address)
        if self.identity:
            self.identity.update(wanted)

    def listen_on(self, address: str) -> None:
        try:
            self.lan_listeners[address] = listener = Listener(bind(address, self.port), self.app, self.tls)
        except SetupError as error:
            if address not in self.unusable:
                log.warning("%s", error)
            self.unusable.add(address)
        else:
            listener.start()

    def hosts(self) -> list[str]:
        """The names that a request may be addressed to, besides the proxy's."""
        names = self.identity.names if self.identity else []
        return [LOOPBACK, "localhost", self.options.bind, *names, *self.lan_listeners]

    def origins(self) -> list[str]:
        """Where another device reaches this server: by its name, and failing that by an address."""
        if not self.identity:
            return [self.home]
        names = [name for name in self.identity.names if not name.startswith(".")]
        # The user's own certificate is for its names, unless it has none.
        addresses = list(self.lan_listeners) if self.authority or self.options.plain_http or not names else []
        scheme = "http" if self.options.plain_http else "https"
        return [origin(scheme, host, self.port) for host in (*names, *addresses)] or [self.home]
