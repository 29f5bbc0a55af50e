"""Tells data from grid and frame. Seen close up, a level stretch of line is just like either.

The network is therefore unsure of all three. But rules are grey, run from edge to edge, and stand at ticks or edges.
"""

import cv2
import numpy as np
from scipy.ndimage import maximum_filter1d

from ..maps import STRIDE, Floats, Maps, Mask, Picture

# Probabilities in the line map. Faint ink counts where it is joined to sure ink.
SURE, FAINT = 0.33, 0.1
# Cells from a tick or an edge within which its rule lies.
TICK_SLACK, EDGE_SLACK = 2, 5
# Levels, of 255, between a pixel's channels, above which it is coloured.
TINTED = 28
# A level stretch is this many pixels long and grey levels dark, at least. Its probability is raised by this factor.
STRETCH, DARK, BOOST = 31, 70, 2.5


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


def without_rules(maps: Maps, picture: Picture, plot: Floats, x_ticks: Floats, y_ticks: Floats) -> Floats:
    across = rule_levels(maps.line, picture, plot[:, 0], y_ticks, plot[:, 1])
    up = rule_levels(maps.line.T, picture.transpose(1, 0, 2), plot[:, 1], x_ticks, plot[:, 0])
    rules = np.minimum(np.maximum(across[:, None], up), 0.8) * 1.15
    line = np.maximum(maps.line - rules, 0) / (1 - rules)
    return np.asarray(
        np.where(
            level_stretches(picture, plot, line.shape), np.maximum(line, np.minimum(BOOST * line, 0.9 * SURE)), line
        ),
        np.float32,
    )


def joined_to_sure_ink(maps: Maps, line: Floats) -> Mask:
    in_text = cv2.dilate(maps.text, np.ones((5, 5), np.uint8)) > 0.3
    inked = (line > SURE) | (line > FAINT) & ~in_text
    count, numbers = cv2.connectedComponents(inked.astype(np.uint8))
    return np.asarray((np.bincount(numbers[line > SURE], minlength=count) > 0)[numbers] & inked)
