"""Lines and points as shapes."""

import numpy as np

from touchplot.svg.geometry.polylines import crossings, distances_along, joined, sample, simplify
from touchplot.svg.gravvitas.shapes import Role, Shape, limits, mark, place
from touchplot.svg.plot.series_track import Track

# In canvas units: a smaller bend is finer than the picture's pixels.
SMOOTHING = 1.0
# In canvas units: a shorter stretch of line would paint almost nothing, so its points are drawn as circles.
SHORTEST_LINE = 4


def scatter_shapes(track: Track) -> list[Shape]:
    return [_circle(f"{track.id}-{index + 1}", "point", track, index) for index in track.data]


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
    return shapes + [_circle(f"{track.id}-point{index + 1}", "marker", track, index) for index in sorted(circles)]


def _circle(id: str, role: Role, track: Track, index: int) -> Shape:
    centre = place(track.x, *track.positions[index])
    return mark(id, role, [centre], centre, track, index)


def _polyline(id: str, track: Track, run: list[int]) -> Shape | None:
    positions = track.path[run]
    xs, ys = positions.T
    # With a vertex wherever it passes the canvas' limits, holding the line on the canvas bends no part inside.
    indices = joined(range(len(run)), crossings(xs, limits(track.x)), crossings(ys, limits(track.y)))
    path = np.array([place(track.x, *point) for point in sample(positions, indices).tolist()])
    if distances_along(path)[-1] < SHORTEST_LINE:
        return None
    bends = simplify(path, SMOOTHING)
    points = [(x, y) for x, y in path[bends].tolist()]
    return Shape(id, "line", points, track.heading, None, track.y, track, (run[0] + indices[bends]).tolist(), points)
