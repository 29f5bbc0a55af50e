"""What a run of numbers does. No words here."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

# The normal distribution's two-sided 5% point: chance alone often gives a weaker correlation.
SIGNIFICANT = 1.96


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


def correlation(xs: Sequence[float], ys: Sequence[float]) -> float:
    """The weaker of Pearson's and Spearman's, so that one outlier makes no trend. Zero where chance would do."""
    if len(set(xs)) < 2 or len(set(ys)) < 2:
        return 0
    linear, ranked = (float(np.corrcoef(a, b)[0, 1]) for a, b in ((xs, ys), (_ranks(xs), _ranks(ys))))
    weaker = min(linear, ranked, key=abs)
    return weaker if linear * ranked > 0 and abs(weaker) * math.sqrt(len(xs) - 1) >= SIGNIFICANT else 0


def _ranks(values: Sequence[float]) -> NDArray[np.float64]:
    ordered = np.sort(values)
    return (np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")) / 2
