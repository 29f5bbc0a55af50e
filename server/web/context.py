"""How a view reaches the store, the queue and the network."""

from typing import cast

from flask import current_app
from werkzeug.local import LocalProxy

from touchplot.server.background import Transactions
from touchplot.server.dispatch import Queue
from touchplot.server.network.doors import Network

store = cast(Transactions, LocalProxy(lambda: current_app.extensions["store"]))
queue = cast(Queue, LocalProxy(lambda: current_app.extensions["queue"]))
network = cast(Network, LocalProxy(lambda: current_app.extensions["network"]))
