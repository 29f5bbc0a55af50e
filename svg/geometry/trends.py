"""What a run of numbers does. No words here."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from touchplot.svg.geometry.polylines import HAIR, Array, simplify

# The normal distribution's two-sided 5% point: chance alone often gives a weaker correlation.
SIGNIFICANT = 1.96
# As a share of the x axis: a shorter level stretch is no more than a pause in the pen.
SHORTEST_PLATEAU = 0.08
# A plateau has a corner: within this share of its length, the line leaves its level by so many tolerances.
# The flat top of a smooth curve does not.
CORNER_REACH, CORNER_TOLERANCES = 0.25, 3


def turning_points(values: Sequence[float], tolerance: float) -> list[int]:
    """The indices of the peaks and troughs that the values leave by more than `tolerance` on both sides."""
    turns = []
    direction = low = high = 0
    for index, value in enumerate(values):
        if value > values[high]:
            high = index
        if value < values[low]:
            low = index
        if direction >= 0 and values[high] - value > tolerance:
            turns += [high] if direction else []
            direction, low = -1, index
        elif direction <= 0 and value - values[low] > tolerance:
            turns += [low] if direction else []
            direction, high = 1, index
    return turns


def plateaus(path: Array, tolerance: float) -> list[tuple[int, int]]:
    """The first and last index of each level stretch, on a path that runs from left to right."""
    xs, ys = np.maximum.accumulate(path[:, 0]), path[:, 1]
    if xs[-1] - xs[0] < SHORTEST_PLATEAU:
        return []
    flats: list[tuple[int, int]] = []
    for start, end in pairwise(simplify(path, tolerance)):
        if flats and flats[-1][1] == start and abs(ys[end] - ys[flats[-1][0]]) <= tolerance:
            flats[-1] = flats[-1][0], end
        elif abs(ys[end] - ys[start]) <= tolerance:
            flats.append((start, end))

    def has_corner(start: int, end: int) -> bool:
        reach = CORNER_REACH * (xs[end] - xs[start])
        beyond = np.interp([xs[start] - reach, xs[end] + reach], xs, ys)
        return bool(abs(beyond - ys[[start, end]]).max() > CORNER_TOLERANCES * tolerance)

    return [(start, end) for start, end in flats if xs[end] - xs[start] >= SHORTEST_PLATEAU and has_corner(start, end)]


def correlation(xs: Array, ys: Array) -> float:
    """The weaker of Pearson's and Spearman's, so that one outlier makes no trend. Zero where chance would do."""
    if min(np.ptp(xs), np.ptp(ys)) < HAIR:
        return 0
    linear, ranked = (float(np.corrcoef(a, b)[0, 1]) for a, b in ((xs, ys), (_ranks(xs), _ranks(ys))))
    weaker = min(linear, ranked, key=abs)
    return weaker if linear * ranked > 0 and abs(weaker) * math.sqrt(len(xs) - 1) >= SIGNIFICANT else 0


def _ranks(values: Array) -> Array:
    ordered = np.sort(values)
    return (np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")) / 2
