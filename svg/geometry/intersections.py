"""Where two paths cross, touch or run together. A row of NaN in a path is a gap. No words here."""

from typing import Literal, NamedTuple

import numpy as np

from touchplot.svg.geometry.polylines import Array, Indices, expand, sample

# In the paths' units, which are shares of the axes. Lines that cross at a shallow angle are in contact for less.
TOGETHER = 0.1
# Paths that have met have parted only once they are this many times the reach apart.
PARTED = 2.5


class Meeting(NamedTuple):
    kind: Literal["crosses", "meets", "joins", "leaves"]
    # The fractional index on each path.
    first: float
    second: float


def meetings(a: Array, b: Array, reach: float) -> list[Meeting]:
    """In order along `a`. Paths within `reach` cannot be told apart, so their wavering makes one meeting, not many."""
    if not (len(a) > 1 and len(b) > 1 and _boxes_overlap(a, b, reach)):
        return []
    cuts = _cuts(a, b)
    near_a, on_b, gaps_a = _project(a, b, reach)
    near_b, on_a, gaps_b = _project(b, a, reach)
    # A row for each contact: its index on a, its index on b, and the gap, which is negative at a cut.
    contacts = np.concatenate([cuts, np.column_stack([near_a, on_b, gaps_a]), np.column_stack([on_a, near_b, gaps_b])])
    if not len(contacts):
        return []
    contacts = contacts[np.argsort(contacts[:, 0])]
    tips = _tips(a), _tips(b)
    return [one for stretch in _stretches(contacts, a, b, PARTED * reach) for one in _classify(stretch, a, tips)]


def _boxes_overlap(a: Array, b: Array, reach: float) -> bool:
    (low_a, high_a), (low_b, high_b) = ((np.fmin.reduce(path), np.fmax.reduce(path)) for path in (a, b))
    return bool((low_a <= high_b + reach).all() and (low_b <= high_a + reach).all())


def _neighbours(lows: Array, highs: Array, path: Array) -> tuple[Indices, Indices]:
    """Pairs each range of x with the segments that may reach into it. Nearly linear, unless the path doubles back."""
    left, right = np.minimum(path[:-1, 0], path[1:, 0]), np.maximum(path[:-1, 0], path[1:, 0])
    order = np.argsort(left)[: np.isfinite(left).sum()]
    starts = np.searchsorted(np.maximum.accumulate(right[order]), lows, "left")
    rows, ranks = expand(starts, np.searchsorted(left[order], highs, "right"))
    return rows, order[ranks]


def _cuts(a: Array, b: Array) -> Array:
    i, j = _neighbours(np.minimum(a[:-1, 0], a[1:, 0]), np.maximum(a[:-1, 0], a[1:, 0]), b)
    sides_a = [_side(b[j], b[j + 1], a[end]) for end in (i, i + 1)]
    sides_b = [_side(a[i], a[i + 1], b[end]) for end in (j, j + 1)]
    # A vertex on the other path counts as lying to one side of it, so that passing through one is a single cut.
    cut = ((sides_a[0] > 0) != (sides_a[1] > 0)) & ((sides_b[0] < 0) != (sides_b[1] < 0))
    shares = [before[cut] / (before[cut] - after[cut]) for before, after in (sides_a, sides_b)]
    return np.column_stack([i[cut] + shares[0], j[cut] + shares[1], np.full(cut.sum(), -1)])


def _side(start: Array, end: Array, point: Array) -> Array:
    (dx, dy), (x, y) = (end - start).T, (point - start).T
    return np.asarray(dx * y - dy * x)


def _project(points: Array, path: Array, reach: float) -> tuple[Indices, Array, Array]:
    """The points within reach of the path, with their nearest place on it and their distance."""
    i, j = _neighbours(points[:, 0] - reach, points[:, 0] + reach, path)
    chords, offsets = path[j + 1] - path[j], points[i] - path[j]
    shares = np.clip((offsets * chords).sum(axis=1) / np.maximum((chords**2).sum(axis=1), 1e-30), 0, 1)
    gaps = np.hypot(*(offsets - shares[:, None] * chords).T)
    close = np.flatnonzero(gaps <= reach)
    close = close[np.argsort(gaps[close])]
    nearest = close[np.unique(i[close], return_index=True)[1]]
    return i[nearest], j[nearest] + shares[nearest], gaps[nearest]


def _stretches(contacts: Array, a: Array, b: Array, reach: float) -> list[Array]:
    """Splits the contacts wherever the paths are out of reach between two of them."""
    together = np.zeros(len(contacts) - 1, dtype=bool)
    together[_project(sample(a, (contacts[:-1, 0] + contacts[1:, 0]) / 2), b, reach)[0]] = True
    for column, (path, other) in enumerate([(a, b), (b, a)]):
        far = np.setdiff1d(np.arange(len(path)), _project(path, other, reach)[0])
        together &= np.diff(np.searchsorted(far, contacts[:, column])) == 0
    return np.split(contacts, np.flatnonzero(~together) + 1)


def _tips(path: Array) -> set[int]:
    """The indices at which the path starts or stops."""
    drawn = np.pad(np.isfinite(path[:, 0]), 1)
    return set(np.flatnonzero(drawn[1:-1] & ~(drawn[:-2] & drawn[2:])).tolist())


def _classify(stretch: Array, a: Array, tips: tuple[set[int], set[int]]) -> list[Meeting]:
    rows = stretch.tolist()
    ends = sample(a, stretch[[0, -1], 0]) if len(rows) > 1 else None
    if ends is not None and np.hypot(*(ends[1] - ends[0])) > TOGETHER:
        return [Meeting("joins", *rows[0][:2]), Meeting("leaves", *rows[-1][:2])]
    at_tips = [row for row in rows if row[0] in tips[0] or row[1] in tips[1]]
    cuts = [row for row in rows if row[2] < 0]
    first, second, _ = at_tips[0] if at_tips else cuts[len(cuts) // 2] if cuts else min(rows, key=lambda row: row[2])
    if len(cuts) == 2 and not at_tips:
        # A curve that grazes a line dips just through it, on both sides of where it touches.
        first, second, _ = min(rows, key=lambda row: abs(2 * row[0] - cuts[0][0] - cuts[1][0]))
    return [Meeting("crosses" if len(cuts) % 2 and not at_tips else "meets", first, second)]
