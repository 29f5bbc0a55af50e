"""Geometry of polylines, as arrays of shape (n, 2). A fractional index is a place between two vertices."""

import heapq
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

INDEX_DECIMALS = 10


def simplify(path: Array, tolerance: float, most: int | None = None) -> tuple[list[int], float]:
    """The vertices to keep, by Douglas-Peucker with the worst first, and how far the others then stray."""
    kept = [0, len(path) - 1]
    pending = [_furthest(path, *kept)]
    while -pending[0][0] > tolerance and (most is None or len(kept) < most):
        _, index, start, end = heapq.heappop(pending)
        kept.append(index)
        heapq.heappush(pending, _furthest(path, start, index))
        heapq.heappush(pending, _furthest(path, index, end))
    return sorted(kept), -pending[0][0]


def _furthest(path: Array, start: int, end: int) -> tuple[float, int, int, int]:
    """The vertex furthest from the chord, led by its distance negated for the heap."""
    if end - start < 2:
        return 0, start, start, end
    chord, offsets = path[end] - path[start], path[start + 1 : end] - path[start]
    shares = np.clip(offsets @ chord / (chord @ chord or 1), 0, 1)
    distances = np.hypot(*(offsets - shares[:, None] * chord).T)
    index = int(distances.argmax())
    return -float(distances[index]), start + 1 + index, start, end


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


def fill(distances: Array, spacing: float) -> Array:
    """The distances to add between these rising ones, so that none is further than `spacing` from the next."""
    steps = np.ceil(np.diff(distances) / spacing).astype(int)
    added = [np.linspace(distances[i], distances[i + 1], steps[i] + 1)[1:-1] for i in np.flatnonzero(steps > 1)]
    return np.concatenate([np.empty(0), *added])
