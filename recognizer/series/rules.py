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


def rule_levels(line: Floats, picture: Picture, ends: Floats, ticks: Floats, edges: Floats) -> Floats:
    """For each row of the map, the response that a rule along it accounts for. `ends` bounds the columns."""
    left, right = np.clip(ends // STRIDE, 0, line.shape[1] - 1).astype(int)
    usual = np.percentile(maximum_filter1d(line[:, left : right + 1], 3, axis=0), 30, axis=1)
    tint = np.median(np.ptp(picture[:, left * STRIDE : right * STRIDE + 1 : 8], axis=2), axis=1)
    plain = maximum_filter1d(tint - np.median(tint), 5)[::STRIDE][: len(line)] < TINTED
    rows = np.arange(len(line))
    at_ticks, at_edges = (np.abs(rows[:, None] + 0.5 - places / STRIDE) for places in (ticks, edges))
    # A line of data may lie on one grid line, but not on most.
    grid = np.median(usual[at_ticks.argmin(0)]) + 0.08 if len(ticks) > 2 else 0.0
    levels = np.where((at_ticks <= TICK_SLACK).any(1), np.minimum(usual, grid), 0)
    return np.where((at_edges <= EDGE_SLACK).any(1) & plain, usual, levels)


def without_rules(maps: Maps, picture: Picture, plot: Floats, x_ticks: Floats, y_ticks: Floats) -> Floats:
    across = rule_levels(maps.line, picture, plot[:, 0], y_ticks, plot[:, 1])
    up = rule_levels(maps.line.T, picture.transpose(1, 0, 2), plot[:, 1], x_ticks, plot[:, 0])
    rules = np.minimum(np.maximum(across[:, None], up), 0.8) * 1.15
    return np.asarray(np.maximum(maps.line - rules, 0) / (1 - rules), np.float32)


def joined_to_sure_ink(maps: Maps, line: Floats) -> Mask:
    in_text = cv2.dilate(maps.text, np.ones((5, 5), np.uint8)) > 0.3
    inked = (line > SURE) | (line > FAINT) & ~in_text
    count, numbers = cv2.connectedComponents(inked.astype(np.uint8))
    return np.asarray((np.bincount(numbers[line > SURE], minlength=count) > 0)[numbers] & inked)
