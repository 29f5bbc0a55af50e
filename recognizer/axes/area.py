"""Finds the plot areas."""

import cv2
import numpy as np
from scipy.ndimage import maximum_filter1d
from scipy.signal import find_peaks

from ..geometry import gap_between, inside, regions
from ..maps import STRIDE, Floats, Maps, centres
from ..view import View

SMALLEST_PLOT = 0.02  # of the picture's area
# The share of a plot that may be spill on one side, and the drop in probability between two panels.
SPILL, SEAM_DIP = 0.2, 0.1


def extent_of(cells: Floats) -> Floats:
    """Rows and columns that the region barely enters are spill, such as onto a legend."""
    ends = []
    for k in (0, 1):
        at, counts = np.unique(cells[:, k], return_counts=True)
        ends.append(at[counts > 0.3 * counts.max()][[0, -1]] + np.array([-STRIDE, STRIDE]) / 2)
    return np.array(ends).T


def find_plots(maps: Maps, view: View) -> list[Floats]:
    """The corners of each plot area, the largest first. An axis may cut one plot in two."""
    mask = cv2.morphologyEx((maps.plot > 0.5).astype(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    least = SMALLEST_PLOT * maps.plot.size / max(1, len(view.panels) / 2)
    plots = [extent_of(cells) for cells in sorted(regions(mask > 0), key=len, reverse=True) if len(cells) > least]
    plots = [within_frame(maps, part) if view.is_photo else part for plot in plots for part in at_seams(maps, plot)]
    # What stands beside the figure may look like a plot too. It is another figure's, or none.
    return [plot for plot in plots if any(gap_between(plot, box) == 0 for box in view.panels)] or plots


def within_frame(maps: Maps, plot: Floats) -> Floats:
    """In a photo the plot layer can spill over blank paper. It is drawn back to a rule that has no data beyond it."""
    (left, top), (right, bottom) = cells = np.maximum(plot // STRIDE, 0).astype(int)
    data = (np.maximum(maps.marker, maps.bar) > 0.3) | (maps.line > np.maximum.reduce([maps.level, maps.upright]) + 0.3)
    plot = plot.copy()
    for across, rules in enumerate((maps.upright.T, maps.level)):
        window = (slice(top, bottom), slice(left, right))[:: 2 * across - 1]
        ruled = np.flatnonzero(np.mean(maximum_filter1d(rules[window], 3, axis=0) > 0.3, axis=1) > 0.65)
        counts = (data if across else data.T)[window].sum(1)
        if len(ruled) and ruled[0] < SPILL * len(counts) and counts[: max(0, ruled[0] - 2)].sum() < 5:
            plot[0, across] = (cells[0, across] + ruled[0] + 1) * STRIDE
        if len(ruled) and ruled[-1] > (1 - SPILL) * len(counts) and counts[ruled[-1] + 3 :].sum() < 5:
            plot[1, across] = (cells[0, across] + ruled[-1]) * STRIDE
    return plot


def at_seams(maps: Maps, plot: Floats) -> list[Floats]:
    """Panels that nearly touch, each with its frame, are parted where the plot layer dips between two rules."""
    (left, top), (right, bottom) = np.maximum(plot // STRIDE, 0).astype(int)
    for across, rules in enumerate((maps.upright, maps.level)):
        sure, ruled = (layer[top:bottom, left:right].mean(across) for layer in (maps.plot, rules))
        for seam in find_peaks(-sure, prominence=SEAM_DIP, distance=20)[0]:
            framed = min(ruled[max(0, seam - 8) : seam].max(), ruled[seam + 1 : seam + 9].max()) > 0.35
            crossed = np.maximum(maps.line, maps.bar)[top:bottom, left:right].max(across)[seam] > 0.4
            if framed and not crossed and 0.15 < seam / len(sure) < 0.85:
                first, second = plot.copy(), plot.copy()
                first[1, across], second[0, across] = plot[0, across] + (seam + np.array([-0.5, 1.5])) * STRIDE
                return at_seams(maps, first) + at_seams(maps, second)
    return [plot]


def holding_data(maps: Maps, plots: list[Floats]) -> list[Floats]:
    data = centres(np.maximum.reduce([maps.line, maps.marker, maps.bar]) > 0.15)
    return [box for box in plots if inside(data, box).any()]
