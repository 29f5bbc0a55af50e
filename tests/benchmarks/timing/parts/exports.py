"""Reading a table and writing each format, for a line and a scatter plot of few and of many points."""

from collections import defaultdict

import numpy as np

from touchplot.svg.formats import MEDIA_TYPES, render
from touchplot.svg.imports import read_table
from touchplot.svg.tactile import tactile_pdf

from ..measuring import Peak, seconds
from ..table import ratio, timed

WRITERS = {
    **{f"`{format}`": lambda chart, format=format: render(chart, format) for format in MEDIA_TYPES},
    "plain `svg`": lambda chart: render(chart, "svg", "plain"),
    "tactile `pdf`": tactile_pdf,
}
READER = "reading a table"
FEW_POINTS = 12


def table(kind, rows, rng):
    """As a spreadsheet saves it where the decimal mark is a comma."""
    xs = rng.normal(50, 10, rows) if kind == "scatter" else rng.uniform(0, 100) + np.arange(rows)
    ys = rng.normal(0, 1, rows).cumsum()
    return "x;y\n" + "\n".join(f"{x:.4f};{y:.4f}".replace(".", ",") for x, y in zip(xs, ys, strict=True))


def time_jobs(kind, points, repeats, rng):
    """A row for each job. Every run has new cells, so that nothing is remembered."""
    times, peaks = defaultdict(list), defaultdict(list)
    for _ in range(repeats):
        for job, action in {READER: read_table, **WRITERS}.items():
            text = table(kind, points, rng)
            given, peak = text if job == READER else read_table(text, kind), Peak()
            times[job].append(seconds(action, given))
            peaks[job].append(peak.mb)
    return {job: timed(f"{job}: a {kind} of {points:,} points", times[job], peak_mb=max(peaks[job])) for job in times}


def measure(plan):
    """Of the line and the scatter plot, only the worse is shown."""
    sizes, rng, kinds = plan.sizes, np.random.default_rng(plan.seed), ("line", "scatter")
    time_jobs("line", FEW_POINTS, 1, rng)
    few, more, most = (
        {kind: time_jobs(kind, points, sizes.repeats, rng) for kind in kinds}
        for points in (FEW_POINTS, sizes.points, 10 * sizes.points)
    )
    for job in (READER, *WRITERS):
        growths = [ratio(f"{job}: ten times a {kind}'s points", most[kind][job], more[kind][job]) for kind in kinds]
        for rows in ([few[kind][job] for kind in kinds], [most[kind][job] for kind in kinds], growths):
            yield max(rows, key=lambda row: row.value)
