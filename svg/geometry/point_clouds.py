"""The outliers and clusters among points, which are positions on the two axes. No words here."""

import math
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from touchplot.svg.geometry.polylines import Array, Indices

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
NORMAL_MAD = 0.6745

# A cluster holds at least this many points, and this share of them all. Together they hold nearly all.
SMALLEST_CLUSTER, LEAST_SHARE, COVERED = 4, 0.1, 0.85
# Clusters are apart by this many times the usual distance to a point's nearer neighbours.
CLUSTER_GAP = 2.6
# Their centres are apart by this many times the sum of their radii. The halves of an even line come to 1.7.
SEPARATION = 2.6


def outliers(points: Array) -> list[int]:
    if len(points) < FEWEST_POINTS:
        return []
    astray = _deviations(points) > max(ASTRAY, math.sqrt(2 * math.log(len(points))) + 1)
    # Whatever shares so small a cell with two others has no gap around it.
    _, cell, counts = np.unique(points // (LEAST_GAP / math.sqrt(2)), axis=0, return_inverse=True, return_counts=True)
    found = []
    for index in np.flatnonzero(counts[cell] <= 2).tolist():
        # The second nearest decides, so that two outliers side by side do not hide each other.
        neighbours, gap = _nearest(points, index, 2)
        if gap >= LEAST_GAP and gap > (LONE_AND_ASTRAY if astray[index] else LONE) * _spacing(points, neighbours):
            found.append(index)
    return found if len(found) <= min(MOST_OUTLIERS, len(points) // FEWEST_POINTS + 1) else []


def _nearest(points: Array, index: int, rank: int) -> tuple[Indices, float]:
    """The few points nearest to this one, and the distance to the one of that rank."""
    distances = np.hypot(*(points - points[index]).T)
    distances[index] = np.inf
    few = np.argpartition(distances, range(4))[:4]
    return few, float(distances[few[rank - 1]])


def _spacing(points: Array, indices: Indices) -> float:
    return float(np.median([_nearest(points, index, 2)[1] for index in indices.tolist()]))


def _deviations(points: Array) -> Array:
    """How far each point lies from the cloud's line or along it, by medians, which the outliers cannot sway."""
    xs, ys = points.T
    some = _sample(points)
    runs, rises = (some[:, None] - some).reshape(-1, 2).T
    slope = np.median(rises[runs > 0] / runs[runs > 0]) if (runs > 1e-9).any() else 0
    offsets = abs(np.array([values - np.median(values) for values in (xs, ys - slope * xs)]))
    spreads = np.maximum(np.median(offsets, axis=1, keepdims=True) / NORMAL_MAD, LEAST_GAP / ASTRAY)
    return np.asarray((offsets / spreads).max(axis=0))


def _sample(points: Array) -> Array:
    return points[:: math.ceil(len(points) / SAMPLE)]


def _distances(a: Array, b: Array) -> Array:
    return np.asarray(np.hypot(a[:, :1] - b[:, 0], a[:, 1:] - b[:, 1]))


def clusters(points: Array) -> list[Indices]:
    """The members of each group, from left to right, where the points fall into groups with clear space between."""
    if len(points) < 2 * SMALLEST_CLUSTER:
        return []
    some = _sample(points)
    distances = _distances(some, some)
    # Only points in the thick of a group link it, so that a few strays make no bridge.
    crowding = np.sort(distances, axis=1)[:, max(2, len(some) // 40)]
    reach = max(LEAST_GAP, CLUSTER_GAP * float(np.median(crowding)))
    core = crowding <= CLUSTER_GAP * np.median(crowding)
    labels = _components(distances[core][:, core] <= reach)
    to_core = _distances(points, some[core])
    label = np.where(to_core.min(axis=1) <= reach, labels[to_core.argmin(axis=1)], -1)
    groups = [np.flatnonzero(label == one) for one in np.unique(labels)]
    groups = [group for group in groups if len(group) >= max(SMALLEST_CLUSTER, LEAST_SHARE * len(points))]
    # Points in rows or columns show only that an axis has few values.
    ruled = any(np.ptp(points[group], axis=0).min() < LEAST_GAP / 15 for group in groups)
    if len(groups) < 2 or ruled or sum(map(len, groups)) < COVERED * len(points):
        return []
    discs = [(points[group].mean(axis=0), math.sqrt(points[group].var(axis=0).sum())) for group in groups]
    if any(math.dist(a, b) < SEPARATION * (first + second) for (a, first), (b, second) in combinations(discs, 2)):
        return []
    return sorted(groups, key=lambda group: points[group, 0].mean())


def _components(linked: NDArray[np.bool_]) -> Indices:
    labels = np.arange(len(linked))
    while ((lowest := np.where(linked, labels, len(labels)).min(axis=1)) != labels).any():
        labels = lowest[lowest]
    return labels
