"""Sets aside what was found but is not data: icons, arrows, error bars, reference lines and doubles."""

import numpy as np
from scipy.spatial import KDTree

from ..axes.layout import Frame
from ..geometry import bounds, distances, gap_between, inside, is_near, resample, travelled
from ..maps import Floats, Maps, Role, values_at
from .found import SAME_STYLE, Found, paths_of
from .lines.pieces import ON_PATH
from .names import COLORED, color_of

# Pixels within which a line is straight or level.
STRAIGHT = 3.0
# Shares of the plot's width: that a reference line spans, and that an arrow or a fragment does at most.
FULL_SPAN = 0.9
SHORT = 0.3
# The share of a line that must lie along others for it to be a double of them.
DOUBLED = 0.55
# The share of a line that the network takes more for a rule than for data, for it to be one.
RULED = 0.7


def is_straight(line: Found) -> bool:
    path = np.vstack(line.paths)
    return bool(np.percentile(distances(resample(path, 4), [path[[0, -1]]]), 90) < STRAIGHT)


def extent_of(line: Found) -> Floats:
    """Its width and height, less any hook at its ends."""
    path = resample(np.vstack(line.paths), 2)
    return np.array([np.ptp(path[:, 0]), np.ptp(np.percentile(path[:, 1], [4, 96]))])


def is_square(line: Found) -> bool:
    """Whether it runs only level and upright."""
    steps = np.abs(np.diff(resample(np.vstack(line.paths), 8), axis=0))
    return bool(np.mean(steps.min(1) < 0.15 * steps.max(1)) > 0.7)


def is_furniture(maps: Maps, line: Found, frame: Frame) -> bool:
    """Whether a line is only pieces of the frame, the grid, and the boxes around the legend and notes."""
    path = resample(np.vstack(line.paths), 3)
    ruled = np.maximum(values_at(maps.level, path), values_at(maps.upright, path))
    grey = np.ptp(color_of(maps, line)) < COLORED
    if grey and len(line.markers) < 3 and np.mean(ruled > np.maximum(values_at(maps.line, path), 0.3)) > RULED:
        return True
    if (
        len(line.markers) > 2
        or not is_square(line)
        or (extent_of(line)[0] > 0.8 * np.ptp(frame.plot[:, 0]) and not (line.faint and grey) and is_straight(line))
    ):
        return False
    explained = ~inside(path, frame.plot, -3 * STRAIGHT)
    if is_straight(line) and (line.faint or extent_of(line)[0] < 0.6 * np.ptp(frame.plot[:, 0])):
        explained |= np.abs(path[:, 1:] - frame.y.places).min(1, initial=np.inf) < 1.5 * STRAIGHT
    labels = [label for label in frame.spare if inside(label.centre, frame.plot, label.height)]
    for label in labels:
        explained |= inside(path, label.box, 1.6 * label.height)
    if len(legend := [label for label in labels if label.role == Role.LEGEND]) > 1:
        box, height = bounds(np.vstack([label.box for label in legend])), legend[0].height
        if np.ptp(box[:, 1]) < 3 * height * len(legend):
            explained |= inside(path, box + np.array([[-5 * height, 0], [0, 0]]), 2.2 * height)
    return bool(explained.mean() > 0.85)


def is_pointer(line: Found, frame: Frame) -> bool:
    """An upright guide or error bar, or an arrow from a note."""
    if len(line.markers) > 2:
        return False
    (width, height), path, whole = extent_of(line), np.vstack(line.paths), np.ptp(frame.plot[:, 0])
    inked = len(np.unique(line.ink[:, 0] // STRAIGHT)) * STRAIGHT
    if inked < 0.08 * height and height > 0.3 * np.ptp(frame.plot[:, 1]):
        return True
    if not is_straight(line):
        return False
    labels = [label for label in frame.spare if inside(label.centre, frame.plot)]
    by_note = any(
        gap_between(one.box, np.array([end, end])) < 1.5 * one.height for one in labels for end in path[[0, -1]]
    )
    return bool(width < 0.03 * height or (by_note and travelled(path)[-1] < SHORT / 1.5 * whole))


def runs_over_bars(line: Found, frame: Frame) -> bool:
    """Whether a line on a bar chart is one, and not the bars' outlines or a bracket over them."""
    square = is_square(line) and not is_straight(line)
    return bool(np.ptp(line.ink[:, 0]) > np.ptp(frame.plot[:, 0]) / 2 and not square and not line.faint)


def is_crowd(line: Found, scattered: list[Found], frame: Frame) -> bool:
    """Whether a line is only where points of its own look run together."""
    alike = [one.markers for one in scattered if np.linalg.norm(one.embedding - line.embedding) < 1.5 * SAME_STYLE]
    path = resample(np.vstack(line.paths), 3)
    if not alike or (is_straight(line) and np.ptp(path[:, 0]) > SHORT * np.ptp(frame.plot[:, 0])):
        return False
    return bool(np.mean(KDTree(np.vstack(alike)).query(path)[0] < 2.5 * ON_PATH) > 0.8)


def is_on_rules(one: Found, frame: Frame) -> bool:
    """Whether points are only the crossings of the grid, or the ticks along the frame."""
    if one.kind != "scatter":
        return False
    x, y = (np.abs(one.markers[:, [r.along]] - r.places).min(1, initial=np.inf) for r in (frame.x, frame.y))
    at_edge = ~inside(one.markers, frame.plot, -3 * STRAIGHT)
    on_x, on_y = x < STRAIGHT, y < STRAIGHT
    if np.mean(on_x | on_y | at_edge) > 0.9 and min(np.sum(on_x & ~on_y), np.sum(on_y & ~on_x)) > 10:
        return True  # the dots of a dotted grid
    if one.faint:
        return bool(np.mean(at_edge | (on_x & on_y)) > 0.7)
    return bool(at_edge.mean() > 0.85 and np.all(np.ptp(one.markers, axis=0) > FULL_SPAN * np.ptp(frame.plot, axis=0)))


def drop_strays(maps: Maps, series: list[Found], frame: Frame) -> list[Found]:
    """Beside lines, points outside both the lines' and the ticks' reach are a page's icons."""
    others = [one for one in series if one.kind != "line"]
    lines = [
        one for one in series if one.kind == "line" and not (is_pointer(one, frame) or is_crowd(one, others, frame))
    ]
    if (data := [line for line in lines if not is_furniture(maps, line, frame)]) or others:
        lines = data
    if lines and frame.x.ticks and frame.y.ticks:
        ticks = np.column_stack([frame.x.places[[0, -1]], frame.y.places[[0, -1]]])
        reach = bounds(np.vstack([ticks, *paths_of(lines)]))
        others = [one for one in others if inside(one.markers, reach, 8.0).mean() > 0.3]
    return lines + [one for one in others if not is_on_rules(one, frame)] or others or series


def is_reference(one: Found, plot: Floats) -> bool:
    if one.kind != "line" or one.in_legend or one.name_at_end or len(one.markers):
        return False
    width, height = extent_of(one)
    return bool(height < 1.5 * STRAIGHT and width > FULL_SPAN * np.ptp(plot[:, 0]))


def is_leftover(one: Found, series: list[Found], frame: Frame) -> bool:
    """Whether a nameless series is only a piece of a rule, or of the named lines."""
    if one.name or one.kind == "bar":
        return False
    named = [other for other in series if other.name and other.kind == "line"]
    keyed = len(named) > 1 or any(other.in_legend for other in named)
    paths = paths_of(named)
    if one.kind == "scatter":
        on_lines = np.mean(is_near(one.markers, paths, 3 * ON_PATH)) > DOUBLED
        return keyed and all(other.kind == "line" for other in series if other.name) and bool(on_lines)
    path = resample(np.vstack(one.paths), 3)
    rules = np.concatenate([frame.y.places, frame.plot[:, 1]])
    on_rule = (np.abs(path[:, 1:] - rules).min(1) < 1.5 * STRAIGHT) & (one.faint or extent_of(one)[1] < 2 * STRAIGHT)
    if not len(one.markers) and on_rule.mean() > 0.9 and extent_of(one)[1] < 2 * STRAIGHT:
        return True
    if not keyed:  # then only a fuller line of the same look can account for it
        alike = (other for other in series if np.linalg.norm(other.embedding - one.embedding) < 1.5 * SAME_STYLE)
        paths = paths_of(other for other in alike if len(other.ink) > len(one.ink))
    explained = (is_near(path, paths, (2.5 if keyed else 1.5) * ON_PATH)) | on_rule & bool(paths)
    return bool(explained.mean() > (DOUBLED if keyed else 0.85))


def set_aside(series: list[Found], frame: Frame) -> tuple[list[Found], list[Found]]:
    """The data, and the reference lines. Names must have been given."""
    references = [one for one in series if is_reference(one, frame.plot)]
    data = [one for one in series if not is_reference(one, frame.plot) and not is_leftover(one, series, frame)]
    return (data, references) if data else (series, [])
