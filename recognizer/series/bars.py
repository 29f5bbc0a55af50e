"""Finds bars as rectangles, groups them into series, and tells which way they point."""

import numpy as np

from ..geometry import bounds, groups, regions
from ..maps import BAR_INSET, STRIDE, Floats, Maps, Mask, values_at
from .found import SAME_STYLE, Found, cluster_styles

BAR_PROBABILITY = 0.5
# The share of its box that a region must fill.
RECTANGULAR = 0.7
# Pixels within which edges are in line.
ALIGNED = 3.0


def rectangle(maps: Maps, cells: Floats) -> Floats:
    """Edges to a fraction of a cell, from how much of each cell the map says is covered."""
    box = bounds(cells)
    edges = np.empty((2, 2))
    for k in (0, 1):
        across = np.linspace(box[0, 1 - k], box[1, 1 - k], 7)[1:-1]
        for side, outward in ((0, -1), (1, 1)):
            lanes = box[side, k] + outward * STRIDE * np.array([-1, 0, 1])
            grid = np.stack(np.broadcast_arrays(lanes[:, None], across), -1)
            cover = np.median(values_at(maps.bar, grid[..., ::-1] if k else grid), axis=1)
            edges[side, k] = box[side, k] + outward * (STRIDE * (cover[1:].sum() - 0.5) + BAR_INSET)
    return edges


def find_bars(maps: Maps, allowed: Mask) -> list[Found]:
    cores = [
        cells
        for cells in regions((maps.bar > BAR_PROBABILITY) & allowed, 4)
        if len(cells) >= max(3, RECTANGULAR * np.prod(np.ptp(cells, axis=0) / STRIDE + 1))
        and values_at(maps.bar, cells).max() > 0.7
    ]
    if len(cores) < 2:
        return []
    boxes = np.array([rectangle(maps, cells) for cells in cores])
    thickness = np.diff(boxes[..., standing_axis(boxes)], axis=1)[:, 0]
    usual = np.median(np.repeat(thickness, [len(cells) for cells in cores]))
    kept = np.flatnonzero(thickness > 0.55 * usual)
    embeddings = np.array([np.median(maps.trait("embedding", cores[i]), axis=0) for i in kept])
    return [
        Found("bar", embeddings[group].mean(0), boxes[kept[group]].mean(1), boxes=boxes[kept[group]])
        for group in groups(cluster_styles(embeddings, 1.2 * SAME_STYLE))
    ]


def standing_axis(boxes: Floats) -> int:
    """0 for bars that stand side by side along x, 1 for sideways ones. Bars are of one thickness and share a base."""
    sizes = boxes[:, 1] - boxes[:, 0]
    scores = []
    for along in (0, 1):
        even = np.mean(np.abs(sizes[:, along] - np.median(sizes[:, along])) < ALIGNED)
        edges = boxes[..., 1 - along].ravel()
        scores.append(even + (np.abs(edges[:, None] - edges) < ALIGNED).sum(1).max() / len(boxes) / 2)
    return int(scores[1] > scores[0])
