"""Shares a chart out among graphs: by series where they are many or lie on one another, and by categories."""

import math

from touchplot.svg.plot.axis_ruler import AxisKey, Ruler
from touchplot.svg.plot.series_track import Track
from touchplot.svg.tactile.bars import APART, WIDE_ENOUGH, Bars
from touchplot.svg.tactile.frame import Frame
from touchplot.svg.tactile.paper import LINE, VARIETY, width_of
from touchplot.svg.tactile.scales import CODE_CELLS, LABELS_APART, MOST_LISTED, Window, is_sequence
from touchplot.svg.tactile.traces import Trace, trace
from touchplot.svg.tactile.wording import OVERHANG, marks_of

# The share of a series that may be lost in the others on its graph, and the share of a line that points may interrupt.
MERGED, INTERRUPTED = 0.3, 0.6


def whole_windows(rulers: dict[AxisKey, Ruler], tracks: list[Track], bars: Bars) -> tuple[dict[AxisKey, Window], bool]:
    """What each axis must show, and whether some values lie beyond even that."""
    positions: dict[AxisKey, list[float]] = {name: [0, 1] for name in rulers}
    for track in tracks:
        if track in bars.of:
            positions["x"] += [side for bar in bars.of[track] for side in (bar.first, bar.last)]
            positions[track.y.key] += [
                bar.tip for bar, (_, y) in zip(bars.of[track], track.data.values(), strict=True) if y
            ]
        else:
            xs, ys = track.path[list(track.data)].T.tolist()
            positions["x"] += xs
            positions[track.y.key] += ys
    extents = {name: (min(found), max(found)) for name, found in positions.items()}
    # The two value axes' ticks stay level with each other, as in print.
    if "y2" in extents:
        extents["y"] = extents["y2"] = (min(*extents["y"], *extents["y2"]), max(*extents["y"], *extents["y2"]))
    windows = {name: (max(low, -OVERHANG), min(high, 1 + OVERHANG)) for name, (low, high) in extents.items()}
    return windows, windows != extents


def category_windows(frame: Frame, bars: Bars) -> list[Window]:
    """Stretches of the x axis, in reading order, in which every category of bars has room for its label."""
    scale = frame.scales["x"]
    axis = scale.ruler.axis
    count = len(axis.ticks)
    if not bars.of or axis.scale != "category" or not 1 < count <= MOST_LISTED:
        return [scale.window]
    label = LINE if scale.ruler.upright else width_of(CODE_CELLS) + LABELS_APART
    lanes = min(len(bars.of), VARIETY) if bars.side_by_side else 1
    pitch = max(0 if is_sequence(marks_of(scale.ruler)) else label, lanes * WIDE_ENOUGH + APART)
    if abs(scale.rate) / scale.ruler.span >= pitch:
        return [scale.window]
    parts = math.ceil(count / int(abs(scale.end - scale.start) / pitch))
    each = math.ceil(count / parts)
    ends = [(axis.position(first - 0.5), axis.position(first + each - 0.5)) for first in range(0, count, each)]
    return [(min(pair), max(pair)) for pair in ends]


def group_series(tracks: list[Track], bars: Bars, frame: Frame, most: int) -> list[list[Track]]:
    """The series of each graph. Besides its bars, a graph has `most` at the most."""
    piled: list[list[Track]] = []
    if bars.of:
        each = math.ceil(len(bars.of) / math.ceil(len(bars.of) / bars.most_series(frame)))
        piled = [list(bars.of)[start : start + each] for start in range(0, len(bars.of), each)]
    groups: list[list[Trace]] = []
    for one in (trace(track, frame) for track in tracks if track.data and track not in bars.of):
        fitting = (group for group in groups if len(group) < most and _can_join(group, one))
        if group := next(fitting, None):
            group.append(one)
        else:
            groups.append([one])
    traced = [[one.track for one in group] for group in groups]
    # A line can be followed across bars, as on a climate graph. Points would be lost in their texture.
    if len(piled) == 1 and groups and all(one.track.series.kind == "line" and not one.jagged for one in groups[0]):
        piled[0] += traced.pop(0)
    return piled + traced or [[]]


def _can_join(group: list[Trace], one: Trace) -> bool:
    if one.jagged and any(other.track.series.kind == "line" for other in group):
        return False
    joined = [one, *group]
    return all(_stands_out(each, [other for other in joined if other is not each]) for each in joined)


def _stands_out(one: Trace, others: list[Trace]) -> bool:
    points = [other.near_points for other in others]
    if one.track.series.kind == "scatter":
        return one.share_within(points + [other.crowds for other in others]) <= MERGED
    lines = [other.near_path for other in others] + [other.crowds for other in others if other.jagged]
    return one.share_within(lines) <= MERGED and one.share_within(lines + points) <= INTERRUPTED
