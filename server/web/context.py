"""How a view reaches the store, the queue and the network."""

from typing import cast

from flask import current_app
from werkzeug.local import LocalProxy

from touchplot.server.concurrency.threads import Transactions
from touchplot.server.network.doors import Network
from touchplot.server.worker.queue import Queue

store = cast(Transactions, LocalProxy(lambda: current_app.extensions["store"]))
queue = cast(Queue, LocalProxy(lambda: current_app.extensions["queue"]))
network = cast(Network, LocalProxy(lambda: current_app.extensions["network"]))
