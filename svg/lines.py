"""Lines and points as shapes."""

import numpy as np

from touchplot.svg.paths import Array, crossings, distances_along, fill, sample, simplify
from touchplot.svg.shapes import Role, Shape, Stop, limits, locate, mark, place, stop_at
from touchplot.svg.tracks import Datum, Track

# In canvas units: a smaller bend is finer than the picture's pixels.
SMOOTHING = 1.0
# In canvas units: about half a line's width, so a finger is never far from a stop.
STOP_SPACING = 12
# Per stretch of line, beyond its bends: bounds the file's size where a line is very jagged.
MOST_ADDED_STOPS = 300
# In canvas units: a shorter stretch of line would paint almost nothing, so its points are drawn as circles.
SHORTEST_LINE = 4


def scatter_shapes(track: Track) -> list[Shape]:
    return [_circle(f"{track.id}-{index + 1}", "point", track, datum) for index, datum in track.data.items()]


def line_shapes(track: Track) -> list[Shape]:
    """A polyline for each stretch between gaps, and a circle for each marker and lone point."""
    shapes: list[Shape] = []
    circles = set(track.markers)
    for run in track.runs:
        id = f"{track.id}-{len(shapes) + 1}" if shapes else track.id
        if polyline := _polyline(id, track, run):
            shapes.append(polyline)
        else:
            circles.update(run)
    return shapes + [_circle(f"{track.id}-point{i + 1}", "marker", track, track.data[i]) for i in sorted(circles)]


def _circle(id: str, role: Role, track: Track, datum: Datum) -> Shape:
    centre = locate(track, datum)
    return mark(id, role, [centre], stop_at(centre, track, datum), track, datum)


def _polyline(id: str, track: Track, run: list[int]) -> Shape | None:
    data = [track.data[index] for index in run]
    positions = np.array([(track.x.axis.position(x), track.y.axis.position(y)) for x, y in data])
    xs, ys = positions.T
    # With a vertex wherever it passes the canvas' limits, holding the line on the canvas bends no part inside.
    indices = _joined(np.arange(len(run), dtype=float), crossings(xs, limits(track.x)), crossings(ys, limits(track.y)))
    path = _on_canvas(track, sample(positions, indices))
    along = distances_along(path)
    if along[-1] < SHORTEST_LINE:
        return None
    bends, _ = simplify(path, SMOOTHING)

    own = [ys.argmin(), ys.argmax(), *(i for i, index in enumerate(run) if index in track.markers)]
    ticks = np.array([track.x.axis.position(tick.value) for tick in track.x.axis.ticks])
    on_ticks = _joined(crossings(xs, ticks.tolist()), np.flatnonzero(np.isin(xs, ticks)).astype(float))
    landmarks = _joined(indices[bends], np.array(own, dtype=float), on_ticks)
    added = fill(np.interp(landmarks, indices, along), max(STOP_SPACING, along[-1] / MOST_ADDED_STOPS))
    stops = _stops(track, data, positions, _joined(landmarks, np.interp(added, along, indices)))
    points = [(x, y) for x, y in path[bends].tolist()]
    return Shape(id, "line", points, track.heading, ruler=track.y, track=track, stops=stops)


def _stops(track: Track, data: list[Datum], positions: Array, indices: Array) -> tuple[Stop, ...]:
    stops = []
    for index, (x, y) in zip(indices.tolist(), sample(positions, indices).tolist(), strict=True):
        datum = data[int(index)] if index.is_integer() else (track.x.value_at(x), track.y.value_at(y))
        stops.append(stop_at(place(track.x, x, y), track, datum))
    return tuple(stops)


def _on_canvas(track: Track, positions: Array) -> Array:
    return np.array([place(track.x, x, y) for x, y in positions.tolist()])


def _joined(*indices: Array) -> Array:
    return np.unique(np.concatenate(indices))
