"""Completes lines from other evidence than the line map: their markers, their colour and the legend."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from scipy.spatial import KDTree

from ...geometry import inside, is_near, peaks, resample
from ...maps import Floats, Maps, Mask, Picture, values_at
from ..found import COLOR, SAME_STYLE, Found, paths_of, style_at
from ..legend import Entry
from ..names import COLORED, color_of, hue_gap, tints
from ..points.markers import FAINTEST
from .pieces import ON_PATH
from .rules import FAINT, SURE

# Pixels to each side of a path within which its ink is looked for.
ACROSS = np.arange(-4, 5)
# The cosine within which two tints are of one hue, and the least tint, from 0 to 1, that shows one.
SAME_HUE = 0.93
PALEST = 0.07
# The share of a line along which another's colour must show, for that one to lie under it.
SHOWING = 0.12


def shows_hue(picture: Picture, points: Floats, color: Floats) -> Mask:
    """For each point, whether a pixel just above or below it has the colour's hue."""
    rows = np.clip(points[:, 1:].astype(int) + ACROSS, 0, len(picture) - 1)
    seen, wanted = tints(picture[rows, np.clip(points[:, :1].astype(int), 0, picture.shape[1] - 1)] / 255), tints(color)
    strength = np.linalg.norm(seen, axis=-1)
    return np.asarray(((strength > PALEST) & (seen @ wanted > SAME_HUE * strength * np.linalg.norm(wanted))).any(1))


def run_along_axis(picture: Picture, maps: Maps, line: Found, plot: Floats) -> None:
    """A coloured line that comes to rest on an axis goes on along it for as long as its colour does."""
    color = color_of(maps, line)
    for end, way in ((0, -1), (-1, 1)) if np.ptp(color) > COLORED else ():
        x, y = line.paths[end][end]
        if np.abs(plot[:, 1] - y).min() > 3 * ON_PATH:
            continue
        tail = resample(line.paths[end], 2)[::way]
        on_axis = (np.abs(tail[:, 1] - y) < ON_PATH) & ~shows_hue(picture, tail, color)
        if 2 < (overrun := int(np.argmin(on_axis[::-1]))) < len(tail) - 2:  # the tracer took the axis for the line
            line.paths[end] = tail[:-overrun][::way]
            continue
        xs = np.arange(x, plot[end, 0] + way * ON_PATH, way * 2)
        seen = shows_hue(picture, np.column_stack([xs, np.full(len(xs), y)]), color)
        length = int(np.argmax(np.cumsum(np.where(seen, 1, -2)))) if len(xs) else 0
        if length > 5:
            line.paths[end] = np.vstack([line.paths[end], np.array([xs[length], y])][::way])
            line.ink = np.vstack([line.ink, np.column_stack([xs, np.full(len(xs), y)])[:length:8]])


def is_joined(maps: Maps, start: Floats, end: Floats, least: float = 0.8 * FAINT) -> bool:
    chord = resample(np.array([start, end]), 2)[3:-3]
    ink = np.max([values_at(maps.line, chord + (0, shift)) for shift in (-2, 0, 2)], axis=0)
    return bool(len(chord) < 2 or np.mean(ink > least) > 0.85)


def reach_next_markers(maps: Maps, line: Found, markers: Floats) -> None:
    """A line with markers ends on one. It goes on to more of its own where any trace of ink leads to them."""
    own = markers[np.linalg.norm(style_at(maps, markers) - style_at(maps, line.markers).mean(0), axis=1) < SAME_STYLE]
    for end, way in ((0, -1), (-1, 1)):
        last = line.markers[np.argmax(way * line.markers[:, 0])]
        reached = []
        for point in own[np.argsort(way * own[:, 0])]:
            if way * (point[0] - last[0]) > ON_PATH and is_joined(maps, last, point):
                reached.append(last := point)
        if reached and way * (last[0] - line.paths[end][end, 0]) > ON_PATH:
            edge = np.max(way * line.markers[:, 0])
            kept = line.paths[end][way * line.paths[end][:, 0] <= edge]
            line.paths[end] = np.vstack([kept, np.array(reached[::way])][::way])
            line.markers, line.ink = np.vstack([line.markers, reached]), np.vstack([line.ink, reached])


def skip_error_bars(maps: Maps, line: Found) -> None:
    """Takes out the path's trips straight up and down from a marker, between markers and at its ends."""
    path = resample(line.paths[0])
    places = np.sort(KDTree(path).query(line.markers)[1])
    parts = [path[: places[0]], *(path[a:b] for a, b in pairwise(places)), path[places[-1] :]]
    for i, part in enumerate(parts):
        upright = np.mean(np.abs(part[:, :1] - line.markers[:, 0]).min(1) < ON_PATH) if len(part) else 0
        if i in (0, len(parts) - 1):
            parts[i] = part[: bool(i)] if upright > 0.8 else part
        elif len(part) > 1 and np.ptp(part[:, 0]) > 3 * ON_PATH:
            astray = not is_near(part, [part[[0, -1]]], 2 * ON_PATH).all()
            if astray and upright > 0.25 and is_joined(maps, part[0], part[-1], SURE):
                parts[i] = part[[0, -1]]
    line.paths = [np.vstack(parts)]


def mend_lines(picture: Picture, maps: Maps, series: list[Found], markers: Floats, plot: Floats) -> list[Found]:
    """Returns the series, less the scatter series that turned out to be a line's markers."""
    lines = [one for one in series if one.kind == "line"]
    for line in lines:
        if len(line.markers) > 1:
            reach_next_markers(maps, line, markers)
        if len(line.markers) > 1 and len(line.paths) == 1:
            skip_error_bars(maps, line)
        run_along_axis(picture, maps, line, plot)
    taken = [line.markers[i : i + 1] for line in lines for i in range(len(line.markers))]
    return [one for one in series if one.kind != "scatter" or np.mean(is_near(one.markers, taken, 1)) < 0.7]


def line_under(picture: Picture, maps: Maps, entry: Entry, lines: list[Found]) -> Found | None:
    """The legend's missing line, where its colour shows all along the edge of another."""
    if entry.look is None or np.ptp(color := entry.look[COLOR]) < COLORED:
        return None
    best, most = None, SHOWING
    for line in lines:
        path = resample(np.vstack(line.paths), 3)
        rivals = [p for other in lines if hue_gap(color_of(maps, other), color) < 0.45 for p in other.paths]
        seen = shows_hue(picture, path, color) & ~is_near(path, rivals, 2 * ON_PATH)
        if seen.mean() > most:
            best, most = line, float(seen.mean())
    return best and replace(best, name=entry.name, color=color, in_legend=True, under=best, paths=list(best.paths))


def lone_point(maps: Maps, entry: Entry, series: list[Found]) -> Found | None:
    """The series of one point that a name at the plot's side stands beside."""
    label, at = entry.labels[0], peaks(maps.marker, FAINTEST * 0.7)[0]
    at = at[inside(at, (label.box[0, 0], label.centre[1]) + np.array([[-3, -0.8], [0.1, 0.8]]) * label.height)]
    at = at[~is_near(at, paths_of(series), 2 * ON_PATH)][-1:]
    return Found("scatter", style_at(maps, at)[0], at, markers=at, name=entry.name) if len(at) else None


def find_missing(picture: Picture, maps: Maps, series: list[Found], unmatched: list[Entry]) -> list[Entry]:
    """Adds the series that a second look finds for these names. Returns the names that still have none."""
    lines, missing = [one for one in series if one.kind == "line"], []
    for entry in unmatched:
        found = lone_point(maps, entry, series) if entry.beside_plot else line_under(picture, maps, entry, lines)
        if found:
            series.append(found)
        else:
            missing.append(entry)
    return missing
