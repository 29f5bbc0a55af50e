"""Fitting any drawing within what the GraVVITAS app is known to open, and saying what that cost."""

from collections import Counter
from dataclasses import replace

import numpy as np

from touchplot.svg.geometry.polylines import distances_along, outline
from touchplot.svg.gravvitas.plain_regions import merge
from touchplot.svg.gravvitas.shapes import LINE_WIDTH, Shape

# The largest files known to work are about this size; some larger ones crashed the app.
MOST_SHAPES = 100
MOST_VERTICES = 82
# Shapes kept for ticks, and for points and bars, however many lines there are.
RESERVED_TICKS = 12
RESERVED_MARKS = 20


def fit(shapes: list[Shape]) -> tuple[list[Shape], list[str]]:
    """The shapes that fit, and a sentence on each loss. Ticks go first, then markers, detail, and last lines."""

    def having(*roles: str) -> list[Shape]:
        return [shape for shape in shapes if shape.role in roles]

    axes, ticks = having("axis"), having("tick")
    marks, others = having("bar", "point", "marker"), having("line", "reference-line", "note")
    room = MOST_SHAPES - len(axes) - min(len(ticks), RESERVED_TICKS)
    room_for_marks = max(room - len(others), RESERVED_MARKS)
    losses = []
    if len(marks) > room_for_marks and (spare := _markers_on_lines(marks, others)):
        marks = [mark for mark in marks if mark not in spare]
        losses.append("The lines' markers are left out of this drawing.")
    if len(marks) > room_for_marks:
        marks = merge(marks, room_for_marks)
        losses.append("In this drawing, points or bars that lie close together are merged into regions.")
    if (excess := len(others) + len(marks) - room) > 0:
        others = _by_importance(others)[:-excess]
        losses.append(f"This drawing has no room for {excess} of the lines, pieces of line and notes.")
    ticks = _thinned(ticks, MOST_SHAPES - len(axes) - len(marks) - len(others))

    kept = {*ticks, *others}
    fitted, strayed = [], 0.0
    for shape in [*axes, *marks, *(shape for shape in shapes if shape in kept)]:
        if len(shape.points) > MOST_VERTICES:
            vertices, stray = outline(np.array(shape.points), MOST_VERTICES)
            shape, strayed = replace(shape, points=[shape.points[i] for i in vertices]), max(strayed, stray)
        fitted.append(shape)
    if strayed > LINE_WIDTH / 2:
        losses.append("In this drawing, jagged lines have lost some of their turns.")
    return fitted, losses


def _markers_on_lines(marks: list[Shape], others: list[Shape]) -> set[Shape]:
    """Those that a line would still pass through. A lone point between gaps is not one of them."""
    lines = [shape for shape in others if shape.role == "line"]
    covered = {(line.track, i) for line in lines for i in range(int(line.indices[0]), int(line.indices[-1]) + 1)}
    return {mark for mark in marks if mark.role == "marker" and (mark.track, mark.indices[0]) in covered}


def _by_importance(shapes: list[Shape]) -> list[Shape]:
    """Every line's longest piece and one annotation, then every line's second longest, and so on."""
    seen: Counter[object] = Counter()
    ranks = {}
    for shape in sorted(shapes, key=lambda shape: -distances_along(np.array(shape.points))[-1]):
        seen[shape.track] += 1
        ranks[shape] = seen[shape.track]
    return sorted(ranks, key=ranks.__getitem__)


def _thinned(ticks: list[Shape], room: int) -> list[Shape]:
    """Every nth tick of each axis, with the crowded axes giving way first."""
    axes = [[tick for tick in ticks if tick.ruler and tick.ruler.key == key] for key in ("x", "y", "y2")]
    strides = [1] * len(axes)
    while sum(counts := [len(axis[::stride]) for axis, stride in zip(axes, strides, strict=True)]) > room:
        strides[counts.index(max(counts))] += 1
    return [tick for axis, stride in zip(axes, strides, strict=True) for tick in axis[::stride]]
