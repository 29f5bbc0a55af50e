"""`touchplot serve` and `touchplot worker`: puts their parts together, and runs them until Ctrl-C.

Nothing is monkey-patched. Sockets are gevent's own, and everything else that blocks runs in a thread.
"""

import signal
import sys
from contextlib import closing, suppress

import gevent
from gevent.event import Event

from touchplot.server.aiming.cameras import Aiming
from touchplot.server.concurrency.threads import Transactions, repeat
from touchplot.server.network.doors import Network
from touchplot.server.settings import NetworkOptions, RecognizerOptions, Storage, WorkerLimits
from touchplot.server.store import preferences
from touchplot.server.store.access import tokens
from touchplot.server.store.database import Database
from touchplot.server.web.app import create_app
from touchplot.server.web.upkeep import Upkeep
from touchplot.server.worker.queue import Queue
from touchplot.server.worker.supervisor import Supervisor

ADDRESS_CHECK_SECONDS = 3
# Each tablet holds a few sockets, and macOS allows a process 256 unless it asks.
WANTED_FILES = 10_240
# A thread waits this long for the interpreter's lock after each call to the database. Python's default is 5 ms.
SWITCH_SECONDS = 0.0005


def serve_forever(
    storage: Storage,
    network_options: NetworkOptions,
    token: str | None,
    worker: tuple[RecognizerOptions, WorkerLimits] | None,
) -> None:
    allow_many_sockets()
    sys.setswitchinterval(SWITCH_SECONDS)
    interrupt_on_signals()
    with (
        suppress(KeyboardInterrupt),
        closing(Network(network_options, storage.data, token)) as network,
        closing(Aiming()) as aiming,
    ):
        store, queue = Transactions(Database.open(storage)), Queue(storage)
        remembered = not network_options.proxy and store.read(preferences.get, "lan") == "on"
        network.open(create_app(store, queue, network, aiming), remembered)
        store.write(tokens.set_owner_token, token)
        store.write(preferences.put, "origin", network.home)
        Upkeep(store, queue).start()
        gevent.spawn(repeat, network.refresh, ADDRESS_CHECK_SECONDS)
        greet(store, network, has_own_token=token is not None)
        if worker:
            # A node with no worker may never see a camera, so there the first frame starts it.
            aiming.start()
            Supervisor(store, storage, *worker).run()
        Event().wait()


def work_forever(storage: Storage, options: RecognizerOptions, limits: WorkerLimits) -> None:
    interrupt_on_signals()
    with suppress(KeyboardInterrupt):
        store = Transactions(Database.open(storage))
        Queue(storage)  # says now if Redis cannot be reached
        Supervisor(store, storage, options, limits).run()


def greet(store: Transactions, network: Network, has_own_token: bool) -> None:
    print("Touchplot is running. Press Ctrl-C to stop it.")
    if network.options.proxy:
        # Behind a proxy it runs as a service, whose output is a log.
        print(f"It serves {network.home} through {network.direct}. To sign in, run `touchplot link`.")
    else:
        token = store.write(tokens.issue_link) if has_own_token else store.write(tokens.issue_start_link)
        lifetime = f" within {tokens.LINK_SECONDS // 60} minutes" if has_own_token else ""
        print(f"To sign in, open this link{lifetime}:\n\n  {tokens.sign_in_link(network.home, token)}\n")
    if network.lan:
        print(f"Tablets reach it at {' or '.join(network.origins())}. Choose “Connect a tablet” on the page.")
    sys.stdout.flush()


def interrupt_on_signals() -> None:
    """Ctrl-C and SIGTERM interrupt the caller. Left alone, they would land in any greenlet, and Engine.IO's drop them."""
    for number in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(number, gevent.kill, gevent.getcurrent(), KeyboardInterrupt)


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = WANTED_FILES if most == resource.RLIM_INFINITY else min(WANTED_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
