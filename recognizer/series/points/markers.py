"""Takes markers from the peaks of their map, and asks the picture about the weak ones."""

import cv2
import numpy as np
from scipy.spatial import KDTree

from ...filters import closed, dilated, opened, row_percentiles, usual_color
from ...geometry import inside, is_near, peaks, refine, window
from ...maps import Floats, Maps, Mask, Picture, centres, values_at

FAINTEST = 0.12
# A peak is a marker when it reaches this height, and this share of the height of the chart's usual peak.
LEAST_HEIGHT = 0.27
RELATIVE_HEIGHT = 0.5
# Where markers are the data, both limits are lowered by this factor.
AMONG_POINTS = 0.68
# From this height on, a peak needs no support from the picture. Down to the second, a speck of ink can make it count.
SURE_PEAK = 0.55
SLIGHTEST = 0.03
# A ridge at this share of the usual height holds a marker every so many pixels.
RIDGE_HEIGHT = 0.54
CLOSEST = 5.0
# Levels, of 255, by which ink differs from the ground or from the rule that it lies on.
PALEST_INK = 9
# The percentile of a row's ink that its rule, if it has one, reaches.
DASH_DUTY = 76
# Pixels from the plot's edge within which ticks lie.
EDGE = 7.0
# The share of weak or touching peaks at which they are unclear, and the cells of line that outweigh one point.
UNCLEAR = 0.25
LINE_CELLS_PER_POINT = 150
# Pixels across a lone marker.
SMALLEST, LARGEST = 4, 36


def strong_peaks(marker: Floats, factor: float = 1.0) -> tuple[Floats, Floats, float]:
    """Positions, heights, and the chart's usual height."""
    at, heights = peaks(marker, FAINTEST)
    usual = float(np.average(heights, weights=heights**2)) if len(at) else 0.0
    kept = heights > factor * max(LEAST_HEIGHT, RELATIVE_HEIGHT * usual)
    return at[kept], heights[kept], usual


def markers_are_unclear(layers: dict[str, Floats]) -> bool:
    """Whether the plot has points, apart from its lines, of which many are weak or touching."""
    at, heights = peaks(layers["marker"] * (layers["plot"] > 0.3), FAINTEST / 2)
    apart = values_at(layers["line"], at) < SURE_PEAK
    at, weak = at[apart], heights[apart] < SURE_PEAK
    if len(at) < 3 or np.sum(layers["bar"] > 0.7) > 500 * len(at):
        return False
    touching = KDTree(at).query(at, 2)[0][:, 1] < 2 * CLOSEST
    lines = np.sum(layers["line"] > SURE_PEAK) / LINE_CELLS_PER_POINT
    return bool(np.mean(weak | touching) > UNCLEAR and heights[apart].sum() > lines)


def along_ridges(marker: Floats, known: Floats, least: float) -> Floats:
    """Markers that overlap in a row share one ridge, with no peak for each. These are spaced along it."""
    cells = centres(marker > least)
    cells = cells[KDTree(known).query(cells)[0] > CLOSEST]
    cells = cells[np.argsort(-values_at(marker, cells))]
    tree, free = KDTree(cells), np.ones(len(cells), bool)
    chosen = []
    for i, cell in enumerate(cells):
        if free[i]:
            chosen.append(i)
            free[tree.query_ball_point(cell, CLOSEST)] = False
    return refine(marker, cells[chosen])


def ink_and_rules(picture: Picture, plot: Floats) -> tuple[Mask, Mask]:
    """The pixels with more ink than their row and column usually have, and those of grid and frame, even dashed."""
    rows, columns = window(plot)
    ground = usual_color(picture[rows, columns][::4, ::4])
    ink = np.maximum.reduce(cv2.split(cv2.absdiff(picture, np.append(np.floor(ground), 0.0))))
    across, up = (row_percentiles(part.astype(np.float32), DASH_DUTY) for part in (ink[:, columns], ink[rows].T))
    rules = across[:, None] + up - across[:, None] * up / 255
    return ink > 1.2 * rules + PALEST_INK, rules > 2 * PALEST_INK


def shows_near(mask: Mask, at: Floats, reach: int) -> Mask:
    """Whether the mask, in pixels, holds any within reach of each position."""
    x, y = np.minimum(at.astype(int), np.array(mask.shape[::-1]) - 1).T
    return np.asarray(dilated(mask, 2 * reach + 1)[y, x])


def is_whisker(ink: Mask, at: Floats, heights: Floats) -> Mask:
    """Weak peaks that a straight line of ink ties to a far stronger one are the ends of its error bars."""
    ends = np.zeros(len(at), bool)
    for i in np.flatnonzero(heights < SURE_PEAK):
        offsets = np.abs(at - at[i])
        for other in at[(heights > 1.6 * heights[i]) & (offsets.min(1) < 2) & (offsets.max(1) > 2 * CLOSEST)][:4]:
            x, y = np.linspace(at[i], other, 12).astype(int).T
            ends[i] |= all(ink[max(0, b - 1) : b + 2, max(0, a - 1) : a + 2].any() for a, b in zip(x, y, strict=True))
    return ends


def lone_specks(maps: Maps, marker: Floats, ink: Mask, rules: Mask, known: Floats, paths: list[Floats]) -> Floats:
    """Hairline markers barely show in the map, but each is a small blot on its own."""
    stats = cv2.connectedComponentsWithStats(closed(ink, 3).view(np.uint8))[2][1:]
    sizes = stats[:, 2:4].max(1)
    at = stats[:, :2] + stats[:, 2:4] / 2
    height = values_at(dilated(marker, 3), at)
    furniture = np.maximum.reduce([maps.text, maps.sample, maps.x_tick, maps.y_tick])
    written = values_at(dilated(furniture, 7), at)
    free = (KDTree(known).query(at)[0] > sizes / 2 + CLOSEST) & ~is_near(at, paths, 2 * CLOSEST)
    ruled = cv2.integral(rules.astype(np.uint8))
    left, top = np.maximum(stats[:, :2] - 2, 0).T
    right, bottom = np.minimum(stats[:, :2] + stats[:, 2:4] + 2, rules.shape[::-1]).T
    free &= ruled[bottom, right] + ruled[top, left] == ruled[top, right] + ruled[bottom, left]
    lone = (sizes >= SMALLEST) & (sizes < LARGEST) & free & (written < 0.3) & (values_at(maps.line, at) < 0.35)
    return np.asarray(at[lone & (height > SLIGHTEST)], float)


def find_scattered(
    picture: Picture, maps: Maps, marker: Floats, plot: Floats, paths: list[Floats]
) -> tuple[Floats, Floats]:
    """Positions and heights of markers that are the data themselves: the faint and the overlapping ones too."""
    at, heights, usual = strong_peaks(marker, AMONG_POINTS)
    ink, rules = ink_and_rules(picture, plot)
    solid = opened(ink, 2)
    supported = np.where(shows_near(ink, at, 2), ~is_whisker(ink, at, heights), shows_near(solid, at, 9))
    kept = supported & (inside(at, plot, -EDGE / 2) | (heights > 0.6 * usual)) | (heights > SURE_PEAK)
    hidden = along_ridges(marker, at, max(LEAST_HEIGHT, RIDGE_HEIGHT * usual))
    at, heights = np.vstack([at[kept], hidden]), np.concatenate([heights[kept], values_at(marker, hidden)])
    specks = lone_specks(maps, marker, ink, rules, at, paths)
    specks = specks[inside(specks, plot, -EDGE)]
    # One or two may be dirt, but a series of hairline markers gives many.
    specks = specks if len(specks) > max(2, 0.08 * len(at)) or usual < SURE_PEAK else specks[:0]
    return np.vstack([at, specks]), np.concatenate([heights, values_at(marker, specks)])
