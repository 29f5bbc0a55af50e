"""Geometry of polylines, as arrays of shape (n, 2). A fractional index is a place between two vertices."""

from bisect import insort
from collections.abc import Sequence
from itertools import count

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

# As a share of an axis: what arithmetic leaves between two positions that are the same.
HAIR = 1e-9
# Fractional indices that differ only beyond this are one place.
INDEX_DECIMALS = 10
# A zigzag sheds one vertex a round. After so many rounds each stretch is halved as well, which bounds the work.
PATIENT_ROUNDS = 32


def simplify(path: Array, tolerance: float) -> list[int]:
    """The vertices to keep so that no other strays further: Douglas-Peucker, on all stretches at once."""
    kept = np.array([0, len(path) - 1])
    for rounds in count():
        strays = _strays(path, kept)
        worst = np.repeat(np.maximum.reduceat(strays, kept[:-1]), np.diff(kept))
        furthest = np.flatnonzero((strays == worst) & (strays > tolerance))
        if not len(furthest):
            break
        ends, firsts = np.unique(np.searchsorted(kept, furthest), return_index=True)
        middles = [(kept[ends - 1] + kept[ends]) // 2] if rounds >= PATIENT_ROUNDS else []
        kept = np.unique(np.concatenate([kept, furthest[firsts], *middles]))
    return list(kept.tolist())


def outline(path: Array, most: int) -> tuple[list[int], float]:
    """The `most` vertices that matter most to its shape, and how far the others then stray."""
    kept = [0, len(path) - 1]
    while (strays := _strays(path, np.array(kept))).any() and len(kept) < most:
        insort(kept, int(strays.argmax()))
    return kept, float(strays.max())


def _strays(path: Array, kept: Indices) -> Array:
    """From each vertex but the last to the chord between the kept ones around it."""
    corners, counts = path[kept], np.diff(kept)
    chords = np.repeat(np.diff(corners, axis=0), counts, axis=0)
    return nearest_on(chords, path[:-1] - np.repeat(corners[:-1], counts, axis=0))[1]


def nearest_on(chords: Array, points: Array) -> tuple[Array, Array]:
    """For chords from the origin and a point for each: how far along it the point's nearest place is, and the gap."""
    (dx, dy), (x, y) = chords.T, points.T
    shares = ((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, np.finfo(float).tiny)).clip(0, 1)
    return shares, np.sqrt((x - shares * dx) ** 2 + (y - shares * dy) ** 2)


def crossings(values: Array, levels: Sequence[float]) -> Array:
    """The fractional indices at which the values pass through any of the levels."""
    ordered, before, after = np.sort(levels), values[:-1], values[1:]
    first = np.searchsorted(ordered, np.minimum(before, after), "right")
    index, level = expand(first, np.searchsorted(ordered, np.maximum(before, after), "left"))
    return np.asarray(index + (ordered[level] - before[index]) / (after[index] - before[index]))


def expand(starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
    """Every pair (i, j) with `starts[i] <= j < ends[i]`."""
    counts = np.maximum(ends - starts, 0)
    rows = np.repeat(np.arange(len(starts)), counts)
    return rows, np.arange(counts.sum()) + (starts - np.cumsum(counts) + counts)[rows]


def joined(*indices: ArrayLike) -> Array:
    """In order, and each once, though arithmetic has left two a hair apart."""
    return np.unique(np.round(np.concatenate([np.asarray(some, dtype=float) for some in indices]), INDEX_DECIMALS))


def sample(path: Array, indices: Array) -> Array:
    return np.column_stack([np.interp(indices, np.arange(len(path)), column) for column in path.T])


def distances_along(path: Array) -> Array:
    return np.concatenate([[0.0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))])


def evenly_along(path: Array, step: float) -> Array:
    along = distances_along(path)
    return np.column_stack([np.interp(np.arange(0, along[-1], step), along, column) for column in path.T])


def fill(distances: Array, spacing: float) -> Array:
    """The distances to add between these rising ones, so that none is further than `spacing` from the next."""
    gaps = np.diff(distances)
    steps = np.ceil(gaps / spacing).astype(int)
    gap, step = expand(np.ones_like(steps), steps)
    return np.asarray(distances[gap] + step * (gaps[gap] / steps[gap]))


def nearest(ordered: Array, values: Array) -> Indices:
    """For each value, the index of the nearest among these rising ones."""
    return np.searchsorted(ordered[:-1] / 2 + ordered[1:] / 2, values)
