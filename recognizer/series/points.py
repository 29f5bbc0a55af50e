"""Takes markers from their peaks, gives lines theirs, and groups the rest into scatter series."""

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from ..geometry import distances, groups, peaks, refine
from ..maps import Floats, Ints, Maps, Mask, centres, values_at
from .found import EMBEDDING, SAME_STYLE, Found, cluster_styles, style_at
from .legend import Entry

FAINTEST = 0.12
# Beside lines, whose corners and dashes make weak peaks, markers count for what they have above this height.
# A scatter series there needs this much in all.
CONVINCING = 0.45
LEAST_EVIDENCE = 0.3
LINE_UNDER = 0.55
# A peak is a marker when it reaches this share of the height of the chart's usual peak.
RELATIVE_HEIGHT = 0.5
LEAST_HEIGHT = 0.27
# Where markers are the data, these two limits are lowered by this factor.
AMONG_POINTS = 0.68
# A ridge at this share of the usual height holds a marker every so many pixels.
RIDGE_HEIGHT = 0.57
CLOSEST = 5.0
# Pixels from a line's path within which a marker is on it.
ON_LINE = 4.5
# The share of the markers of a style that must be on a line for them to be its own, not points that it was fitted to.
THREADED = 0.72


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


def find_markers(maps: Maps, allowed: Mask, crowds: bool = False) -> tuple[Floats, Floats]:
    """Positions and heights. With `crowds`, fainter and overlapping markers too."""
    marker = np.where(allowed & (3 * maps.marker > maps.text), maps.marker, np.float32(0))
    at, heights = peaks(marker, FAINTEST)
    if not len(at):
        return at, heights
    usual = float(np.average(heights, weights=heights**2))
    kept = heights > max(LEAST_HEIGHT, RELATIVE_HEIGHT * usual) * (AMONG_POINTS if crowds else 1)
    at, heights = at[kept], heights[kept]
    if not crowds or not len(at):
        return at, heights
    hidden = along_ridges(marker, at, max(LEAST_HEIGHT, RIDGE_HEIGHT * usual))
    return np.vstack([at, hidden]), np.concatenate([heights, values_at(marker, hidden)])


def group_markers(embeddings: Floats, legend: list[Entry]) -> Ints:
    """Clusters in the embedding, seeded by the legend where there is one."""
    numbers = cluster_styles(embeddings, 1.3 * SAME_STYLE)
    centres = [entry.look[EMBEDDING] for entry in legend if entry.look is not None]
    for group in sorted(groups(numbers), key=len, reverse=True):
        centre = embeddings[group].mean(0)
        apart = min((float(np.linalg.norm(centre - other)) for other in centres), default=np.inf)
        # Overlaps and edges give a few markers an odd look. A small group must be far off to be a series.
        if apart > SAME_STYLE * (1.3 if len(group) > max(2, 0.08 * len(numbers)) else 2.2):
            centres.append(centre)
    return np.asarray(cdist(embeddings, np.array(centres)).argmin(1))


def thread_markers(lines: list[Found], at: Floats, embeddings: Floats, heights: Floats) -> None:
    """Gives each marker to the line that it is on and looks like, unless they are only a few bumps in that line."""
    gaps = np.column_stack([distances(at, line.paths) for line in lines])
    unlike = cdist(embeddings, np.array([line.embedding for line in lines]))
    owner = np.where(gaps < ON_LINE, unlike + gaps / 12, np.inf).argmin(1)
    for i, line in enumerate(lines):
        own = (owner == i) & (gaps[:, i] < ON_LINE)
        if own.sum() >= 2 and np.percentile(heights[own], 75) > CONVINCING:
            line.markers = at[own]


def restore_markers(line: Found, others: Floats, faint: Floats) -> None:
    """Adds the markers that lie under another line's, and the faint ones that stand where a marker is due."""
    xs = np.sort(line.markers[:, 0])
    step = float(np.percentile(np.diff(xs), 40))
    due = np.concatenate([others[:, 0], xs + step, xs - step, line.paths[0][:1, 0], line.paths[-1][-1:, 0]])
    candidates = np.vstack([faint[np.abs(faint[:, :1] - due).min(1) < ON_LINE], others])
    for point in candidates[distances(candidates, line.paths) < ON_LINE]:
        if np.abs(line.markers[:, 0] - point[0]).min() > max(ON_LINE, step / 2):
            line.markers = np.vstack([line.markers, point])


def find_points(maps: Maps, allowed: Mask, lines: list[Found], legend: list[Entry]) -> list[Found]:
    """The scatter series. Lines are given their markers on the way."""
    at, heights = find_markers(maps, allowed)
    apart = distances(at, [path for line in lines for path in line.paths]) > ON_LINE
    if not lines or np.sum(heights[apart] > CONVINCING) > max(3, 0.3 * len(at)):
        at, heights = find_markers(maps, allowed, crowds=True)
    if not len(at):
        return []
    embeddings = style_at(maps, at)
    on_line = distances(at, [path for line in lines for path in line.paths]) < ON_LINE
    # A line that was not traced to its end still shows in the map.
    on_ink = on_line | (values_at(maps.line, at) > LINE_UNDER) & bool(lines)
    series = []
    for group in groups(group_markers(embeddings, legend)):
        if heights[group] @ on_ink[group] >= THREADED * heights[group].sum():
            continue
        on_line[group] = False
        if not lines or np.sum(np.maximum(heights[group] - CONVINCING, 0) * ~on_ink[group]) > LEAST_EVIDENCE:
            markers = at[group][np.argsort(at[group, 0])]
            faint = bool(np.median(heights[group]) < 0.65 * np.percentile(heights, 80))
            series.append(Found("scatter", embeddings[group].mean(0), markers, markers=markers, faint=faint))
    if on_line.any():
        thread_markers(lines, at[on_line], embeddings[on_line], heights[on_line])
    every, weak = np.vstack([at[:0], *(line.markers for line in lines)]), peaks(maps.marker * allowed, FAINTEST)[0]
    for line in lines:
        if len(line.markers):
            restore_markers(line, every, weak)
    return series
