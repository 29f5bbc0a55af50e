"""Finds a schoolbook's dashed guides, which lead from a point to its two numbers and are no data."""

import numpy as np

from ...axes.layout import Frame
from ...filters import dilated, grey_of, opened, thin_ink
from ...maps import STRIDE, Floats, Mask, Picture

# Grey levels by which a guide stands out, and pixels by which it may miss its tick.
DARK, SLACK = 40, 3
# A guide has this many dashes at least, and no gap of more than so many pixels.
FEWEST_DASHES, WIDEST_GAP = 4, 22
# An axis with more numbers than this has them at even steps, not at the points.
MOST_TICKS = 12
# The network is seldom as sure as this of a guide.
SURE_LINE = 0.75


def inked_along(ridge: Mask, place: float, start: float, end: float) -> Mask:
    low, high = sorted((max(0, round(start)), max(0, round(end))))
    return np.asarray(ridge[max(0, round(place) - SLACK) : round(place) + SLACK + 1, low:high].any(0))


def is_dashed(inked: Mask) -> bool:
    gaps = np.diff(np.flatnonzero(np.concatenate([[True], inked, [True]]))) - 1
    return bool(np.count_nonzero(gaps) >= FEWEST_DASHES and gaps.max() < WIDEST_GAP)


def guide_cells(picture: Picture, frame: Frame, shape: tuple[int, ...]) -> Mask:
    """The cells of each pair of guides that meet over a tick, where the upright one ends."""
    cells = np.zeros(shape, bool)
    marks = [[tick.mark[1 - r.along] for tick in r.printed if tick.mark is not None] for r in (frame.y, frame.x)]
    if not all(0 < len(its) <= MOST_TICKS for its in marks):
        return cells
    left, base = (float(np.median(its)) for its in marks)
    grey = grey_of(picture)
    level, upright = (thin_ink(one, (7, 1)) > DARK for one in (grey, grey.T))
    for y in frame.y.places:
        onward = y + np.sign(y - base) * np.array([0.5, 2]) * WIDEST_GAP
        for x in frame.x.places:
            beyond = inked_along(upright, x, onward[0], onward[1])
            if (
                is_dashed(inked_along(level, y, left, x))
                and is_dashed(inked_along(upright, x, base, y))
                and beyond.size
                and beyond.mean() < 0.2
            ):
                start, end = np.maximum(np.sort([left, x]) // STRIDE, 0).astype(int)
                row = round(y / STRIDE)
                cells[max(0, row - 3) : row + 3, start : max(0, end - 3)] = True
                top, bottom = np.maximum(np.sort([base, y]) // STRIDE, 0).astype(int)
                column = round(x / STRIDE)
                cells[top + 4 : max(0, bottom - 3), max(0, column - 3) : column + 3] = True
    return cells


def without_guides(line: Floats, picture: Picture, frame: Frame) -> Floats:
    """A line that crosses a guide goes on through it. So does a solid one that lies along it."""
    guides = guide_cells(picture, frame, line.shape)
    if not guides.any():
        return line
    crossing = np.minimum(*(opened(line, size) for size in ((5, 1), (1, 5))))
    crossing = np.where(line > SURE_LINE, line, crossing)
    dark = thin_ink(grey_of(picture), (11, 1))
    solid = opened(dilated(dark, (5, 1)), (1, 35))
    return np.where(guides & (solid[::STRIDE, ::STRIDE][: len(line), : line.shape[1]] < 2.5 * DARK), crossing, line)
