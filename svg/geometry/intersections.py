"""Where two paths cross, touch or run together. A row of NaN in a path is a gap. No words here."""

import math
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from touchplot.svg.geometry.polylines import Array, Indices, expand, nearest_on, sample

# In the paths' units, which are shares of the axes. Lines that cross at a shallow angle are in contact for less.
TOGETHER = 0.1
# Paths that have met have parted only once they are this many times the reach apart.
PARTED = 2.5
# The gap that is noted for a contact at which the paths cut each other.
CUT = -1


class Meeting(NamedTuple):
    kind: Literal["crosses", "meets", "joins", "leaves"]
    # The fractional index on each path.
    first: float
    second: float


class Contact(NamedTuple):
    first: float
    second: float
    gap: float


class Path:
    """Its segments are sorted by x, so that those near a place are found without trying them all."""

    def __init__(self, points: Array) -> None:
        self.points = points
        self.lefts, self.rights = np.minimum(points[:-1, 0], points[1:, 0]), np.maximum(points[:-1, 0], points[1:, 0])
        self.box = np.fmin.reduce(points, initial=np.inf), np.fmax.reduce(points, initial=-np.inf)
        drawn = np.concatenate([[False], np.isfinite(points[:, 0]), [False]])
        # The indices at which it starts or stops.
        self.tips = set(np.flatnonzero(drawn[1:-1] & ~(drawn[:-2] & drawn[2:])).tolist())
        self._order = np.argsort(self.lefts)[: np.isfinite(self.lefts).sum()]
        self._starts, self._reaches = self.lefts[self._order], np.maximum.accumulate(self.rights[self._order])

    def _ranks(self, lows: Array, highs: Array) -> tuple[Indices, Indices]:
        return self._reaches.searchsorted(lows, "left"), self._starts.searchsorted(highs, "right")

    def segments_within(self, lows: Array, highs: Array) -> tuple[Indices, Indices]:
        """Pairs each range of x with the segments that may reach into it."""
        rows, ranks = expand(*self._ranks(lows, highs))
        return rows, self._order[ranks]

    def tangle(self) -> int:
        """About how many pairs of its segments share some x without being neighbours: the work of comparing it."""
        starts, ends = self._ranks(self.lefts, self.rights)
        return int(np.maximum(ends - starts - 3, 0).sum())

    def project(self, points: Array, reach: float) -> Array:
        """A row for each point within reach: its index, the index of its nearest place here, and their distance."""
        i, j = self.segments_within(points[:, 0] - reach, points[:, 0] + reach)
        starts = self.points.take(j, axis=0)
        shares, gaps = nearest_on(self.points.take(j + 1, axis=0) - starts, points.take(i, axis=0) - starts)
        close = np.flatnonzero(gaps <= reach)
        if not len(close):
            return np.empty((0, 3))
        close = close[np.argsort(gaps[close])]
        nearest = close[np.unique(i[close], return_index=True)[1]]
        return np.column_stack([i[nearest], j[nearest] + shares[nearest], gaps[nearest]])


def meetings(a: Path, b: Path, reach: float) -> list[Meeting]:
    """In order along `a`. Paths within `reach` cannot be told apart, so their wavering makes one meeting, not many."""
    if (a.box[0] > b.box[1] + reach).any() or (b.box[0] > a.box[1] + reach).any():
        return []
    near_a, near_b = b.project(a.points, PARTED * reach), a.project(b.points, PARTED * reach)
    contacts = np.concatenate([_cuts(a, b), near_a, near_b[:, [1, 0, 2]]])
    contacts = contacts[contacts[:, 2] <= reach]
    if not len(contacts):
        return []
    contacts = contacts[np.argsort(contacts[:, 0])]

    # Two contacts in a row are one meeting if the place halfway, and every vertex between them, is near the other path.
    halfway = sample(a.points, (contacts[:-1, 0] + contacts[1:, 0]) / 2)
    together = np.zeros(len(halfway), dtype=bool)
    together[b.project(halfway, PARTED * reach)[:, 0].astype(int)] = True
    for indices, near in ((contacts[:, 0], near_a), (contacts[:, 1], near_b)):
        together &= np.diff(np.ceil(indices) - near[:, 0].searchsorted(indices)) == 0

    rows, places = list(map(Contact._make, contacts.tolist())), sample(a.points, contacts[:, 0]).tolist()
    found = []
    for start, end in pairwise([0, *(np.flatnonzero(~together) + 1).tolist(), len(rows)]):
        if math.dist(places[start], places[end - 1]) > TOGETHER:
            found += [Meeting("joins", *rows[start][:2]), Meeting("leaves", *rows[end - 1][:2])]
        else:
            found.append(_brief_meeting(rows[start:end], a, b))
    return found


def _cuts(a: Path, b: Path) -> Array:
    i, j = b.segments_within(a.lefts, a.rights)
    ends_a, ends_b = ([path.points.take(at + end, axis=0) for end in (0, 1)] for path, at in ((a, i), (b, j)))
    sides_a = [_side(ends_b[0], ends_b[1], end) for end in ends_a]
    sides_b = [_side(ends_a[0], ends_a[1], end) for end in ends_b]
    # A vertex on the other path counts as lying to one side of it, so that passing through one is a single cut.
    cut = ((sides_a[0] > 0) != (sides_a[1] > 0)) & ((sides_b[0] < 0) != (sides_b[1] < 0))
    shares = [before[cut] / (before[cut] - after[cut]) for before, after in (sides_a, sides_b)]
    return np.column_stack([i[cut] + shares[0], j[cut] + shares[1], np.full(cut.sum(), CUT)])


def _side(start: Array, end: Array, point: Array) -> Array:
    (dx, dy), (x, y) = (end - start).T, (point - start).T
    return np.asarray(dx * y - dy * x)


def _brief_meeting(contacts: list[Contact], a: Path, b: Path) -> Meeting:
    cuts = [one for one in contacts if one.gap == CUT]
    if at_tips := [one for one in contacts if one.first in a.tips or one.second in b.tips]:
        return Meeting("meets", *at_tips[0][:2])
    if len(cuts) == 2:
        # A curve that grazes a line dips just through it, on both sides of where it touches.
        where = min(contacts, key=lambda one: abs(2 * one.first - cuts[0].first - cuts[1].first))
    else:
        where = cuts[len(cuts) // 2] if cuts else min(contacts, key=lambda one: one.gap)
    return Meeting("crosses" if len(cuts) % 2 else "meets", where.first, where.second)
