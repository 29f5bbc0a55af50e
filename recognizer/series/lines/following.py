"""Follows the line under one point. The network may have missed it, so its colour in the picture counts too."""

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d
from skimage.graph import MCP_Geometric

from ...filters import dilated
from ...geometry import grown, refine, window
from ...maps import STRIDE, Floats, Maps, Picture, centres, values_at
from ..found import SAME_STYLE, Found, style_at

# Cells: from the point within which the line is looked for, and by which it may overhang the plot.
REACH, OVERHANG = 5, 4
# Levels, of 255, by which ink differs from the ground at least.
PALEST = 14
# What a cell of path costs on the line's ink and on blank paper, and earns for each cell that it advances.
ON_INK, ON_PAPER, ADVANCE = 0.05, 2.0, 0.9
# The share of the plot's width that a line spans at least.
SHORTEST = 0.04


def ink_of(picture: Picture) -> Floats:
    """For each cell, how its strongest pixel differs from the ground around it."""
    even = picture[: len(picture) // STRIDE * STRIDE, : picture.shape[1] // STRIDE * STRIDE]
    ground = cv2.medianBlur(np.ascontiguousarray(even[::STRIDE, ::STRIDE]), 15).astype(np.float32)
    pixels = np.stack([even[i::STRIDE, j::STRIDE] - ground for i, j in np.ndindex(STRIDE, STRIDE)])
    return np.asarray(np.take_along_axis(pixels, np.abs(pixels).sum(-1, keepdims=True).argmax(0)[None], 0)[0])


def likeness(maps: Maps, ink: Floats, start: Floats) -> Floats:
    """For each cell, how surely it is on a line like the one at `start`."""
    wanted = values_at(ink, start)
    share = ink @ wanted / (wanted @ wanted)
    astray = np.linalg.norm(ink - share[..., None] * wanted, axis=-1) / np.linalg.norm(wanted)
    colored = np.clip(share * 2 - 0.3, 0, 1) * np.clip(2.6 - share, 0, 1) * np.exp(-((astray / 0.2) ** 2))
    colored *= 1 - dilated(np.maximum.reduce([maps.level, maps.upright, 2 * maps.text]), 3).clip(0, 1)
    if values_at(maps.line, start) < 0.3:
        return np.asarray(dilated(colored, 2), np.float32)
    seen, inked = np.zeros_like(maps.line), maps.line > 0.1
    unlike = np.linalg.norm(style_at(maps, centres(inked)) - style_at(maps, start), axis=1) / SAME_STYLE
    seen[inked] = np.minimum(1.5 * maps.line[inked], 1) / (1 + unlike**4 / 4)
    return np.asarray(np.maximum(seen, 0.6 * colored), np.float32)


def follow(picture: Picture, maps: Maps, plot: Floats, point: Floats, known: list[Floats]) -> Found | None:
    """The cheapest path from the point to each side. It keeps off the `known` lines where it can."""
    ink, cells = ink_of(picture), centres(np.ones(maps.line.shape, bool))
    near = cells[np.abs(cells - point).max(1) <= REACH * STRIDE]
    strength = np.abs(values_at(ink, near)).max(1)
    appeal = (strength / 255 + values_at(maps.line, near)) * (strength > PALEST) / (6 + np.hypot(*(near - point).T))
    if not appeal.any():
        return None
    start = near[appeal.argmax()]
    like, taken = likeness(maps, ink, start), np.zeros(maps.line.shape, np.uint8)
    cv2.polylines(taken, [(path // STRIDE).astype(np.int32) for path in known], False, 1, 2)
    within = window(grown(plot // STRIDE, OVERHANG))
    costs = np.full(like.shape, -1.0)  # which bars the way
    costs[within] = (ON_INK + (1 - like) * ON_PAPER + 0.3 * taken)[within]
    column, row = (start // STRIDE).astype(int)
    if costs[row, column] < 0:
        return None
    search = MCP_Geometric(costs)
    totals, offsets = search.find_costs([(row, column)])[0], np.arange(like.shape[1]) - column
    ends = (np.unravel_index(np.argmax(ADVANCE * way * offsets - totals), costs.shape) for way in (-1, 1))
    leftwards, rightwards = (search.traceback(end) for end in ends)
    path = refine(like, (np.array(leftwards[::-1] + rightwards[1:])[:, ::-1] + 0.5) * STRIDE)
    if np.ptp(path[:, 0]) < SHORTEST * np.ptp(plot[:, 0]):
        return None
    path[1:-1] = gaussian_filter1d(path, 1.0, axis=0, mode="nearest")[1:-1]
    color = values_at(picture[::STRIDE, ::STRIDE], start) / 255 if values_at(maps.line, start) < 0.3 else None
    return Found("line", style_at(maps, start), path, paths=[path], color=color)
