"""Gives lines their markers, and groups the rest into scatter series."""

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from ...geometry import distances, groups, is_near, peaks, resample, unit
from ...maps import Floats, Ints, Maps, Picture, values_at
from ..found import EMBEDDING, SAME_STYLE, Found, cluster_styles, paths_of, style_at
from ..legend import Entry
from .markers import FAINTEST, SURE_PEAK, find_scattered, strong_peaks

# Beside lines, whose corners and dashes make weak peaks, markers count for what they have above this height.
# A scatter series there needs this much in all.
CONVINCING = 0.45
LEAST_EVIDENCE = 0.3
LINE_UNDER = 0.55
# Pixels from a line's path within which a marker is on it.
ON_LINE = 4.5
# Thinning cuts a sharp corner short, so a marker there may be this far off.
AT_CORNER = 11.0
# The share of the markers of a style that must be on a line for them to be its own, not points that it was fitted to.
THREADED = 0.72
# The share of the usual peak's height that a marker where lines cross must have.
AT_CROSSING = 0.7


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
    owner = np.where(gaps < AT_CORNER, unlike + gaps / 12, np.inf).argmin(1)
    # Where two lines cross, a weak peak that stands in no column with another marker is only the crossing.
    alone = (np.abs(at[:, :1] - at[:, 0]) < ON_LINE).sum(1) == 1
    crossing = alone & ((gaps < ON_LINE).sum(1) > 1) & (heights < AT_CROSSING * np.percentile(heights, 75))
    for i, line in enumerate(lines):
        own = (owner == i) & (gaps[:, i] < AT_CORNER) & ~crossing
        if own.sum() >= 2 and np.percentile(heights[own], 75) > CONVINCING:
            line.markers = at[own]


def restore_markers(line: Found, others: Floats, faint: Floats) -> None:
    """Adds the markers that lie under another line's, and the faint ones at a corner or where one is due."""
    xs = np.sort(line.markers[:, 0])
    step = float(np.percentile(np.diff(xs), 40))
    due = np.concatenate([others[:, 0], xs + step, xs - step, line.paths[0][:1, 0], line.paths[-1][-1:, 0]])
    path = resample(np.vstack(line.paths))
    nearest = KDTree(path).query(faint)[1]
    before, after = (path[np.clip(nearest + way * 10, 0, len(path) - 1)] - path[nearest] for way in (-1, 1))
    at_corner = (unit(before) * unit(after)).sum(1) > -0.8
    candidates = np.vstack([faint[at_corner | (np.abs(faint[:, :1] - due).min(1) < ON_LINE)], others])
    for point in candidates[is_near(candidates, line.paths, ON_LINE)]:
        if np.abs(line.markers[:, 0] - point[0]).min() > max(ON_LINE, min(step / 2, 4 * ON_LINE)):
            line.markers = np.vstack([line.markers, point])


def find_points(
    picture: Picture, maps: Maps, marker: Floats, plot: Floats, lines: list[Found], legend: list[Entry]
) -> list[Found]:
    """The scatter series. Lines are given their markers on the way. `marker` is the map within the plot."""
    at, heights, _ = strong_peaks(marker)
    paths = paths_of(lines)
    apart = ~is_near(at, paths, ON_LINE)
    scattered = all(line.faint for line in lines) or np.sum(heights[apart] > CONVINCING) > max(3, 0.3 * len(at))
    if scattered:
        at, heights = find_scattered(picture, maps, marker, plot, paths)
    if not len(at):
        return []
    embeddings = style_at(maps, at)
    on_line = is_near(at, paths, ON_LINE)
    # A line that was not traced to its end still shows in the map.
    on_ink = on_line | (values_at(maps.line, at) > LINE_UNDER) & bool(lines)
    series = []
    for group in groups(group_markers(embeddings, legend)):
        if heights[group] @ on_ink[group] >= THREADED * heights[group].sum():
            on_line[group] = is_near(at[group], paths, AT_CORNER)
            continue
        on_line[group] = False
        if (
            not lines
            or (scattered and len(group) > 8)
            or np.sum(np.maximum(heights[group] - CONVINCING, 0) * ~on_ink[group]) > LEAST_EVIDENCE
        ):
            markers = at[group][np.argsort(at[group, 0])]
            faint = bool(np.median(heights[group]) < SURE_PEAK)
            series.append(Found("scatter", embeddings[group].mean(0), markers, markers=markers, faint=faint))
    if on_line.any():
        thread_markers(lines, at[on_line], embeddings[on_line], heights[on_line])
    every, weak = np.vstack([at[:0], *(line.markers for line in lines)]), peaks(marker, FAINTEST)[0]
    for line in lines:
        if len(line.markers):
            restore_markers(line, every, weak)
    return series
