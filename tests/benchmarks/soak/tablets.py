"""How fast SVG is served, and whether any event is missed, with many tablets on HTTPS and the worker busy."""

import argparse
import http.client
import json
import multiprocessing
import random
import re
import ssl
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from statistics import quantiles
from threading import Thread

sys.path.insert(0, str(Path(__file__).parents[2]))

import psutil
import websocket
from clients import PATIENCE_SECONDS, sample, wait_until
from running import Server

from touchplot.server.serve import allow_many_sockets

FETCHES_A_SECOND = 50
FETCHERS = 10
# Each correction goes, with its SVG, to every tablet.
CORRECTION_SECONDS = 3
LIMIT_MS = 100


class Tablet(Thread):
    """Speaks just enough Socket.IO, so that a thousand of them leave the machine to the server."""

    def __init__(self, client, context):
        super().__init__(daemon=True)
        self.client = client
        self.arrivals = []
        address = client.url.replace("https", "wss") + "/socket.io/?EIO=4&transport=websocket"
        self.socket = websocket.create_connection(
            address, PATIENCE_SECONDS, sslopt={"context": context}, skip_utf8_validation=True, http_no_proxy=["*"]
        )
        self.socket.recv()
        self.socket.send("40" + json.dumps({"token": client.token}))
        assert self.socket.recv_data()[1].startswith(b"40")
        self.start()

    def run(self):
        with suppress(OSError, websocket.WebSocketException):
            while True:
                _, packet = self.socket.recv_data()
                if packet == b"2":
                    self.socket.send("3")
                elif packet.startswith(b'42["figure"'):
                    self.arrivals.append((int(re.search(rb'"revision":(\d+)', packet)[1]), time.monotonic()))


def fetch_steadily(clients, paths, seconds):
    """Each wait is counted from when the fetch was due, so a stall counts against all that it delays."""
    context = ssl.create_default_context(cafile=clients[0].authority)
    start = time.monotonic() + 1

    def fetcher(lane):
        rng, waits = random.Random(lane), []
        with closing(http.client.HTTPSConnection(clients[0].url.removeprefix("https://"), context=context)) as line:
            line.connect()
            for number in range(lane, seconds * FETCHES_A_SECOND, FETCHERS):
                due = start + number / FETCHES_A_SECOND
                time.sleep(max(0, due - time.monotonic()))
                line.request("GET", rng.choice(paths), headers={"Authorization": f"Bearer {rng.choice(clients).token}"})
                response = line.getresponse()
                assert response.status == 200 and response.read().rstrip().endswith(b"</svg>")
                waits.append(1000 * (time.monotonic() - due))
        return waits

    with ThreadPoolExecutor(FETCHERS) as threads:
        return [wait for waits in threads.map(fetcher, range(FETCHERS)) for wait in waits]


def measure(server, count, seconds):
    figures = [server.figure(name) for name in ("rainfall", "heights", "fruit")]
    members = [server.pair(f"Tablet {number}") for number in range(count)]
    for member in members:
        for figure in figures:
            server.api("PUT", f"figures/{figure}/tablets/{member.id}")
    clients = [server.on_lan(member) for member in members]
    context = ssl.create_default_context(cafile=clients[0].authority)
    tablets = [Tablet(client, context) for client in clients]

    corrections, uploads = {}, []
    # In a process of its own, so that the tablets' threads do not hold up its clock.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        paths = [f"/api/v1/figures/{figure}.svg" for figure in figures]
        fetching = pool.submit(fetch_steadily, clients, paths, seconds)
        while not fetching.done():
            waiting = len(server.api("GET", "uploads")["uploads"])
            uploads += [server.upload(sample("rainfall")) for _ in range(20 - waiting)]
            began = time.monotonic()
            corrections[server.retitle(figures[0], f"Rainfall {len(corrections)}")] = began
            time.sleep(CORRECTION_SECONDS)
    converted = len(server.figures()) - len(figures)
    with suppress(TimeoutError):
        wait_until(lambda: all(len(tablet.arrivals) >= len(corrections) for tablet in tablets))

    waits = quantiles(fetching.result(), n=100)
    delays = [1000 * (moment - corrections[revision]) for tablet in tablets for revision, moment in tablet.arrivals]
    return {
        "tablets": count,
        "fetches": len(fetching.result()),
        **{f"fetch p{share} ms": round(waits[share - 1], 1) for share in (50, 95, 99)},
        "events": len(delays),
        "tablets that missed any": sum([r for r, _ in tablet.arrivals] != list(corrections) for tablet in tablets),
        "correction p95 ms": round(quantiles(delays, n=20)[-1]),
        "conversions meanwhile": converted,
        "web MB": round(psutil.Process(server.process.pid).memory_info().rss / 1e6),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tablets", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60)
    given = parser.parse_args()
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), "--lan") as server:
        result = measure(server, given.tablets, given.seconds)
    print(result)
    return result["fetch p95 ms"] < LIMIT_MS and not result["tablets that missed any"]


if __name__ == "__main__":
    sys.exit(not main())
