"""Small measurements on maps, paths and boxes that several decoders need."""

from functools import lru_cache

import cv2
import numpy as np
from scipy.spatial import KDTree

from .filters import dilated
from .maps import STRIDE, Floats, Ints, Mask, centres, values_at

NEIGHBOURS = np.stack(np.meshgrid([-1, 0, 1], [-1, 0, 1]), -1).reshape(-1, 2) * STRIDE


def regions(mask: Mask, connectivity: int = 8) -> list[Floats]:
    """The cell positions of each connected region."""
    _, numbers = cv2.connectedComponents(mask.astype(np.uint8), connectivity=connectivity)
    at = centres(mask)
    return [at[group] for group in groups(numbers[mask].astype(int))]


def parts(mask: Mask, fewest: int) -> list[Mask]:
    """The connected regions of at least so many cells, the largest first."""
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8), connectivity=4)
    areas = stats[1:, cv2.CC_STAT_AREA]
    return [numbers == i + 1 for i in np.argsort(-areas) if areas[i] >= fewest]


def groups(keys: Ints) -> list[Ints]:
    """The indices that share each key, in the keys' order."""
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []


def refine(layer: Floats, at: Floats) -> Floats:
    """Each cell position moved to the top of its peak or ridge, to a fraction of a cell."""
    around = values_at(layer, at[:, None] + NEIGHBOURS)
    weights = np.maximum(around - 0.3 * around.max(1, keepdims=True), 0) + 1e-9
    return np.asarray(at + weights @ NEIGHBOURS / weights.sum(1, keepdims=True))


@lru_cache(4)
def tie_breaker(shape: tuple[int, int]) -> Floats:
    """In half precision neighbours can be exactly equal, and must not both be peaks."""
    rows, columns = ((np.arange(side) % 2 * 1e-6).astype(np.float32) for side in shape)
    return columns + 2 * rows[:, None]


def peaks(layer: Floats, least: float) -> tuple[Floats, Floats]:
    """The positions and heights of the layer's local maxima."""
    uneven = layer + tie_breaker(layer.shape)
    at = centres((uneven >= dilated(uneven, 3)) & (layer > least))
    # A peak between cells is higher than any of them; the sum of the best four does not care where it falls.
    best = np.sort(values_at(layer, at[:, None] + NEIGHBOURS), axis=1)[:, -4:]
    return refine(layer, at), np.minimum(1.0, best.mean(1) * 1.2)


def travelled(path: Floats) -> Floats:
    """The distance along the path to each of its points."""
    return np.concatenate([[0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))])


def resample(path: Floats, step: float = 1.0) -> Floats:
    """Evenly spaced points along the path, at most `step` apart, from end to end."""
    distance = travelled(path)
    at = np.linspace(0, distance[-1], int(distance[-1] / step) + 2)
    return np.column_stack([np.interp(at, distance, path[:, k]) for k in (0, 1)])


def distances(points: Floats, paths: list[Floats], limit: float = np.inf) -> Floats:
    """From each point to the nearest of the paths. Beyond the limit it is infinite."""
    if not paths:
        return np.full(len(points), np.inf)
    tree = KDTree(np.vstack([resample(path) for path in paths]), balanced_tree=False, compact_nodes=False)
    return np.asarray(tree.query(points, distance_upper_bound=limit)[0])


def is_near(points: Floats, paths: list[Floats], reach: float) -> Mask:
    """Whether each point is within reach of a path. That is much quicker to tell than how far off it is."""
    return distances(points, paths, reach) < reach


def bounds(points: Floats) -> Floats:
    """The top left and bottom right corners."""
    return np.array([points.min(0), points.max(0)])


def box_around(points: Floats) -> tuple[float, float, float, float]:
    """As a doubt gives it."""
    left, top, right, bottom = bounds(points).round(1).ravel().tolist()
    return left, top, right, bottom


def grown(box: Floats, margin: Floats | float) -> Floats:
    return np.array([box[0] - margin, box[1] + margin])


def window(box: Floats) -> tuple[slice, slice]:
    """The rows and columns of an array that a box covers."""
    (left, top), (right, bottom) = np.maximum(box, 0).astype(int)
    return slice(top, bottom), slice(left, right)


def cells_touched(box: Floats) -> tuple[slice, slice]:
    """The rows and columns of a map that hold any of a box."""
    return window(np.maximum(box, 0) // STRIDE + [[0], [1]])


def corners_of(box: Floats) -> Floats:
    """All four, clockwise from the top left."""
    return np.column_stack([box[[0, 1, 1, 0], 0], box[[0, 0, 1, 1], 1]])


def reading_order(boxes: list[Floats]) -> list[int]:
    """Row by row, each from the left. A row holds the boxes whose middles lie level with its highest."""
    order, left = [], sorted(range(len(boxes)), key=lambda i: boxes[i][0, 1])
    while left:
        row = [i for i in left if boxes[i][:, 1].mean() <= boxes[left[0]][1, 1]]
        order += sorted(row, key=lambda i: boxes[i][0, 0])
        left = [i for i in left if i not in row]
    return order


def inside(points: Floats, box: Floats, margin: Floats | float = 0.0) -> Mask:
    return np.asarray(((points >= box[0] - margin) & (points <= box[1] + margin)).all(-1))


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


def overhang(points: Floats, box: Floats) -> Floats:
    """How far each point lies outside the box, along x and along y."""
    return np.asarray(np.maximum(0, np.maximum(box[0] - points, points - box[1])))


def gap_between(first: Floats, second: Floats) -> float:
    """Between two boxes."""
    return float(np.hypot(*np.maximum(0, np.maximum(first[0] - second[1], second[0] - first[1]))))


def overlap(first: Floats, second: Floats) -> bool:
    """Whether two spans share most of the shorter."""
    return bool(min(first[1], second[1]) - max(first[0], second[0]) > min(np.ptp(first), np.ptp(second)) / 2)


def is_nearest(box: Floats, boxes: list[Floats]) -> bool:
    """Whether the first of the boxes is the nearest to the box."""
    return not np.argmin([gap_between(box, plot) for plot in boxes])
