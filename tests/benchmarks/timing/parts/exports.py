"""Reading a table and writing each format, for few points and many. Of the shapes of data, the worst is shown."""

import gc
from collections import defaultdict
from functools import partial

import numpy as np

from touchplot.svg.formats import MEDIA_TYPES, render
from touchplot.svg.imports import read_table
from touchplot.svg.tactile import tactile_pdf

from ..measuring import Peak, seconds
from ..table import TENFOLD, Row, timed

READER = "reading a table"
WRITERS = {
    **{f"`{format}`": partial(render, format=format) for format in MEDIA_TYPES if format != "pdf"},
    "plain `svg`": partial(render, format="svg", profile="plain"),
    "tactile `pdf`": tactile_pdf,
}
# The kind of chart, and its number of series. The lines are random walks, with many turns and crossings.
SHAPES = {"a line": ("line", 1), "four lines": ("line", 4), "a scatter plot": ("scatter", 1)}
FEW_POINTS = 12


def table(kind, series, points, rng):
    """As a spreadsheet saves it where the decimal mark is a comma."""
    rows = points // series
    xs = rng.normal(50, 10, rows) if kind == "scatter" else rng.uniform(0, 100) + np.arange(rows)
    cells = np.column_stack([xs, rng.normal(0, 1, (rows, series)).cumsum(0)])
    lines = [";".join(f"{cell:.4f}".replace(".", ",") for cell in row) for row in cells]
    return "\n".join([";".join("XABCD"[: series + 1]), *lines])


def run_jobs(shape, points, rng):
    """Each job's name, seconds and peak. The cells are new each time, so that nothing is remembered."""
    kind, series = SHAPES[shape]
    chart = read_table(table(kind, series, points, rng), kind)
    jobs = {READER: partial(read_table, table(kind, series, points, rng), kind)}
    for name, job in (jobs | {name: partial(write, chart) for name, write in WRITERS.items()}).items():
        gc.collect()
        peak = Peak()
        yield name, seconds(job), peak.mb


def measure(plan):
    rng, more, most = np.random.default_rng(plan.seed), plan.sizes.points, 10 * plan.sizes.points
    times, peaks = defaultdict(list), defaultdict(int)
    list(run_jobs("a line", FEW_POINTS, rng))
    # The sizes take turns, so that a machine whose speed drifts weighs on all alike.
    for shape in list(SHAPES) * plan.sizes.repeats:
        for points in (FEW_POINTS, more, most):
            for job, taken, peak in run_jobs(shape, points, rng):
                times[job, shape, points].append(taken)
                peaks[job, points] = max(peaks[job, points], peak)

    for job in (READER, *WRITERS):
        for points in (FEW_POINTS, most):
            shape = max(SHAPES, key=lambda shape: min(times[job, shape, points]))
            yield timed(f"{job}: {shape}, {points:,} points", times[job, shape, points], peak_mb=peaks[job, points])
        # Of the quickest runs, since a ratio doubles the noise.
        growth, shape = max((min(times[job, shape, most]) / min(times[job, shape, more]), shape) for shape in SHAPES)
        yield Row(f"{job}: {shape}, ten times the points", growth, "times", TENFOLD)
