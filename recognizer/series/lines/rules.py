"""Tells data from grid and frame. Seen close up, a level stretch of line is just like either.

The network is therefore unsure of all three. But rules are grey, run from edge to edge, and stand at ticks or edges.
"""

import cv2
import numpy as np
from scipy.ndimage import maximum_filter1d

from ...filters import dilated, grey_of, morphed, opened, row_percentiles, thin_ink, tint_of
from ...geometry import window
from ...maps import STRIDE, Floats, Maps, Mask, Picture

# Probabilities in the line map. Faint ink counts where it is joined to sure ink.
SURE, FAINT = 0.33, 0.1
# The shares of the picture's width and height that a faint line must span to count alone.
SWEEP = (0.4, 0.25)
# Cells from a tick or an edge within which its rule lies.
TICK_SLACK, EDGE_SLACK = 2, 5
# Levels, of 255, between a pixel's channels, above which it is coloured.
TINTED = 28
# A level stretch is this many pixels long and grey levels dark, at least. Its probability is raised by this factor.
STRETCH, DARK, BOOST = 31, 70, 2.5
MOST_COLORED = 3


def rule_levels(line: Floats, tints: Picture, ends: Floats, ticks: Floats, edges: Floats) -> Floats:
    """For each row of the map, the response that a rule along it accounts for. `ends` bounds the columns."""
    left, right = np.clip(ends // STRIDE, 0, line.shape[1] - 1).astype(int)
    usual = row_percentiles(dilated(line[:, left : right + 1], (3, 1)), 30)
    tint = row_percentiles(tints[:, left * STRIDE : right * STRIDE + 1 : 8].astype(np.float32), 50)
    tint = maximum_filter1d(tint - np.median(tint), 5)[::STRIDE][: len(line)]
    rows = np.arange(len(line))
    at_ticks, at_edges = (np.abs(rows[:, None] + 0.5 - places / STRIDE) for places in (ticks, edges))
    # A line of data may lie on one grid line, but not on most.
    grid = np.median(usual[at_ticks.argmin(0)]) + 0.08 if len(ticks) > 2 else 0.0
    levels = np.where((at_ticks <= TICK_SLACK).any(1), np.minimum(usual, grid), 0)
    return np.where(
        (at_edges <= EDGE_SLACK).any(1) & (tint < TINTED), np.minimum(usual, 1 - 1.5 * tint / TINTED), levels
    ).clip(0)


def stretches_in(ridge: Mask, shortest: int, shape: tuple[int, ...]) -> Mask:
    """The cells on the level runs of so many pixels."""
    return dilated(opened(ridge, (1, shortest)), 3)[::STRIDE, ::STRIDE][: shape[0], : shape[1]]


def level_stretches(picture: Picture, plot: Floats, shape: tuple[int, ...]) -> Mask:
    """The cells on dark, level lines that do not cross the whole plot, such as the treads of a stepped line."""
    ridge = thin_ink(grey_of(picture), (9, 1)) > DARK
    ridge[maximum_filter1d(ridge[:, window(plot)[1]].mean(1), 5) > 0.8] = False
    return stretches_in(ridge, STRETCH, shape)


def colored_stretches(tint: Picture, shape: tuple[int, ...]) -> Mask:
    """The cells on level lines in a strong colour, if there are too few of them for a grid."""
    stretches = stretches_in(morphed(cv2.MORPH_TOPHAT, tint, (9, 1)) > 2 * TINTED, 3 * STRETCH, shape)
    return stretches & (np.count_nonzero(np.diff(stretches.any(1))) <= 2 * MOST_COLORED)


def without_rules(maps: Maps, picture: Picture, plot: Floats, x_ticks: Floats, y_ticks: Floats) -> Floats:
    tints = tint_of(picture)
    across = rule_levels(maps.line, tints, plot[:, 0], y_ticks, plot[:, 1])
    up = rule_levels(maps.line.T, tints.T, plot[:, 1], x_ticks, plot[:, 0])
    rules = np.minimum(np.maximum(across[:, None], up, dtype=np.float32), 0.8) * 1.15
    line = np.maximum(maps.line - rules, 0) / (1 - rules)
    for cells, raised in (
        (level_stretches(picture, plot, line.shape), np.minimum(BOOST * line, 0.9 * SURE)),
        (colored_stretches(tints, line.shape), np.minimum(BOOST * maps.line, 2 * SURE)),
    ):
        line = np.maximum(line, raised * cells)
    return np.asarray(line, np.float32)


def joined_to_sure_ink(maps: Maps, line: Floats) -> Mask:
    in_text = dilated(maps.text, 5) > 0.3
    inked = (line > SURE) | (line > FAINT) & ~in_text
    count, numbers, stats, _ = cv2.connectedComponentsWithStats(inked.astype(np.uint8))
    # A line made of steps may be faint throughout, but nothing else that is faint runs so far both ways.
    sweeping = (stats[:, 2:4] > SWEEP * np.array(line.shape[::-1])).all(1)
    return np.asarray(
        (sweeping | (np.bincount(numbers[line > SURE], minlength=count) > 0))[numbers.astype(int)] & inked
    )
