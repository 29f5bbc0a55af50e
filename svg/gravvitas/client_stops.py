"""The places on a series that a finger or a key can stop at, each with its pitch and its words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from touchplot.svg.analysis.one_series import Course
from touchplot.svg.analysis.whole_chart import Landmark
from touchplot.svg.geometry.polylines import (
    HAIR,
    INDEX_DECIMALS,
    Array,
    crossings,
    distances_along,
    fill,
    joined,
    nearest,
    sample,
)
from touchplot.svg.gravvitas.shapes import Point, Shape, limits, place
from touchplot.svg.plot.axis_ruler import Ruler
from touchplot.svg.plot.round_values import round_values
from touchplot.svg.plot.series_track import Datum, Track

# In canvas units: about half a line's width, so a finger is never far from a stop.
STOP_SPACING = 12
# Per stretch of line, for each reason to add some: bounds the file's size where a line is very jagged.
MOST_ADDED_STOPS = 300
# A line that passes each x more often than this is a scribble, on which a round x means little.
MOST_PASSES = 10
# The fewest round values of x and of y that a line has stops at, and of those that the arrow keys step through.
X_STOPS, Y_STOPS, STEPS = 100, 20, 12


@dataclass(slots=True)
class Stop:
    point: Point
    datum: Datum
    # Its x was chosen for being round, or its y for being zero, so that one is spoken without "about".
    exact_x: bool = False
    exact_y: bool = False
    # What is there, by kind, with the words for it. A "step" is one of the series' own values, and has none.
    tags: dict[str, str] = field(default_factory=dict)


def stops_of(course: Course, shapes: Sequence[Shape], landmarks: Sequence[Landmark]) -> dict[float, Stop]:
    """By their index in the series, in reading order: along a line, and otherwise along the x axis."""
    track = course.track
    stops: dict[float, Stop] = {}
    for shape in shapes:
        if shape.role == "line":
            stops |= _along(course, shape)
        else:
            tags = {"step": "", "marker": ""} if shape.role == "marker" else {"step": ""}
            stops[shape.indices[0]] = Stop(shape.anchors[0], track.at(shape.indices[0]), tags=tags)
    for kind, index, datum, words in landmarks:
        if key(index) not in stops:
            stops[key(index)] = _stop(track, key(index))
        stop = stops[key(index)]
        if kind in ("zero", "intercept", "crossing") and key(index) not in track.markers:
            stop.datum, stop.exact_x, stop.exact_y = datum, kind == "intercept", kind == "zero"
        stop.tags[kind] = f"{stop.tags[kind]}, {words}" if kind in stop.tags else words
        if kind == "turn":
            stop.tags["step"] = ""

    def along_x(index: float) -> tuple[float, float]:
        x, y = stops[index].point
        return (y, x) if track.x.upright else (x, -y)

    order = sorted(stops, key=None if track.series.kind == "line" else along_x)
    if order and along_x(order[0])[0] > along_x(order[-1])[0]:
        order.reverse()
    return {index: stops[index] for index in order}


def key(index: float) -> float:
    return round(index, INDEX_DECIMALS)


def _stop(track: Track, index: float) -> Stop:
    datum = track.at(index)
    return Stop(place(track.x, track.x.position(datum[0]), track.y.position(datum[1])), datum)


def _along(course: Course, shape: Shape) -> dict[float, Stop]:
    track, first, last = course.track, int(shape.indices[0]), int(shape.indices[-1])
    positions = track.path[first : last + 1]
    # A line that was typed, or that only joins its markers, has values of its own. A traced curve has none.
    typed = not track.y.measured and not track.markers and len(positions) <= MOST_ADDED_STOPS
    own = [index for index in range(first, last + 1) if typed or index in track.markers]
    stepping = {*round_values(track.x, STEPS), *(track.x.tick_values if track.x.axis.scale != "unknown" else ())}
    xs = {*round_values(track.x, X_STOPS), *stepping}
    on_x = _passing(track.x, positions[:, 0], xs, first, most=MOST_PASSES * len(xs))
    on_y = _passing(track.y, positions[:, 1], round_values(track.y, Y_STOPS), first, most=MOST_ADDED_STOPS)
    on_x = _apart_from(own, on_x, track)

    bounds = first + positions[:, 1].argmin(), first + positions[:, 1].argmax()
    indices = joined(shape.indices, own, bounds, list(on_x), list(on_y))
    stops = {key(index): _stop(track, key(index)) for index in _filled(track, indices).tolist()}
    for index in on_y.keys() - own:
        stops[index].datum = stops[index].datum[0], on_y[index]
    for index, x in on_x.items():
        stops[index].datum, stops[index].exact_x = (x, stops[index].datum[1]), True

    steps: list[float] = [*own]
    if not (typed or course.by_markers):
        steps += [first, last, *(on_y if course.upright else (index for index, x in on_x.items() if x in stepping))]
    for step in steps:
        stops[step].tags["step"] = ""
    return stops


def _passing(ruler: Ruler, positions: Array, values: Iterable[float], first: int, most: int) -> dict[float, float]:
    """Each of these values by the index at which the line has it, or none if that happens more than `most` times.

    Where the line keeps a value, only the ends count.
    """
    low, high = ruler.value_at(positions.min() - HAIR), ruler.value_at(positions.max() + HAIR)
    by_level = {ruler.position(value): value for value in values if low <= value <= high or high <= value <= low}
    if not by_level:
        return {}
    levels = np.array(sorted(by_level))
    closest = levels[nearest(levels, positions)]
    on = abs(positions - closest) < HAIR
    snapped = np.where(on, closest, positions)
    moving = np.diff(snapped, prepend=np.nan, append=np.nan) != 0
    at_vertices = np.flatnonzero(on & (moving[1:] | moving[:-1])).astype(float)
    indices: Array = np.concatenate([crossings(snapped, levels.tolist()), at_vertices])
    if len(indices) > most:
        return {}
    passed = levels[nearest(levels, np.interp(indices, np.arange(len(snapped)), snapped))]
    return {key(first + index): by_level[level] for index, level in zip(indices.tolist(), passed.tolist(), strict=True)}


def _apart_from(own: list[int], passes: dict[float, float], track: Track) -> dict[float, float]:
    """Without those that the picture cannot tell from one of the line's own values, which is the better answer."""
    if not own:
        return passes
    xs, places = np.sort(track.path[own, 0]), np.array([track.x.position(x) for x in passes.values()])
    return dict(compress(passes.items(), abs(xs[nearest(xs, places)] - places) > track.x.tolerance))


def _filled(track: Track, indices: Array) -> Array:
    """With more where they are far apart, as on a steep stretch, but none where the line is held at the edge."""
    first = int(indices[0])
    positions = sample(track.path[first : int(indices[-1]) + 1], indices - first)
    low, high = np.transpose([limits(track.x), limits(track.y)])
    along = distances_along(np.clip(positions, low, high) * (track.x.length, track.y.length))
    added = np.interp(fill(along, max(STOP_SPACING, along[-1] / MOST_ADDED_STOPS)), along, indices)
    between = np.column_stack([np.interp(added, indices, column) for column in positions.T])
    return joined(indices, added[((low < between) & (between < high)).all(axis=1)])
