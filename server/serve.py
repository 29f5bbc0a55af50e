"""`touchplot serve`: the web process and its worker.

Nothing is monkey-patched. Sockets are gevent's own, and everything else that blocks goes through `off_loop`.
"""

import os
from pathlib import Path

import gevent
from gevent import socket
from gevent.pywsgi import WSGIServer

from touchplot.recognizer.errors import SetupError
from touchplot.server.background import off_loop, repeat
from touchplot.server.dispatch import Queue
from touchplot.server.settings import RecognizerOptions
from touchplot.server.store import tokens
from touchplot.server.store.database import Database
from touchplot.server.supervisor import supervise_worker
from touchplot.server.web.app import create_app

LOOPBACK = "127.0.0.1"
SWEEP_SECONDS = 1


def serve_forever(port: int, data: Path, token: str | None, options: RecognizerOptions) -> None:
    listener = listen(port)
    database = Database.open(data)
    queue = Queue(database)
    link_token = database.run(tokens.start, token)

    server = WSGIServer(listener, create_app(database, queue, hosts=(LOOPBACK, "localhost")), log=None)
    server.start()
    gevent.spawn(repeat, lambda: off_loop(queue.sweep), SWEEP_SECONDS)

    lifetime = f" within {tokens.SHORT_LINK_SECONDS // 60} minutes" if token else ""
    print(f"Touchplot is running. Press Ctrl-C to stop it. To sign in, open this link{lifetime}:\n")
    # A browser keeps the fragment to itself, so the token reaches no log.
    print(f"  http://{LOOPBACK}:{server.server_port}/sign-in#{link_token}\n", flush=True)
    try:
        supervise_worker(database, options)
    finally:
        server.stop()


def listen(port: int) -> socket.socket:
    try:
        listener = WSGIServer.get_listener((LOOPBACK, port), family=socket.AF_INET)
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise SetupError(f"Port {port} cannot be used: {reason}. Choose another with --port.") from error
    # Connections inherit this. Without it, each small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
