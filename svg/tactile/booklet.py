"""The pages in order. The graphs are drawn first, since they decide what the key must tell."""

from touchplot.recognizer.chart import Chart
from touchplot.svg.description.whole_chart import title_of
from touchplot.svg.tactile import Grade, Paper
from touchplot.svg.tactile.braille import Braille
from touchplot.svg.tactile.graph import draw_graphs
from touchplot.svg.tactile.key import Key, draw_key
from touchplot.svg.tactile.paper import Sheet
from touchplot.svg.tactile.pdf import write_pdf


def to_pdf(chart: Chart, paper: Paper, grade: Grade) -> bytes:
    sheet = Sheet.of(paper, upright=chart.horizontal or chart.words_only)
    key = Key(Braille(grade))
    graphs = [] if chart.words_only else draw_graphs(chart, sheet, key)
    return write_pdf([*draw_key(chart, sheet, key), *graphs], sheet, title_of(chart))
