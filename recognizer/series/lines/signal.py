"""Reads a spectrum or another spiky signal. Its peaks are too thin and close to trace, but it has one value in each column."""

import numpy as np
from scipy.ndimage import median_filter
from scipy.signal import find_peaks

from ...maps import STRIDE, Floats, Maps
from ..found import SAME_STYLE, Found

INKED = 0.2  # probability in the line map
# The share of columns in which the ink must be one unbroken run.
SINGLE = 0.8
FEWEST_SPIKES = 4
# Cells: that a thin line's ridge is wide, that a gap in a run may span, and a spike's least height and greatest width.
RIDGE, GAP, TALL, WIDEST_SPIKE = 3, 4, 8, 6
BASELINE_CELLS = 41


def as_one_signal(maps: Maps, line: Floats, lines: list[Found]) -> Found | None:
    """The one line that several traces of one style are parts of, if their ink is that of a single spiky signal."""
    longest = max(lines, key=lambda one: np.ptp(one.ink[:, 0]))
    if any(np.linalg.norm(one.embedding - longest.embedding) > 2.5 * SAME_STYLE for one in lines):
        return None
    if np.sum(maps.marker > 0.5) > 8 * FEWEST_SPIKES:  # the spikes are error bars
        return None
    inked = line > INKED
    columns = np.flatnonzero(inked.any(0))
    inked = inked[:, columns]
    top, bottom = inked.argmax(0), len(inked) - 1 - inked[::-1].argmax(0)
    single = bottom + 1 - top - inked.sum(0) <= GAP + 0.2 * (bottom - top)
    middle = (top + bottom) / 2
    usual = median_filter(middle, BASELINE_CELLS, mode="nearest")
    upwards = np.sum(usual - top) > np.sum(bottom - usual)
    spikes = find_peaks(-top if upwards else bottom, prominence=TALL, width=(None, WIDEST_SPIKE))[0]
    if single.mean() < SINGLE or len(spikes) < FEWEST_SPIKES:
        return None
    rows = np.where(bottom - top > 2 * RIDGE, top + RIDGE / 2 if upwards else bottom - RIDGE / 2, middle)
    path = (np.column_stack([columns, rows])[single] + 0.5) * STRIDE
    return Found("line", longest.embedding, np.vstack([one.ink for one in lines]), [path])
