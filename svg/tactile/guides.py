"""What gives way to the data on a graph: axes, ticks, grid, reference lines and notes."""

import numpy as np
import shapely
from shapely import Geometry, LineString, MultiLineString

from touchplot.recognizer.chart import Chart
from touchplot.svg.description.whole_chart import describe_annotation
from touchplot.svg.plot.axis_ruler import AxisKey
from touchplot.svg.tactile import looks
from touchplot.svg.tactile.bars import Bars
from touchplot.svg.tactile.data import BERTH, MIDDLE, SAMPLE_END, Data
from touchplot.svg.tactile.frame import Frame, edge_of
from touchplot.svg.tactile.key import Entry, Key
from touchplot.svg.tactile.paper import (
    AXIS_WIDTH,
    CELL_HEIGHT,
    CLEAR,
    GRID_APART,
    GRID_WIDTH,
    Label,
    Page,
    Stroke,
    width_of,
)
from touchplot.svg.tactile.scales import CODE_CELLS

# A shorter piece of the grid would pass for a dash.
SHORTEST_GRID = 7.0
# With more series, or with bars, the grid runs only from the value axis.
FEW_SERIES = 2
# A note's code may stand this far from its printed place, where data is in the way.
NOTE_SHIFTS = sorted(((x, y) for x in range(-12, 13, 3) for y in range(-9, 10, 3)), key=lambda shift: np.hypot(*shift))
MOST_PLACED_NOTES = 20

# The axis that a straight line starts from, and its place on the page.
Rule = tuple[AxisKey, float]

REFERENCE = Entry("Reference line", looks.reference_line(LineString([(0, MIDDLE), (SAMPLE_END, MIDDLE)])))


def draw_guides(chart: Chart, bars: Bars, frame: Frame, data: Data, key: Key, with_notes: bool) -> Page:
    inner, references = _inner_axes(chart, bars, frame, key), reference_lines(chart, frame)
    axes = MultiLineString([*frame.axes().geoms, *(frame.across(*rule) for rule in inner)])
    dashed = MultiLineString([frame.across(*rule) for rule in references])
    in_plot = shapely.union(data.points, shapely.intersection(data.areas, frame.plot))
    ticks = looks.broken_by(frame.tick_lines(), in_plot)

    around_data = shapely.union_all([data.points, data.areas, data.lines])
    notes = _place_notes(chart, frame, shapely.union_all([around_data, axes, ticks, dashed]), key) if with_notes else []
    around_notes = [label.box.buffer(CLEAR + GRID_WIDTH, join_style="mitre") for label in notes]
    grid = _grid(frame, inner + references, both_ways=not bars.of and len(data.entries) <= FEW_SERIES)
    grid = looks.broken_by(grid, shapely.union_all([around_data, *around_notes]), SHORTEST_GRID)

    page = Page(frame.labels + notes, [Stroke(grid, GRID_WIDTH), Stroke(ticks, AXIS_WIDTH)])
    page.strokes.append(Stroke(looks.broken_by(axes, data.points), AXIS_WIDTH))
    page.add(looks.reference_line(looks.broken_by(dashed, shapely.union(data.points, data.lines))))
    return page


def reference_lines(chart: Chart, frame: Frame) -> list[Rule]:
    rules: list[Rule] = []
    for annotation in chart.annotations:
        if annotation.kind == "reference-line":
            if annotation.x is not None and annotation.y is None:
                rules += _rule(frame, "x", chart.x_axis.position(annotation.x))
            elif annotation.y is not None and annotation.x is None:
                rules += _rule(frame, "y", chart.y_axis.position(annotation.y))
    return rules


def _rule(frame: Frame, name: AxisKey, position: float) -> list[Rule]:
    """Nothing, if the line would lie on the plot's edge or outside it."""
    scale = frame.scales[name]
    low, high = sorted((scale.start, scale.end))
    return [(name, scale.at(position))] if low + BERTH < scale.at(position) < high - BERTH else []


def _inner_axes(chart: Chart, bars: Bars, frame: Frame, key: Key) -> list[Rule]:
    """Axes that run through the plot, and the line that bars hang from."""
    rules: list[Rule] = []
    if chart.x_axis.crosses_at is not None:
        rules += _rule(frame, "y", chart.x_axis.crosses_at)
    if chart.y_axis.crosses_at is not None:
        rules += _rule(frame, "x", chart.y_axis.crosses_at)
    if rules:
        key.note("An axis runs through the plot. Its numbers stand along the plot's edge")
    if (
        chart.x_axis.crosses_at is None
        and chart.y_axis.scale == "linear"
        and any(track.y.key == "y" for track in bars.of)
    ):
        rules += _rule(frame, "y", chart.y_axis.position(0))
    return rules


def _grid(frame: Frame, others: list[Rule], both_ways: bool) -> Geometry:
    lines = []
    names: tuple[AxisKey, ...] = ("y", "x") if both_ways else ("y",)
    for name in names:
        upright = frame.scales[name].ruler.upright
        taken = [edge_of(scale.ruler, frame.plot) for scale in frame.scales.values() if scale.ruler.upright != upright]
        taken += [at for other, at in others if other == name]
        for tick in sorted(frame.ticks[name], key=lambda tick: not tick.lines):
            if all(abs(tick.at - at) >= GRID_APART for at in taken):
                taken.append(tick.at)
                lines.append(frame.across(name, tick.at))
    return MultiLineString(lines)


def _place_notes(chart: Chart, frame: Frame, occupied: Geometry, key: Key) -> list[Label]:
    """The key tells every annotation with its place. A note also has its code on the graph, where there is room."""
    labels: list[Label] = []
    for number, annotation in enumerate(chart.annotations):
        text, free = describe_annotation(annotation, frame.scales["x"].ruler, frame.scales["y"].ruler), None
        if annotation.x is not None and annotation.y is not None and number < MOST_PLACED_NOTES:
            positions = np.array([[chart.x_axis.position(annotation.x)], [chart.y_axis.position(annotation.y)]])
            left, top = frame.place("y", *positions)[0] - (width_of(CODE_CELLS) / 2, CELL_HEIGHT / 2)
            tries = (Label(left + x, top + y, " " * CODE_CELLS) for x, y in NOTE_SHIFTS)
            free = next((one for one in tries if _is_free(one, frame, occupied, labels)), None)
        if free:
            labels.append(free._replace(cells=key.code_for(text)))
        elif text not in key.codes:
            key.note(text)
    return labels


def _is_free(label: Label, frame: Frame, occupied: Geometry, others: list[Label]) -> bool:
    apart = all(label.box.distance(other.box) > 2 * CLEAR + 1 for other in others)
    return apart and frame.plot.contains(label.box) and not shapely.dwithin(occupied, label.box, CLEAR + AXIS_WIDTH / 2)
