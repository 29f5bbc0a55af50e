"""A chart as true-size pages for swell paper: a key, then one or more graphs. All lengths are in millimetres."""

from typing import Literal

from touchplot.recognizer.chart import Chart

Paper = Literal["a4", "letter", "braille"]
Grade = Literal[1, 2]


def tactile_pdf(chart: Chart, paper: Paper = "a4", grade: Grade = 2) -> bytes:
    """Raises `SetupError` where liblouis is missing."""
    # Only now, so that a command which writes another format does not wait for shapely to load.
    from touchplot.svg.tactile.booklet import to_pdf

    return to_pdf(chart, paper, grade)
