"""RANSAC for the straight line from pixels to values."""

from dataclasses import dataclass

import numpy as np

from ..maps import Floats, Ints

# What a tick counts for when it fits only after a repair, such as putting back a lost minus.
REPAIRED_VOTE = 0.55
# The votes by which a reversed axis must be better.
REVERSED = 0.8


@dataclass(frozen=True)
class Fit:
    """number = slope * place + offset. `chosen` is each tick's candidate that fits, or -1."""

    slope: float
    offset: float
    chosen: Ints
    votes: float


def ransac(places: Floats, candidates: Floats, tolerance: float, way: int) -> Fit | None:
    """`candidates` has a row per tick: its number as read, then repairs of it, with NaN for none.

    Axes have few ticks, so every pair is tried and the result does not depend on chance. `tolerance` is in pixels.
    `way` is the sign that the slope usually has.
    """
    first, second = np.triu_indices(len(places), 1)
    rise, run = candidates[second, 0] - candidates[first, 0], places[second] - places[first]
    usable = np.isfinite(rise) & (rise != 0) & (run != 0)
    if not usable.any():
        return None
    slopes = (rise[usable] / run[usable])[:, None, None]
    offsets = candidates[first[usable], 0, None, None] - slopes * places[first[usable], None, None]
    misses = np.abs((candidates - offsets) / slopes - places[:, None])
    worth = np.where(np.arange(candidates.shape[1]) == 0, 1.0, REPAIRED_VOTE)
    votes = np.where(misses < tolerance, worth - 0.05 * misses / tolerance, 0)
    totals = votes.max(2).sum(1) - REVERSED * (slopes.ravel() * way < 0)
    best = votes[totals.argmax()]
    chosen = np.where(best.max(1) > 0, best.argmax(1), -1)
    fitting = np.flatnonzero(chosen >= 0)
    numbers = candidates[fitting, chosen[fitting]]
    slope, offset = np.polyfit(places[fitting], numbers, 1)
    return Fit(float(slope), float(offset), chosen, float(totals.max()))
