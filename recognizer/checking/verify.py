"""Lays the result back over the maps. Whatever does not agree becomes a doubt."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from scipy.spatial import KDTree

from ..axes.layout import Frame
from ..axes.ruler import Concern
from ..geometry import bounds, grown, inside, is_near, peaks, resample
from ..maps import STRIDE, Maps, centres, values_at
from ..series.extract import Marks
from ..series.found import SAME_STYLE, Found, paths_of
from ..series.legend import Entry
from ..series.lines.pieces import ON_PATH
from ..series.points.markers import FAINTEST

# The share of the plot's width in line ink that no series explains, and the share of a line that is not seen.
UNEXPLAINED = 0.3
UNSEEN = 0.65
# The share of a line that may be faint, and of the widest line's width that the narrowest should have.
FAINT_LINE = 0.13
STUMP = 0.25
# Shares of a chart's markers: of weak peaks, left out or taken, and of markers that touch another.
UNSURE_MARKERS = 0.27
TOUCHING_MARKERS = 0.44
WEAK_PEAK = 0.5
DOUBT_MARGIN = 8  # pixels around what a doubt points at
TOUCHING = 9.0  # pixels
# The share of the bars' area that may be left over.
UNEXPLAINED_BARS = 0.03
# The share of the span between the outer ticks by which data may lie beyond them.
EXTRAPOLATION = 0.8


def called(one: Found) -> str:
    return f"the line “{one.name}”" if one.name else "a line"


def check_legend(series: list[Found], unmatched: list[Entry]) -> Iterator[Concern]:
    if missing := [entry for entry in unmatched if entry.sample is not None or entry.beside_plot]:
        names = ", ".join(f"“{entry.name}”" for entry in missing)
        yield Concern("missing-series", f"The chart names {names}, but no such series was found.", missing[0].box)
    for one in series:
        if one.under:
            message = f"“{one.name}” seems to lie under {called(one.under)}, and was given that line's values."
            yield Concern("line-under", message, bounds(one.ink))
    named = {one.kind for one in series if one.in_legend}
    if extra := [one for one in series if not one.name and (one.kind in named or named == {"line"})]:
        message = "A series was found that the legend does not name. It may be a stray mark, or part of another."
        yield Concern("extra-series", message, bounds(extra[0].ink))


def check_lines(maps: Maps, marks: Marks, lines: list[Found], width: float) -> Iterator[Concern]:
    if marks.strokes:
        middles = marks.strokes.middles
        near = is_near(middles, paths_of(lines), 2 * ON_PATH)
        markers = np.vstack([one.markers for one in marks.series])
        left = ~near & (KDTree(markers).query(middles)[0] > TOUCHING) & (marks.strokes.strengths > 0.45)
        if marks.strokes.lengths[left].sum() > UNEXPLAINED * width:
            yield Concern(
                "untraced-line", "Part of a line could not be followed and is left out.", bounds(middles[left])
            )
    for line in lines:
        path = np.vstack([resample(piece, 2) for piece in line.paths])
        unseen = is_near(path, paths_of(other for other in lines if other is not line), ON_PATH)
        faint = values_at(maps.line, path) < 0.3
        if (unseen.mean() > UNSEEN or faint.mean() > FAINT_LINE) and not line.under:
            message = f"Part of {called(line)} is hidden or faint, so its course there is a guess."
            yield Concern("hidden-line", message, bounds(path[unseen | faint]))
            break
    widths = [np.ptp(np.vstack(line.paths)[:, 0]) for line in lines]
    if lines and min(widths) < STUMP * max(widths):
        stump = lines[int(np.argmin(widths))]
        yield Concern("short-line", f"Only a short stretch of {called(stump)} was found.", bounds(stump.ink))
    for first, second in combinations(lines, 2):
        if np.linalg.norm(first.embedding - second.embedding) < 0.8 * SAME_STYLE:
            inner = np.vstack([resample(piece, 2)[10:-10] for piece in first.paths])
            if (met := is_near(inner, second.paths, ON_PATH)).any():
                message = "Two lines that look alike meet. They may be swapped from there on."
                yield Concern("lines-meet", message, grown(bounds(inner[met]), DOUBT_MARGIN))
                break


def check_points(maps: Maps, marks: Marks) -> Iterator[Concern]:
    scattered = [one.markers for one in marks.series if one.kind == "scatter"]
    if not scattered:
        return
    points = np.vstack(scattered)
    touching = KDTree(points).query(points, 2)[0][:, 1] < TOUCHING
    if touching.mean() > TOUCHING_MARKERS:
        yield Concern("crowded-points", "Many points overlap, so some may be missing.", bounds(points[touching]))
        return
    at, heights = peaks(maps.marker * marks.area, FAINTEST)
    weak = (heights < WEAK_PEAK) & (heights > 1.4 * FAINTEST)
    slight = points[values_at(maps.marker, points) < 1.4 * FAINTEST]
    at = np.vstack([at[weak], slight])
    if len(at) > UNSURE_MARKERS * len(points):
        message = "Some marks may or may not be points. Check for missing or extra ones."
        yield Concern("unclear-points", message, grown(bounds(at), DOUBT_MARGIN))


def check_bars(maps: Maps, marks: Marks, frame: Frame) -> Iterator[Concern]:
    cells = centres((maps.bar > 0.5) & marks.area)
    if marks.bars_along is None:
        if len(cells) * STRIDE**2 > UNEXPLAINED_BARS * np.prod(np.ptp(frame.plot, axis=0)):
            yield Concern(
                "unread-bars", "The chart seems to have bars or filled areas that were not read.", bounds(cells)
            )
        return
    boxes = np.vstack([one.boxes for one in marks.series])
    left = ~np.any([inside(cells, box, STRIDE) for box in boxes], axis=0)
    ruler = (frame.x, frame.y)[marks.bars_along]
    places = ruler.places
    counts = [len(one.boxes) for one in marks.series if one.kind == "bar"]
    bare = ruler.scale == "category" and len(places) > max(counts)
    if left.mean() > UNEXPLAINED_BARS or bare or min(counts) < max(counts):
        message = "A bar may be missing, too small to measure, or in the wrong series."
        yield Concern("missing-bar", message, bounds(cells[left]) if left.any() else frame.plot)


def check_reach(marks: Marks, frame: Frame) -> Iterator[Concern]:
    ink = np.vstack([one.ink for one in marks.series])
    for ruler in (frame.x, frame.y):
        if len(ruler.ticks) > 1:
            first, last = ruler.ticks[0][0], ruler.ticks[-1][0]
            beyond = np.maximum(first - ink[:, ruler.along], ink[:, ruler.along] - last) > EXTRAPOLATION * (
                last - first
            )
            if beyond.any():
                yield Concern(
                    "beyond-ticks", "Some data lie far beyond the labels that were read.", bounds(ink[beyond])
                )
                return


def verify(maps: Maps, frame: Frame, marks: Marks, unmatched: list[Entry]) -> list[Concern]:
    lines = [one for one in marks.series + marks.references if one.kind == "line"]
    return [
        *check_legend(marks.series, unmatched),
        *check_lines(maps, marks, lines, float(np.ptp(frame.plot[:, 0]))),
        *check_points(maps, marks),
        *check_bars(maps, marks, frame),
        *check_reach(marks, frame),
    ]
