"""Turns series in pixels into series in the axes' units."""

from itertools import pairwise

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial import KDTree

from ..axes.ruler import Ruler
from ..chart import Series, Style, Value
from ..geometry import distances, is_near, resample
from ..maps import Floats, Mask
from ..series.found import Found
from ..view import View

# Pixels by which a reported path may leave the traced one.
PATH_TOLERANCE = 0.6
# Pixels. A path that stays this near the chord between two markers is that chord.
STRAIGHT = 2.5
# Pixels around a marker within which the marker, not the traced path, says where the line is.
MARKER_REACH = 6


def simplify(path: Floats) -> Floats:
    return np.asarray(cv2.approxPolyDP(path.astype(np.float32), PATH_TOLERANCE, False).reshape(-1, 2), float)


def vertices(path: Floats, markers: Floats, pixel: float) -> tuple[Floats, Mask]:
    """Few points that follow the path through its markers, and which of them are the markers. `pixel` is the view's."""
    dense = resample(path)
    dense[2:-2] = gaussian_filter1d(dense, 1.2, axis=0, mode="nearest")[2:-2]
    if not len(markers):
        points = simplify(dense)
        return points, np.zeros(len(points), bool)
    places = KDTree(dense).query(markers)[1]
    order = np.lexsort((markers[:, 0], places))
    parts: list[tuple[Floats, bool]] = []
    stops = [
        (-MARKER_REACH, None),
        *((places[i], markers[i : i + 1]) for i in order),
        (len(dense) + MARKER_REACH, None),
    ]
    for (start, first), (end, second) in pairwise(stops):
        between = dense[start + MARKER_REACH : max(0, end - MARKER_REACH)]
        if first is None or second is None:
            keep = len(between) > MARKER_REACH
        else:
            chord = np.vstack([first, second])
            keep = len(between) > 1 and not is_near(between, [chord], max(STRAIGHT, 1.5 * pixel)).all()
        parts += [(simplify(between), False)] if keep else []
        parts += [] if second is None else [(second, True)]
    return np.vstack([part for part, _ in parts]), np.concatenate([[marked] * len(part) for part, marked in parts])


def pixels_of(view: View, points: Floats) -> list[tuple[float, float]]:
    return [(x, y) for x, y in view.input_pixels(points).round(1).tolist()]


def measure_points(view: View, one: Found, style: Style, x: Ruler, y: Ruler) -> Series:
    """For a line or a scatter series."""
    points, marked, gaps = one.markers, np.ones(len(one.markers), bool), np.empty(0, int)
    if one.paths:
        nearest = np.argmin([distances(one.markers, [path]) for path in one.paths], axis=0)
        pieces = [vertices(path, one.markers[nearest == i], view.pixel) for i, path in enumerate(one.paths)]
        points, marked = (np.concatenate(part) for part in zip(*pieces, strict=True))
        gaps = np.cumsum([len(piece) for piece, _ in pieces[:-1]], dtype=int)
        points = np.insert(points, gaps, (points[gaps - 1] + points[gaps]) / 2, axis=0)
        marked = np.insert(marked, gaps, False)
        gaps = gaps + np.arange(len(gaps))
    exact, plain = x.values(points[:, 0], snap=True), x.values(points[:, 0])
    xs: list[Value] = [a if on_marker else b for a, b, on_marker in zip(exact, plain, marked, strict=True)]
    ys = [None if i in gaps else y.rounded(amount) for i, amount in enumerate(y.amounts(points[:, 1]))]
    return Series(
        name=one.name,
        kind=one.kind,
        style=style,
        points=list(zip(xs, ys, strict=True)),
        pixels=pixels_of(view, points),
        markers=np.flatnonzero(marked).tolist() if one.paths else [],
    )
