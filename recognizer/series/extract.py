"""Runs the three series finders over one plot area."""

from dataclasses import dataclass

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
    """`bars_along` is the axis that bars stand on, if there are any."""

    series: list[Found]
    strokes: Strokes | None
    bars_along: int | None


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
    lines = trace_lines(strokes, plot, legend)
    if bars := find_bars(maps, allowed):
        along = standing_axis(np.vstack([one.boxes for one in bars]))
        wide = [line for line in lines if np.ptp(line.paths[0][:, 0]) > np.ptp(plot[:, 0]) / 2]
        find_points(maps, allowed, wide, legend)
        return Marks(bars + wide, strokes, along)
    return Marks(lines + find_points(maps, allowed, lines, legend), strokes, None)


def take_reference_lines(series: list[Found], plot: Floats) -> list[Found]:
    """Removes and returns the level lines that cross the whole plot with no markers and no legend entry."""

    def is_reference(one: Found) -> bool:
        if one.kind != "line" or one.in_legend or len(one.markers):
            return False
        width, height = np.ptp(bounds(np.vstack(one.paths)), axis=0)
        return bool(height < 2 * LEVEL and width > FULL_SPAN * np.ptp(plot[:, 0]))

    data = [one for one in series if not is_reference(one)]
    if not data:
        return []
    references = [one for one in series if is_reference(one)]
    series[:] = data
    return references
