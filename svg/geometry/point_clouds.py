"""The outliers and clusters among points, which are positions on the two axes. No words here."""

import math
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from touchplot.svg.geometry.polylines import HAIR, Array, Indices

# With fewer points there is no "rest" to stand apart from.
FEWEST_POINTS = 7
# Distances are measured on an even sample of at most this many, which keeps the work in step with the number of points.
SAMPLE = 400

# As a share of the axes: a narrower gap is not one that an eye would remark on.
LEAST_GAP = 0.12
# An outlier is this many times further from its neighbours than they are from theirs: less where it also strays from
# the cloud's trend or range, by so many robust standard deviations.
LONE, LONE_AND_ASTRAY, ASTRAY = 7.0, 1.8, 5.5
# More than this, or than one point in seven, are the cloud's fringe.
MOST_OUTLIERS = 5
# The median deviation of a normal distribution, in standard deviations.
NORMAL_MAD = 0.6745

# A cluster holds at least this many points, and this share of them all. Together they hold nearly all.
SMALLEST_CLUSTER, LEAST_SHARE, COVERED = 4, 0.1, 0.85
# Clusters are apart by this many times the usual distance to a point's nearer neighbours.
CLUSTER_GAP = 2.6
# A point's nearer neighbours are one in so many of all the points, and at least two.
NEAR_ONE_IN = 40
# As a share of the axes: a group that is thinner is a row or a column.
THINNEST = 0.008
# Their centres are apart by this many times the sum of their radii. The halves of an even line come to 1.7.
SEPARATION = 2.6
# A gap that chance would leave more often than this parts no clusters.
BY_CHANCE = 0.03


def outliers(points: Array) -> list[int]:
    if len(points) < FEWEST_POINTS:
        return []
    # Whatever shares so small a cell with two others has no gap around it.
    cells = points // (LEAST_GAP / math.sqrt(2))
    _, cell, counts = np.unique(cells[:, 0] + 1j * cells[:, 1], return_inverse=True, return_counts=True)
    loneliness = {}
    for index in np.flatnonzero(counts[cell] <= 2).tolist():
        # The second nearest decides, so that two outliers side by side do not hide each other.
        neighbours, gap = _nearest(points, index)
        if gap >= LEAST_GAP:
            loneliness[index] = gap / max(_spacing(points, neighbours), HAIR)
    if not loneliness:
        return []
    astray = _deviations(points) > max(ASTRAY, math.sqrt(2 * math.log(len(points))) + 1)
    found = [index for index, ratio in loneliness.items() if ratio > (LONE_AND_ASTRAY if astray[index] else LONE)]
    return found if len(found) <= min(MOST_OUTLIERS, len(points) // FEWEST_POINTS + 1) else []


def _nearest(points: Array, index: int) -> tuple[Indices, float]:
    """The few points nearest to this one, and the distance to the second."""
    distances = np.hypot(*(points - points[index]).T)
    distances[index] = np.inf
    few = np.argpartition(distances, range(4))[:4]
    return few, float(distances[few[1]])


def _spacing(points: Array, indices: Indices) -> float:
    return float(np.median([_nearest(points, index)[1] for index in indices.tolist()]))


def _deviations(points: Array) -> Array:
    """How far each point lies from the cloud's line or along it, by medians, which the outliers cannot sway."""
    xs, ys = points.T
    some = _sample(points)
    runs, rises = (some[:, None] - some).reshape(-1, 2).T
    slope = np.median(rises[runs > HAIR] / runs[runs > HAIR]) if (runs > HAIR).any() else 0
    offsets = abs(np.array([values - np.median(values) for values in (xs, ys - slope * xs)]))
    spreads = np.maximum(np.median(offsets, axis=1, keepdims=True) / NORMAL_MAD, LEAST_GAP / ASTRAY)
    return np.asarray((offsets / spreads).max(axis=0))


def _sample(points: Array) -> Array:
    return points[:: math.ceil(len(points) / SAMPLE)]


def _distances(a: Array, b: Array) -> Array:
    return np.asarray(np.sqrt((a[:, :1] - b[:, 0]) ** 2 + (a[:, 1:] - b[:, 1]) ** 2))


def clusters(points: Array) -> list[Indices]:
    """The members of each group, from left to right, where the points fall into groups with clear space between."""
    if len(points) < 2 * SMALLEST_CLUSTER:
        return []
    some = _sample(points)
    distances = _distances(some, some)
    # Only points in the thick of a group link it, so that a few strays make no bridge.
    rank = max(2, len(some) // NEAR_ONE_IN)
    crowding = np.partition(distances, rank, axis=1)[:, rank]
    reach = max(LEAST_GAP, CLUSTER_GAP * float(np.median(crowding)))
    core = crowding <= CLUSTER_GAP * np.median(crowding)
    labels = _components(distances[core][:, core] <= reach)
    if not labels.any():
        return []
    to_core = (_distances(points[start : start + SAMPLE], some[core]) for start in range(0, len(points), SAMPLE))
    label = np.concatenate([np.where(gaps.min(axis=1) <= reach, labels[gaps.argmin(axis=1)], -1) for gaps in to_core])
    groups = [np.flatnonzero(label == one) for one in np.unique(labels)]
    groups = [group for group in groups if len(group) >= max(SMALLEST_CLUSTER, LEAST_SHARE * len(points))]
    # Points in rows or columns show only that an axis has few values.
    ruled = any(np.ptp(points[group], axis=0).min() < THINNEST for group in groups)
    if len(groups) < 2 or ruled or sum(map(len, groups)) < COVERED * len(points):
        return []
    strays = np.delete(points, np.concatenate(groups), axis=0)
    if not all(_apart(points[a], points[b], strays) for a, b in combinations(groups, 2)):
        return []
    return sorted(groups, key=lambda group: points[group, 0].mean())


def _apart(a: Array, b: Array, strays: Array) -> bool:
    """Whether two groups are further apart than their sizes, or chance, would explain."""
    between = b.mean(axis=0) - a.mean(axis=0)
    if math.hypot(*between) < SEPARATION * sum(math.sqrt(group.var(axis=0).sum()) for group in (a, b)):
        return False
    along = np.sort(np.concatenate([a, b, strays]) @ between)
    gaps = np.diff(along[((a @ between).max() <= along) & (along <= (b @ between).min())])
    gap, count = gaps.max(initial=0) / np.ptp(along), len(along)
    # How often so many points, strewn evenly along a line, leave so wide a share of it empty somewhere.
    return bool((count - 1) * (1 - gap) ** (count - 2) <= BY_CHANCE)


def _components(linked: NDArray[np.bool_]) -> Indices:
    """For each node, the lowest that it is joined to. SciPy has this, but takes longer to load than a chart to draw."""
    labels = np.arange(len(linked))
    while ((lowest := np.where(linked, labels, len(labels)).min(axis=1)) != labels).any():
        labels = lowest[lowest]
    return labels
