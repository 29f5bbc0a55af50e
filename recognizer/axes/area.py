"""Finds the plot areas, and how the picture is tilted."""

import cv2
import numpy as np

from ..geometry import inside, peaks, regions
from ..maps import STRIDE, Floats, Maps, centres

SMALLEST_PLOT = 0.02  # of the picture's area
# Radians. A smaller tilt moves no value by more than the ticks' own error.
LEAST_TILT = 0.005
# Radians by which the two axes' tilts may differ, through perspective.
TILT_AGREEMENT = 0.03


def extent_of(cells: Floats) -> Floats:
    """Rows and columns that the region barely enters are spill, such as onto a legend."""
    ends = []
    for k in (0, 1):
        at, counts = np.unique(cells[:, k], return_counts=True)
        ends.append(at[counts > 0.3 * counts.max()][[0, -1]] + np.array([-STRIDE, STRIDE]) / 2)
    return np.array(ends).T


def find_plots(maps: Maps) -> list[Floats]:
    """The corners of each plot area that holds any data, the largest first. An axis may cut one plot in two."""
    mask = cv2.morphologyEx((maps.plot > 0.5).astype(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    found = [cells for cells in regions(mask > 0) if len(cells) > SMALLEST_PLOT * maps.plot.size]
    data = centres(np.maximum.reduce([maps.line, maps.marker, maps.bar]) > 0.15)
    return [box for box in map(extent_of, sorted(found, key=len, reverse=True)) if inside(data, box).any()]


def measure_tilt(layers: dict[str, Floats]) -> Floats | None:
    """The matrix from a levelled view to this one, where both axes agree that the chart is tilted."""
    slopes = []
    for along, layer in enumerate((layers["x_tick"], layers["y_tick"])):
        marks = peaks(layer, 0.4)[0]
        steps = (marks[:, None] - marks).reshape(-1, 2)
        steps = steps[(steps[:, along] > 60) & (np.abs(steps[:, 1 - along]) < 0.18 * steps[:, along])]
        if len(steps) < 2:
            return None
        slopes.append(float(np.median(steps[:, 1 - along] / steps[:, along])))
    tilts = np.array([slopes[0], -slopes[1]])
    if np.abs(tilts).min() < LEAST_TILT / 2 or abs(tilts.mean()) < LEAST_TILT or np.ptp(tilts) > TILT_AGREEMENT:
        return None
    shear, middle = np.array([[1, slopes[1]], [slopes[0], 1]]), np.array(layers["plot"].shape[::-1]) * STRIDE / 2
    return np.vstack([np.column_stack([shear, middle - shear @ middle]), [0, 0, 1]])
