"""Lines and points on a graph, reduced to what a finger can tell apart."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import shapely
from shapely import Geometry, LineString, MultiLineString, Polygon

from touchplot.svg.geometry.polylines import Array
from touchplot.svg.plot.series_track import Track
from touchplot.svg.tactile.frame import Frame
from touchplot.svg.tactile.looks import RADII, broken_by, pieces
from touchplot.svg.tactile.paper import CLEAR, DATA_WIDTH

# A smaller bend cannot be felt.
SMOOTHING = 0.25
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
        return shapely.buffer(shapely.simplify(self.path, 1), MERGING, quad_segs=2)

    @cached_property
    def near_points(self) -> Geometry:
        return discs(thin(self.points, SPACING), SPACING)

    @cached_property
    def jagged(self) -> bool:
        return self.track.series.kind == "line" and (_is_jagged(self.path) or not shapely.is_empty(self.crowds))

    @cached_property
    def places(self) -> Array:
        """Its points, and even steps along its path."""
        steps = [shapely.line_interpolate_point(piece, np.arange(0, piece.length, 2)) for piece in pieces(self.path)]
        return np.concatenate([self.cloud, *map(shapely.get_coordinates, steps)])

    def share_within(self, zones: list[Geometry]) -> float:
        shapely.prepare(zones)
        hidden = np.any([shapely.contains_xy(zone, *self.places.T) for zone in zones], axis=0)
        return float(hidden.mean()) if len(self.places) else 0


def trace(track: Track, frame: Frame) -> Trace:
    def placed(indices: list[int]) -> Array:
        data = [track.data[index] for index in indices]
        positions = np.array([(track.x.position(x), track.y.position(y)) for x, y in data]).reshape(-1, 2)
        return frame.place(track.y.key, *positions.T)

    def inside(points: Array) -> Array:
        return points[shapely.intersects_xy(bounds, *points.T)]

    bounds, nothing = frame.plot.buffer(0.01, join_style="mitre"), np.empty((0, 2))
    if track.series.kind == "scatter":
        cloud = inside(placed(list(track.data)))
        crowds = _crowds(cloud, frame.plot)
        return Trace(track, MultiLineString(), cloud[~shapely.intersects_xy(crowds, *cloud.T)], nothing, crowds, cloud)
    runs = [placed(run) for run in track.runs]
    lines = [
        LineString(run).simplify(SMOOTHING, preserve_topology=False) for run in runs if np.ptp(run, axis=0).max() > 1
    ]
    lone = inside(np.array([run[0] for run in runs if np.ptp(run, axis=0).max() <= 1]).reshape(-1, 2))
    path = MultiLineString([piece for line in lines for piece in pieces(shapely.clip_by_rect(line, *bounds.bounds))])
    markers = inside(placed(list(track.markers)))
    markers = (
        markers[[not (lone == marker).all(axis=1).any() for marker in markers]]
        if len(lone) and len(markers)
        else markers
    )
    blots = _blots(path, frame.plot)
    return Trace(track, broken_by(path, blots), lone, markers, blots, lone)


def _blots(path: Geometry, plot: Polygon) -> Geometry:
    if not _is_jagged(path):
        return Polygon()
    ink = shapely.buffer(shapely.buffer(path, MERGING / 2, quad_segs=2), -MERGING / 2, quad_segs=2)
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
