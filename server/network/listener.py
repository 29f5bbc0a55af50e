"""One listening socket, which answers both HTTP and HTTPS.

So the firewall is asked about one port, and a tablet that trusts nothing yet can still reach the page that says how.
"""

import os
from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIApplication

from gevent import socket
from gevent.pool import Pool
from gevent.pywsgi import WSGIHandler, WSGIServer
from gevent.ssl import SSLContext, SSLSocket

from touchplot.recognizer.errors import SetupError

TLS_HANDSHAKE = b"\x16"
# Well above Socket.IO's 25 seconds between pings.
SILENCE_SECONDS = 75
MAX_CONNECTIONS = 4096
BACKLOG = 1024


def bind(address: str, port: int) -> socket.socket:
    try:
        listener = WSGIServer.get_listener((address, port), BACKLOG, socket.AF_INET)
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise SetupError(f"Port {port} of {address} cannot be used: {reason}. Choose another with --port.") from error
    # Connections inherit this. Without it, each small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Handler(WSGIHandler):
    def get_environ(self) -> dict[str, Any]:
        environ = super().get_environ()
        environ["wsgi.url_scheme"] = "https" if isinstance(self.socket, SSLSocket) else "http"
        # Or gevent would wait for another request once a WebSocket has ended.
        self.close_connection |= "HTTP_UPGRADE" in environ
        return environ

    def log_error(self, msg: str, *args: object) -> None:
        """gevent would log a malformed request's first line, which may hold a link's secret."""

    def handle_error(self, t: Any, v: Any, tb: Any) -> None:
        # A tablet that sleeps or leaves the network in mid-request is no fault.
        if isinstance(v, OSError):
            self.close_connection = True
        else:
            super().handle_error(t, v, tb)


class Listener(WSGIServer):
    handler_class = Handler

    def __init__(self, listener: socket.socket, app: WSGIApplication, tls: Callable[[], SSLContext | None]) -> None:
        # With no SERVER_NAME, gevent would look the address up in the DNS.
        environ = {"SERVER_NAME": listener.getsockname()[0]}
        super().__init__(listener, app, spawn=Pool(MAX_CONNECTIONS), log=None, environ=environ)
        self.tls = tls

    def handle(self, sock: socket.socket, address: Any) -> None:
        sock.settimeout(SILENCE_SECONDS)
        try:
            if sock.recv(1, socket.MSG_PEEK) != TLS_HANDSHAKE:
                super().handle(sock, address)
            elif context := self.tls():
                with context.wrap_socket(sock, server_side=True) as encrypted:
                    super().handle(encrypted, address)
        except OSError:
            # Among them the handshake of every tablet that does not trust the certificate yet.
            return
