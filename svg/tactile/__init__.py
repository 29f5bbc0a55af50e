"""A chart as true-size pages for swell paper: a key, then one or more graphs. All lengths are in millimetres."""

from touchplot.recognizer.chart import Chart
from touchplot.svg.description import title_of
from touchplot.svg.tactile.braille import Braille, Grade
from touchplot.svg.tactile.graph import draw_graphs
from touchplot.svg.tactile.key import Key, draw_key
from touchplot.svg.tactile.paper import Paper, Sheet
from touchplot.svg.tactile.pdf import write_pdf

__all__ = ["Grade", "Paper", "tactile_pdf"]


def tactile_pdf(chart: Chart, paper: Paper = "a4", grade: Grade = 2) -> bytes:
    """Raises `SetupError` where liblouis is missing."""
    sheet = Sheet.of(paper, upright=chart.horizontal or chart.words_only)
    key = Key(Braille(grade))
    graphs = [] if chart.words_only else draw_graphs(chart, sheet, key)
    return write_pdf([*draw_key(chart, sheet, key), *graphs], sheet, title_of(chart))
