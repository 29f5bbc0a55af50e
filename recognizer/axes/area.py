"""Finds the plot areas."""

import cv2
import numpy as np

from ..geometry import gap_between, groups, inside, overhang, regions
from ..maps import STRIDE, Floats, Maps, centres

SMALLEST_PLOT = 0.02  # of the picture's area


def extent_of(cells: Floats) -> Floats:
    """Rows and columns that the region barely enters are spill, such as onto a legend."""
    ends = []
    for k in (0, 1):
        at, counts = np.unique(cells[:, k], return_counts=True)
        ends.append(at[counts > 0.3 * counts.max()][[0, -1]] + np.array([-STRIDE, STRIDE]) / 2)
    return np.array(ends).T


def find_plots(maps: Maps, panels: list[Floats]) -> list[Floats]:
    """The corners of each plot area, the largest first. An axis may cut one plot in two.

    Panels that touch are parted halfway between the locator's `panels`.
    """
    mask = cv2.morphologyEx((maps.plot > 0.5).astype(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    found = []
    for cells in regions(mask > 0):
        own = [box for box in panels if inside(cells, box).sum() * STRIDE**2 > np.ptp(box, axis=0).prod() / 2]
        nearest = np.argmin([overhang(cells, box).max(1) for box in own], axis=0) if own else np.zeros(len(cells), int)
        found += [cells[group] for group in groups(nearest)]
    least = SMALLEST_PLOT * maps.plot.size / max(1, len(panels) / 2)
    plots = [extent_of(cells) for cells in sorted(found, key=len, reverse=True) if len(cells) > least]
    # What stands beside the figure may look like a plot too. It is another figure's, or none.
    return [plot for plot in plots if any(gap_between(plot, box) == 0 for box in panels)] or plots


def holding_data(maps: Maps, plots: list[Floats]) -> list[Floats]:
    data = centres(np.maximum.reduce([maps.line, maps.marker, maps.bar]) > 0.15)
    return [box for box in plots if inside(data, box).any()]
