"""The `touchplot` command, each time from a cold start."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ..measuring import megabytes
from ..table import Row, Target, ratio, timed

TOUCHPLOT = Path(sys.executable).with_name("touchplot")
HELP, COLD_CHART = Target(0.3, 0.15), Target(4, 2)


def run(arguments):
    """Its seconds, its peak in megabytes, and its exit status."""
    start = time.perf_counter()
    with subprocess.Popen([TOUCHPLOT, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        return time.perf_counter() - start, megabytes(usage.ru_maxrss), status


def time_help(repeats):
    runs = [run(["--help"]) for _ in range(repeats)]
    # No peak: Linux starts a child's at its parent's size, which here is the greater.
    return timed("`touchplot --help`", [None if status else taken for taken, _, status in runs], HELP)


def time_convert(name, batches, device, target=None):
    times, peaks = [], []
    for paths in batches:
        with tempfile.TemporaryDirectory() as out:
            taken, peak, _ = run(["convert", *paths, "--out", out, "--device", device])
            # A long batch of real pictures may hold one with no chart.
            times.append(taken if len(list(Path(out).glob("*.svg"))) >= 0.9 * len(paths) else None)
            peaks.append(peak)
    return timed(name, times, target, max(peaks))


def measure(plan):
    sizes = plan.sizes
    yield time_help(2 * sizes.repeats)
    singles = [[path] for path in plan.charts(sizes.repeats)]
    yield time_convert("one chart from a cold start", singles, plan.device, COLD_CHART)
    few, many = (
        time_convert(f"a batch of {count}", [plan.charts(count)], plan.device)
        for count in (sizes.batch, 10 * sizes.batch)
    )
    further = few.value and many.value and (many.value - few.value) / (9 * sizes.batch)
    yield from (few, many, Row("each further chart of a batch", further, "s"), ratio("ten times the files", many, few))
