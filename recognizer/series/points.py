"""Takes markers from their peaks, gives lines theirs, and groups the rest into scatter series."""

import numpy as np
from scipy.spatial.distance import cdist

from ..geometry import distances, groups, peaks
from ..maps import Floats, Ints, Maps, Mask, values_at
from .found import SAME_STYLE, Found, cluster_styles
from .legend import Entry

FAINTEST = 0.15
SURE = 0.6
# A peak is a marker when it reaches this share of the height of the chart's usual peak.
RELATIVE_HEIGHT = 0.5
LEAST_HEIGHT = 0.27
# Pixels from a line's path within which a marker is on it.
ON_LINE = 4.5
# The share of the markers of a style that must be on a line for them to be its own, not points that it was fitted to.
THREADED = 0.72


def find_markers(maps: Maps, allowed: Mask) -> tuple[Floats, Floats]:
    """Positions and heights."""
    at, heights = peaks(np.where(allowed, maps.marker, np.float32(0)), FAINTEST)
    if not len(at):
        return at, heights
    usual = float(np.average(heights, weights=heights**2))
    kept = heights > max(LEAST_HEIGHT, RELATIVE_HEIGHT * usual)
    return at[kept], heights[kept]


def thread_markers(lines: list[Found], at: Floats, embeddings: Floats, heights: Floats) -> Mask:
    """Gives each line its markers. Returns which markers are left."""
    left = np.ones(len(at), bool)
    if not lines or not len(at):
        return left
    gaps = np.column_stack([distances(at, line.paths) for line in lines])
    unlike = cdist(embeddings, np.array([line.embedding for line in lines]))
    owner = np.where(gaps < ON_LINE, unlike + gaps / 12, np.inf).argmin(1)
    on_any = gaps.min(1) < ON_LINE
    for i, line in enumerate(lines):
        own = on_any & (owner == i)
        if own.sum() < 2 or np.sum(heights[own] > SURE) < min(2, own.sum() / 2):
            continue
        strays = ~on_any & (np.linalg.norm(embeddings - np.median(embeddings[own], axis=0), axis=1) < SAME_STYLE)
        if heights[own].sum() >= THREADED * heights[own | strays].sum():
            line.markers = at[own]
            left &= ~own & ~(strays & (heights < SURE))
    return left


def group_markers(embeddings: Floats, legend: list[Entry]) -> Ints:
    """Clusters in the embedding, seeded by the legend where there is one."""
    numbers = cluster_styles(embeddings, 1.3 * SAME_STYLE)
    centres = [entry.embedding for entry in legend if entry.embedding is not None]
    for group in sorted(groups(numbers), key=len, reverse=True):
        centre = embeddings[group].mean(0)
        apart = min((float(np.linalg.norm(centre - other)) for other in centres), default=np.inf)
        # Overlaps and edges give a few markers an odd look. A small group must be far off to be a series.
        if apart > SAME_STYLE * (1.3 if len(group) > max(2, 0.08 * len(numbers)) else 2.2):
            centres.append(centre)
    return np.asarray(cdist(embeddings, np.array(centres)).argmin(1))


def find_points(maps: Maps, allowed: Mask, lines: list[Found], legend: list[Entry]) -> list[Found]:
    at, heights = find_markers(maps, allowed)
    embeddings = maps.trait("embedding", at)
    left = thread_markers(lines, at, embeddings, heights)
    at, heights, embeddings = at[left], heights[left], embeddings[left]
    if not len(at):
        return []
    series = []
    for group in groups(group_markers(embeddings, legend)):
        beside_lines = bool(lines) and heights[group].max() < SURE + 0.15 and len(group) < 5
        on_ink = np.mean(values_at(maps.line, at[group]) > 0.4) > 0.8 and len(group) < 3
        if not (beside_lines or on_ink):
            markers = at[group][np.argsort(at[group, 0])]
            series.append(Found("scatter", embeddings[group].mean(0), markers, markers=markers))
    return series
