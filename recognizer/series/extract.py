"""Runs the three series finders over one plot area."""

from dataclasses import dataclass, field

import numpy as np

from ..geometry import bounds
from ..maps import STRIDE, Floats, Maps, Mask
from .bars import find_bars, standing_axis
from .found import Found
from .legend import Entry
from .lines import trace_lines
from .points import find_points
from .strokes import Strokes, find_strokes

# The share of the plot's size by which data may overhang it. The network's plot area is not exact.
OVERHANG = 0.04
# Pixels within which a line is level, and the share of the plot's width that a reference line spans.
LEVEL = 3.0
FULL_SPAN = 0.93


@dataclass
class Marks:
    """`area` is where data was looked for. `bars_along` is the axis that bars stand on, if there are any."""

    series: list[Found]
    area: Mask
    strokes: Strokes | None
    bars_along: int | None
    references: list[Found] = field(default_factory=list)


def data_area(maps: Maps, plot: Floats, legend: list[Entry]) -> Mask:
    def cells(box: Floats, margin: Floats | float) -> tuple[slice, slice]:
        (left, top), (right, bottom) = np.maximum([box[0] - margin, box[1] + margin], 0).astype(int) // STRIDE
        return slice(top, bottom + 1), slice(left, right + 1)

    allowed = np.zeros(maps.plot.shape, bool)
    allowed[cells(plot, OVERHANG * np.ptp(plot, axis=0))] = True
    for entry in legend:
        if entry.sample is not None:
            allowed[cells(entry.sample, 3.0)] = False
    return allowed


def extract_marks(maps: Maps, plot: Floats, legend: list[Entry]) -> Marks:
    allowed = data_area(maps, plot, legend)
    strokes = find_strokes(maps, allowed)
    lines = trace_lines(maps, strokes, plot, legend)
    if bars := find_bars(maps, allowed):
        along = standing_axis(np.vstack([one.boxes for one in bars]))
        wide = [line for line in lines if np.ptp(line.ink[:, 0]) > np.ptp(plot[:, 0]) / 2]
        find_points(maps, allowed, wide, legend)
        return Marks(bars + wide, allowed, strokes, along)
    return Marks(lines + find_points(maps, allowed, lines, legend), allowed, strokes, None)


def set_reference_lines_aside(marks: Marks, plot: Floats) -> None:
    """They are the level lines that cross the whole plot with no markers and no legend entry."""

    def is_reference(one: Found) -> bool:
        if one.kind != "line" or one.in_legend or one.name_at_end or len(one.markers):
            return False
        width, height = np.ptp(bounds(np.vstack(one.paths)), axis=0)
        return bool(height < 2 * LEVEL and width > FULL_SPAN * np.ptp(plot[:, 0]))

    if data := [one for one in marks.series if not is_reference(one)]:
        marks.series, marks.references = data, [one for one in marks.series if is_reference(one)]
