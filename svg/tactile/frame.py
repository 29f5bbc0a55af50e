"""What surrounds the data on a graph: headings, axes, ticks and their labels."""

from dataclasses import dataclass

import numpy as np
from shapely import LineString, MultiLineString, Polygon, box

from touchplot.svg.geometry.polylines import Array
from touchplot.svg.plot.axis_ruler import AxisKey, Ruler
from touchplot.svg.tactile.braille import fit
from touchplot.svg.tactile.key import Key
from touchplot.svg.tactile.paper import CELL_HEIGHT, CLEAR, LABEL_GAP, LINE, TICK, Label, Sheet, height_of, width_of
from touchplot.svg.tactile.scales import LABEL_LINES, Scale, Tick, Window, choose_ticks, half_width, widest
from touchplot.svg.tactile.wording import Mark, heading_of, marks_of

# From an axis to its labels.
REACH = TICK + LABEL_GAP
# Cells in a tick's label: beside an upright axis, and under the other.
WIDEST_BESIDE, WIDEST_UNDER = 11, 14
# From the plot's top to the line of braille above it: room for the top tick's label, and for a point on the edge.
HEADROOM = LINE - CELL_HEIGHT / 2 + 0.1


@dataclass(frozen=True)
class Frame:
    scales: dict[AxisKey, Scale]
    ticks: dict[AxisKey, list[Tick]]
    labels: list[Label]
    plot: Polygon

    def place(self, key: AxisKey, xs: Array, ys: Array) -> Array:
        """Page points, from positions on the x axis and on the value axis `key`."""
        along, across = self.scales["x"].at(xs), self.scales[key].at(ys)
        return np.column_stack([across, along] if self.scales["x"].ruler.upright else [along, across])

    def across(self, key: AxisKey, at: float) -> LineString:
        """The line through the whole plot, from a place on this axis."""
        left, top, right, bottom = self.plot.bounds
        return LineString([(left, at), (right, at)] if self.scales[key].ruler.upright else [(at, top), (at, bottom)])

    def axes(self) -> MultiLineString:
        left, top, right, bottom = self.plot.bounds
        lines = []
        for scale in self.scales.values():
            edge = edge_of(scale.ruler, self.plot)
            # An upright axis runs on towards its heading.
            tip = top - HEADROOM + LABEL_GAP
            lines.append([(edge, tip), (edge, bottom)] if scale.ruler.upright else [(left, edge), (right, edge)])
        return MultiLineString(lines)

    def tick_lines(self) -> MultiLineString:
        lines = []
        for key, scale in self.scales.items():
            edge = edge_of(scale.ruler, self.plot)
            ends = [[(tick.at, edge - TICK), (tick.at, edge + TICK)] for tick in self.ticks[key]]
            lines += [[point[::-1] for point in pair] for pair in ends] if scale.ruler.upright else ends
        return MultiLineString(lines)


def edge_of(ruler: Ruler, plot: Polygon) -> float:
    left, top, right, bottom = plot.bounds
    return ((bottom, top), (left, right))[ruler.upright][ruler.key == "y2"]


def lay_out(
    rulers: dict[AxisKey, Ruler],
    windows: dict[AxisKey, Window],
    sheet: Sheet,
    key: Key,
    *,
    top: float,
    aspect: float | None = None,
    one_of_several: bool = False,
) -> Frame:
    """The frame that fills the sheet below `top`. One of several is as large as the others, whatever its labels.

    `aspect` is the width over the height that the printed plot must keep, if any.
    """
    every = {name: marks_of(ruler) for name, ruler in rulers.items()}
    headings = {name: heading_of(ruler) for name, ruler in rulers.items()}
    key.braille.learn([*headings.values(), *(mark.text for marks in every.values() for mark in marks)])
    key.taken.update(key.braille(mark.text) for marks in every.values() for mark in marks)
    marks = {name: [mark for mark in every[name] if _within(mark, windows[name])] for name in rulers}
    upright = [name for name, ruler in rulers.items() if ruler.upright]
    level = [name for name in rulers if name not in upright]

    cells = {name: widest(every[name], WIDEST_BESIDE, key) for name in upright} | dict.fromkeys(level, WIDEST_UNDER)
    beside = [REACH + width_of(cells[name]) for name in upright]
    left, right = beside[0], sheet.width - (beside[1] if len(beside) > 1 else CLEAR)
    for name in level:
        if marks[name] and not one_of_several:
            last = marks[name][-1]
            share = (last.position - windows[name][0]) / (windows[name][1] - windows[name][0])
            right = min(right, left + (sheet.width - half_width(last, WIDEST_UNDER, key) - left) / max(share, 0.5))

    words = {name: _heading(text, sheet, key) for name, text in headings.items()}
    above = _headings_above([words[name] for name in upright], sheet, top)
    top = max((label.top + CELL_HEIGHT for label in above), default=top - LINE + CELL_HEIGHT) + HEADROOM
    if aspect:
        aspect *= (windows["x"][1] - windows["x"][0]) / (windows["y"][1] - windows["y"][0])
        room = sheet.height - REACH - height_of(1 + bool(words[level[0]])) - top
        right = min(right, left + room * aspect)

    scales = {name: Scale(rulers[name], windows[name], left, right) for name in level}
    ticks = {name: choose_ticks(scales[name], marks[name], cells[name], sheet.width, key) for name in level}
    rows = {name: max((len(tick.lines) for tick in ticks[name]), default=0) for name in level}
    depths = [REACH + height_of((LABEL_LINES if one_of_several else rows[name]) + bool(words[name])) for name in level]
    top, bottom = top + sum(depths[1:]), sheet.height - depths[0]
    if aspect:
        bottom = min(bottom, top + (right - left) / aspect)
    for name in upright:
        scales[name] = Scale(rulers[name], windows[name], bottom, top)
        ticks[name] = choose_ticks(scales[name], marks[name], cells[name], sheet.width, key)

    plot = box(left, top, right, bottom)
    labels = [label for name in rulers for tick in ticks[name] for label in _tick_labels(tick, rulers[name], plot)]
    for name in filter(words.get, level):
        depth, width = REACH + rows[name] * LINE, width_of(len(words[name]))
        start = min(max((left + right - width) / 2, 0), sheet.width - width)
        labels.append(Label(start, top - depth - CELL_HEIGHT if name == "y2" else bottom + depth, words[name]))
    return Frame(scales, ticks, above + labels, plot)


def _within(mark: Mark, window: Window) -> bool:
    return window[0] - 1e-6 <= mark.position <= window[1] + 1e-6


def _heading(text: str, sheet: Sheet, key: Key) -> str:
    cells = key.braille(text)
    return cells if fit(cells, sheet.cells, 1) is not None else f"{key.code_for(text)} {key.braille('(see key)')}"


def _headings_above(words: list[str], sheet: Sheet, top: float) -> list[Label]:
    """The upright axes' headings: the first at the left, and the second at the right."""
    first, second = (*words, "")[:2]
    crowded = first and len(first) + len(second) + 3 > sheet.cells
    labels = [Label(0, top, first), Label(sheet.width - width_of(len(second)), top + LINE * bool(crowded), second)]
    return [label for label in labels if label.cells]


def _tick_labels(tick: Tick, ruler: Ruler, plot: Polygon) -> list[Label]:
    edge, second, height = edge_of(ruler, plot), ruler.key == "y2", height_of(len(tick.lines))
    labels = []
    for row, cells in enumerate(tick.lines):
        width = width_of(len(cells))
        if ruler.upright:
            left, top = edge + REACH if second else edge - REACH - width, tick.at - height / 2
        else:
            left, top = tick.at - width / 2, edge - REACH - height if second else edge + REACH
        labels.append(Label(left, top + row * LINE, cells))
    return labels
