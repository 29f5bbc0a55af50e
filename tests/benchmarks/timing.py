"""What the benchmarks of a running server share."""

import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from clients import wait_until
from running import Server


@contextmanager
def serving(*options):
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), *options) as server:
        if "--no-worker" not in options:
            server.wait_for_worker()
            # Until it has started, the aiming process takes a core.
            with server.events() as camera:
                wait_until(lambda: "error" in camera.client.call("aim", {"jpeg": b""}), pause=0.2)
        yield server


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def report(name, times, limit):
    """Prints one line, and returns whether the median is within the limit."""
    median, late = np.percentile(times, [50, 95]) * 1000
    verdict = "" if median <= limit * 1000 else f"  MISSES {limit * 1000:.0f} ms"
    print(f"{name:44} median {median:6.0f} ms, 95th percentile {late:6.0f} ms, n = {len(times)}{verdict}")
    return not verdict
