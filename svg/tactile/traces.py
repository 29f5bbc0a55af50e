"""Lines and points on a graph, reduced to what a finger can tell apart."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import shapely
from shapely import Geometry, LineString, MultiLineString, Polygon

from touchplot.svg.geometry.polylines import Array, evenly_along, simplify
from touchplot.svg.plot.series_track import Track
from touchplot.svg.tactile.frame import Frame
from touchplot.svg.tactile.looks import RADII, SHORTEST_PIECE, pieces
from touchplot.svg.tactile.paper import CLEAR, DATA_WIDTH

# A smaller bend cannot be felt.
SMOOTHING = 0.25
# Ups and downs within a column this wide are one stroke.
COLUMN = 0.5
# A shorter stretch of line is drawn as a point.
SHORTEST_LINE = 1.0
# Segments of a line that are handled together.
LENGTH = 8
# How much of a line is hidden is judged at steps this long, and at no more than so many.
STEP, MOST_STEPS = 2.0, 5000
# Between the centres of the smallest symbols.
SPACING = 2 * min(RADII) + CLEAR
# Where a smaller share of a scatter's points could have a symbol, its crowds become textured areas.
SPARSE = 0.6
# A crowd holds this many points at least, each within twice `REACH` of another. Its outline is `RIM` from them.
CROWD, REACH, RIM = 8, 3.5, 2.0
FINGERTIP = 6.0
# Between the middles of two lines that feel like one.
MERGING = DATA_WIDTH + 2
# A line this many times as long as its box's diagonal shows no dashes.
JAGGED = 3.5
# Where a line's ink would run together into a blot this wide, it becomes a textured area.
BLOT = 7.0


@dataclass(frozen=True, eq=False)
class Trace:
    """`points` must have a symbol if there is room. `markers` only repeat what the path says."""

    track: Track
    path: Geometry
    points: Array
    markers: Array
    crowds: Geometry
    # Every point of a scatter, in a crowd or not.
    cloud: Array

    @cached_property
    def near_path(self) -> Geometry:
        return around(shapely.simplify(self.path, 1, preserve_topology=False), MERGING)

    @cached_property
    def near_points(self) -> Geometry:
        return discs(thin(self.points, SPACING), SPACING)

    @cached_property
    def jagged(self) -> bool:
        return self.track.series.kind == "line" and (_is_jagged(self.path) or not shapely.is_empty(self.crowds))

    @cached_property
    def places(self) -> Array:
        """Its points, and even steps along its path."""
        paths = [shapely.get_coordinates(piece) for piece in pieces(self.path)]
        step = max(STEP, shapely.length(self.path) / MOST_STEPS)
        return np.concatenate([self.cloud, *(evenly_along(path, step) for path in paths)])

    def share_within(self, zones: list[Geometry]) -> float:
        shapely.prepare(zones)
        hidden = np.any([shapely.contains_xy(zone, *self.places.T) for zone in zones], axis=0)
        return float(hidden.mean()) if len(self.places) else 0


def trace(track: Track, frame: Frame) -> Trace:
    def placed(indices: list[int]) -> Array:
        return frame.place(track.y.key, *track.path[indices].T)

    def inside(points: Array) -> Array:
        return points[shapely.intersects_xy(bounds, *points.T)]

    bounds, nothing = frame.plot.buffer(0.01, join_style="mitre"), np.empty((0, 2))
    if track.series.kind == "scatter":
        cloud = inside(placed(list(track.data)))
        crowds = _crowds(cloud, frame.plot)
        return Trace(track, MultiLineString(), cloud[~shapely.intersects_xy(crowds, *cloud.T)], nothing, crowds, cloud)
    lines, lone = [], []
    for run in track.runs:
        points = placed(run)
        if np.ptp(points, axis=0).max() <= SHORTEST_LINE:
            lone.append(run[0])
        else:
            points = _envelope(points)
            lines.append(LineString(points[simplify(points, SMOOTHING)]))
    path = MultiLineString([piece for line in lines for piece in pieces(shapely.clip_by_rect(line, *bounds.bounds))])
    points, markers = inside(placed(lone)), inside(placed(sorted(track.markers.keys() - lone)))
    blots = _blots(path, frame.plot)
    return Trace(track, _outside(path, blots), points, markers, blots, points)


def _envelope(path: Array) -> Array:
    """Of vertices that follow one another within a column too thin to feel: the first, last, lowest and highest."""
    visit = np.cumsum(np.diff(path[:, 0] // COLUMN, prepend=np.nan) != 0)
    firsts = np.flatnonzero(np.diff(visit, prepend=0))
    ends, by_height = np.concatenate([firsts, np.append(firsts[1:], len(path)) - 1]), np.lexsort((path[:, 1], visit))
    return path[np.union1d(ends, by_height[ends])]


def around(path: Geometry, distance: float) -> Geometry:
    """The paper within this distance of a line."""
    return shapely.union_all(shapely.buffer(_lengths(path), distance, quad_segs=3))


def _lengths(path: Geometry) -> list[LineString]:
    """A line in short lengths. Whole, one that runs over itself takes time and memory by the square of its vertices."""
    paths = map(shapely.get_coordinates, pieces(path))
    return [LineString(one[start : start + LENGTH + 1]) for one in paths for start in range(0, len(one) - 1, LENGTH)]


def _outside(path: Geometry, blots: Geometry) -> Geometry:
    if shapely.is_empty(blots):
        return path
    left = shapely.difference(_lengths(path), blots)
    joined = shapely.line_merge(MultiLineString([piece for one in left for piece in pieces(one)]), directed=True)
    return MultiLineString([piece for piece in pieces(joined) if piece.length >= SHORTEST_PIECE])


def _blots(path: Geometry, plot: Polygon) -> Geometry:
    if not _is_jagged(path):
        return Polygon()
    ink = shapely.buffer(around(path, MERGING / 2), -MERGING / 2, quad_segs=2)
    cores = shapely.buffer(ink, -BLOT / 2, quad_segs=2)
    return shapely.intersection(shapely.buffer(cores, BLOT / 2), plot)


def _is_jagged(path: Geometry) -> bool:
    left, top, right, bottom = shapely.bounds(path)
    return bool(shapely.length(path) > JAGGED * np.hypot(right - left, bottom - top))


def _crowds(points: Array, plot: Polygon) -> Geometry:
    if len(thin(points, SPACING)) >= SPARSE * len(points):
        return Polygon()
    joined = shapely.buffer(discs(thin(points, 1.5), REACH), RIM - REACH)
    areas = [part for part in shapely.get_parts(joined) if shapely.contains_xy(part, *points.T).sum() >= CROWD]
    # Bays and holes too small for a fingertip are closed.
    smooth = shapely.buffer(shapely.buffer(shapely.union_all(areas), FINGERTIP), -FINGERTIP)
    return shapely.intersection(shapely.simplify(smooth, SMOOTHING), plot)


def discs(centres: Array, radius: float) -> Geometry:
    """Polygons that hold the whole of each disc."""
    return shapely.union_all(shapely.buffer(shapely.points(centres), radius * 1.02, quad_segs=4))


def thin(points: Array, spacing: float, taken: Array | None = None) -> Array:
    """As many as can stand `spacing` apart, and as far from those `taken`. The outermost go first, so the extent stays."""
    if not len(points):
        return points
    earlier = [] if taken is None else taken.tolist()
    outermost = points[np.argsort(-np.hypot(*(points - points.mean(axis=0)).T), kind="stable")].tolist()
    squares: dict[tuple[int, int], list[complex]] = {}
    kept = []
    for number, (x, y) in enumerate(earlier + outermost):
        column, row = int(x // spacing), int(y // spacing)
        near = (squares.get(square, ()) for square in product(range(column - 1, column + 2), range(row - 1, row + 2)))
        if number < len(earlier) or all(abs(other - complex(x, y)) >= spacing for others in near for other in others):
            squares.setdefault((column, row), []).append(complex(x, y))
            kept.append((x, y))
    return np.array(kept[len(earlier) :]).reshape(-1, 2)
