"""Finds the plot areas."""

import numpy as np
from scipy.ndimage import binary_dilation, maximum_filter1d
from scipy.signal import find_peaks

from ..filters import opened
from ..geometry import gap_between, inside, regions, window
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
    """The corners of each plot area that holds data, the largest first. An axis may cut one plot in two."""
    mask = opened(maps.plot > 0.5, 5)
    least = SMALLEST_PLOT * maps.plot.size / max(1, len(view.panels) / 2)
    plots = [extent_of(cells) for cells in sorted(regions(mask), key=len, reverse=True) if len(cells) > least]
    plots = [part if view.is_whole else without_spill(maps, part) for plot in plots for part in at_seams(maps, plot)]
    # What stands beside the figure may look like a plot too. It is another figure's, or none.
    plots = [plot for plot in plots if any(gap_between(plot, box) == 0 for box in view.panels)] or plots
    data = centres(np.maximum.reduce([maps.line, maps.marker, maps.bar]) > 0.15)
    return [plot for plot in plots if inside(data, plot).any()] or plots[:1]


def without_spill(maps: Maps, plot: Floats) -> Floats:
    """On a page the plot layer can spill over blank paper. It is drawn back to the outermost rule, tick or data."""
    cells = window(plot / STRIDE)
    data = (np.maximum(maps.marker, maps.bar) > 0.3) | (maps.line > np.maximum(maps.level, maps.upright) + 0.3)
    plot = plot.copy()
    for k, (rules, runs, ticks) in enumerate(
        ((maps.upright.T, maps.level.T, maps.x_tick.T), (maps.level, maps.upright, maps.y_tick))
    ):
        part = cells if k else cells[::-1]
        ruled = np.mean(maximum_filter1d(rules[part], 3, axis=0) > 0.3, axis=1) > 0.65
        inked = binary_dilation((data if k else data.T)[part].any(1), iterations=3)
        used = np.flatnonzero(ruled | inked | (runs[part].max(1) > 0.5) | (ticks[part[0]].max(1) > 0.6))
        if len(used) and np.ptp(used) > (1 - 2 * SPILL) * len(ruled):
            plot[:, k] = (part[0].start + used[[0, -1]] + (1, 0)) * STRIDE
    return plot


def at_seams(maps: Maps, plot: Floats) -> list[Floats]:
    """Panels that nearly touch, each with its frame, are parted where the plot layer dips between two rules."""
    cells = window(plot / STRIDE)
    for across, rules in enumerate((maps.upright, maps.level)):
        sure, ruled = (layer[cells].mean(across) for layer in (maps.plot, rules))
        for seam in find_peaks(-sure, prominence=SEAM_DIP, distance=20)[0]:
            framed = min(ruled[max(0, seam - 8) : seam].max(), ruled[seam + 1 : seam + 9].max()) > 0.35
            crossed = np.maximum(maps.line, maps.bar)[cells].max(across)[seam] > 0.4
            if framed and not crossed and 0.15 < seam / len(sure) < 0.85:
                first, second = plot.copy(), plot.copy()
                first[1, across], second[0, across] = plot[0, across] + (seam + np.array([-0.5, 1.5])) * STRIDE
                return at_seams(maps, first) + at_seams(maps, second)
    return [plot]
