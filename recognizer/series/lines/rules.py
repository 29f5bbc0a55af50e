"""Tells data from grid and frame. Seen close up, a level stretch of line is just like either.

The network is therefore unsure of all three. But rules are grey, run from edge to edge, and stand at ticks or edges.
"""

import cv2
import numpy as np
from scipy.ndimage import maximum_filter1d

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


def rule_levels(line: Floats, picture: Picture, ends: Floats, ticks: Floats, edges: Floats) -> Floats:
    """For each row of the map, the response that a rule along it accounts for. `ends` bounds the columns."""
    left, right = np.clip(ends // STRIDE, 0, line.shape[1] - 1).astype(int)
    usual = np.percentile(maximum_filter1d(line[:, left : right + 1], 3, axis=0), 30, axis=1)
    tint = np.median(np.ptp(picture[:, left * STRIDE : right * STRIDE + 1 : 8], axis=2), axis=1)
    tint = maximum_filter1d(tint - np.median(tint), 5)[::STRIDE][: len(line)]
    rows = np.arange(len(line))
    at_ticks, at_edges = (np.abs(rows[:, None] + 0.5 - places / STRIDE) for places in (ticks, edges))
    # A line of data may lie on one grid line, but not on most.
    grid = np.median(usual[at_ticks.argmin(0)]) + 0.08 if len(ticks) > 2 else 0.0
    levels = np.where((at_ticks <= TICK_SLACK).any(1), np.minimum(usual, grid), 0)
    return np.where(
        (at_edges <= EDGE_SLACK).any(1) & (tint < TINTED), np.minimum(usual, 1 - 1.5 * tint / TINTED), levels
    ).clip(0)


def level_stretches(picture: Picture, plot: Floats, shape: tuple[int, ...]) -> Mask:
    """The cells on dark, level lines that do not cross the whole plot, such as the treads of a stepped line."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    ridge = (cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((9, 1), np.uint8)) > DARK).astype(np.uint8)
    left, right = np.maximum(plot[:, 0], 0).astype(int)
    ridge[maximum_filter1d(ridge[:, left:right].mean(1), 5) > 0.8] = 0
    stretches = cv2.dilate(cv2.morphologyEx(ridge, cv2.MORPH_OPEN, np.ones((1, STRETCH), np.uint8)), np.ones((3, 3)))
    return np.asarray(stretches[::STRIDE, ::STRIDE][: shape[0], : shape[1]] > 0)


def colored_stretches(picture: Picture, shape: tuple[int, ...]) -> Mask:
    """The cells on level lines in a strong colour, if there are too few of them for a grid."""
    channels = cv2.split(picture)
    tint = cv2.subtract(np.maximum.reduce(channels), np.minimum.reduce(channels))
    ridge = (cv2.morphologyEx(tint, cv2.MORPH_TOPHAT, np.ones((9, 1), np.uint8)) > 2 * TINTED).astype(np.uint8)
    stretches = cv2.dilate(
        cv2.morphologyEx(ridge, cv2.MORPH_OPEN, np.ones((1, 3 * STRETCH), np.uint8)), np.ones((3, 3))
    )
    few = np.count_nonzero(np.diff(stretches.any(1))) <= 2 * MOST_COLORED
    return np.asarray((stretches[::STRIDE, ::STRIDE][: shape[0], : shape[1]] > 0) & few)


def without_rules(maps: Maps, picture: Picture, plot: Floats, x_ticks: Floats, y_ticks: Floats) -> Floats:
    across = rule_levels(maps.line, picture, plot[:, 0], y_ticks, plot[:, 1])
    up = rule_levels(maps.line.T, picture.transpose(1, 0, 2), plot[:, 1], x_ticks, plot[:, 0])
    rules = np.minimum(np.maximum(across[:, None], up), 0.8) * 1.15
    line = np.maximum(maps.line - rules, 0) / (1 - rules)
    for cells, raised in (
        (level_stretches(picture, plot, line.shape), np.minimum(BOOST * line, 0.9 * SURE)),
        (colored_stretches(picture, line.shape), np.minimum(BOOST * maps.line, 2 * SURE)),
    ):
        line = np.where(cells, np.maximum(line, raised), line)
    return np.asarray(line, np.float32)


def joined_to_sure_ink(maps: Maps, line: Floats) -> Mask:
    in_text = cv2.dilate(maps.text, np.ones((5, 5), np.uint8)) > 0.3
    inked = (line > SURE) | (line > FAINT) & ~in_text
    count, numbers, stats, _ = cv2.connectedComponentsWithStats(inked.astype(np.uint8))
    # A line made of steps may be faint throughout, but nothing else that is faint runs so far both ways.
    sweeping = (stats[:, 2:4] > SWEEP * np.array(line.shape[::-1])).all(1)
    return np.asarray(
        (sweeping | (np.bincount(numbers[line > SURE], minlength=count) > 0))[numbers.astype(int)] & inked
    )
