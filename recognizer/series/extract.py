"""Runs the three series finders over one plot area."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from ..axes.layout import Frame
from ..geometry import cells_touched, grown, inside
from ..maps import Floats, Maps, Mask, Picture, Role
from ..view import View
from .bars.piles import measure_pile
from .bars.sorting import as_one, group_bars, is_only_shaded
from .bars.spans import find_spans
from .bars.stand import COLOR_STEP, find_stand
from .found import Found
from .legend import Entry
from .lines.guides import without_guides
from .lines.mending import mend_lines
from .lines.rules import without_rules
from .lines.signal import as_one_signal
from .lines.strokes import Strokes, find_strokes
from .lines.tracer import trace_lines
from .points.grouping import find_points
from .points.markers import strong_peaks
from .strays import drop_strays, runs_over_bars

# The share of the plot's size by which data may overhang it. The network's plot area is not exact.
OVERHANG = 0.04
SAMPLE_MARGIN = 3.0  # pixels
# A capital, unless it looks like a marker.
POINT_NAME = re.compile("[A-NP-WYZ]")


@dataclass
class Marks:
    """`area` is where data was looked for. Bars, if any, stand along an axis, on a base."""

    series: list[Found]
    area: Mask
    strokes: Strokes | None
    bars_along: int | None = None
    bars_base: float = 0.0
    references: list[Found] = field(default_factory=list)


def data_area(maps: Maps, plot: Floats, legend: list[Entry]) -> Mask:
    allowed = np.zeros(maps.plot.shape, bool)
    allowed[cells_touched(grown(plot, OVERHANG * np.ptp(plot, axis=0)))] = True
    for entry in legend:
        if entry.sample is not None:
            for box in (grown(entry.sample, SAMPLE_MARGIN), *(label.box for label in entry.labels)):
                allowed[cells_touched(box)] = False
    return allowed


def data_markers(maps: Maps, frame: Frame, allowed: Mask) -> Floats:
    """The marker map without what is text, such as a letter that names a point."""
    marker = np.where(allowed & (3 * maps.marker > maps.text), maps.marker, np.float32(0))
    for label in frame.spare:
        if label.role == Role.NOTE and POINT_NAME.fullmatch(label.text):
            marker[cells_touched(label.box)] = 0
    return marker


def find_lines(
    picture: Picture, maps: Maps, frame: Frame, allowed: Mask, legend: list[Entry]
) -> tuple[list[Found], Strokes | None]:
    line = without_rules(maps, picture, frame.plot, frame.x.places, frame.y.places) * allowed
    strokes = find_strokes(maps, without_guides(line, picture, frame))
    lines = trace_lines(maps, strokes, frame.plot, legend)
    may_be_one = len(lines) > 1 and sum(entry.shows_line for entry in legend) < 2
    if may_be_one and (signal := as_one_signal(maps, line, lines)):
        return [signal], None
    return lines, strokes


def find_bars(view: View, maps: Maps, frame: Frame, allowed: Mask, legend: list[Entry]) -> Marks | None:
    rulers = (frame.x, frame.y)
    zeros, words = [one.origin(frame.plot) for one in rulers], [one.scale == "category" for one in rulers]
    stand = find_stand(view.image, maps, allowed, zeros, words)
    if not stand or not (piles := [measure_pile(stand, maps, *span) for span in find_spans(stand)]):
        return None
    boxes = np.array([bar.box(stand.along) for pile in piles for bar in pile])
    points = strong_peaks(maps.marker * allowed)[0]
    apart = sum(not inside(point, boxes.transpose(1, 0, 2), 25.0).any() for point in points)
    # Stripes that shade the whole plot's height, and heaps of markers, are not bars.
    lengths = np.array([abs(pile[-1].tip - pile[0].foot) for pile in piles]) / np.ptp(frame.plot[:, 1 - stand.along])
    one_fill = np.ptp([bar.color for pile in piles for bar in pile], axis=0).max() < 3 * COLOR_STEP
    if (lengths.min() > 0.9 and one_fill) or lengths.max() < 0.15 or apart > 3 * len(piles) + 12 or len(boxes) < 2:
        return None
    keys = sum(entry.sample is not None for entry in legend)
    if view.is_photo and keys < 2:
        piles = [[as_one(pile)] if is_only_shaded(pile) else pile for pile in piles]
    series = group_bars(stand, maps, piles, rulers[stand.along].places, keys)
    return Marks(series, allowed, None, stand.along, stand.base)


def extract_marks(view: View, maps: Maps, frame: Frame, legend: list[Entry]) -> Marks:
    picture, allowed = view.image, data_area(maps, frame.plot, legend)
    lines, strokes = find_lines(picture, maps, frame, allowed, legend)
    marker = data_markers(maps, frame, allowed)
    if marks := find_bars(view, maps, frame, allowed, legend):
        wide = [one for one in lines if runs_over_bars(one, frame)]
        if wide:
            find_points(picture, maps, marker, frame.plot, wide, legend)
        return replace(marks, series=marks.series + wide, strokes=strokes if wide else None)
    series = lines + find_points(picture, maps, marker, frame.plot, lines, legend)
    series = mend_lines(picture, maps, series, strong_peaks(marker)[0], frame.plot)
    return Marks(drop_strays(maps, series, frame), allowed, strokes)
