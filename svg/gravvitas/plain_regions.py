"""Merging points or bars that are too many into regions that sum them up."""

from collections import defaultdict

import numpy as np

from touchplot.svg.description.one_series import extent
from touchplot.svg.gravvitas.shapes import Shape, rectangle
from touchplot.svg.plot.series_track import Datum, Track
from touchplot.svg.wording.sentences import counted, stretch

# In canvas units: about a fingertip. Cells grow from this, a tenth at a time, until they are few enough.
SMALLEST_CELL = 40
CELL_GROWTH = 1.1
# A region with no more values than this speaks each of them.
LISTED_VALUES = 3

Cell = tuple[bool, int, int]


def merge(marks: list[Shape], most: int) -> list[Shape]:
    """At most `most` shapes, given at least two. A mark alone in its cell, such as an outlier, stays as it is."""
    size = float(SMALLEST_CELL)
    while len({_cell(mark, size) for mark in marks}) > most:
        size *= CELL_GROWTH
    cells: dict[Cell, list[Shape]] = defaultdict(list)
    for mark in marks:
        cells[_cell(mark, size)].append(mark)
    return [
        members[0] if len(members) == 1 else _region(f"region{number}", members, cell, size)
        for number, (cell, members) in enumerate(sorted(cells.items()), 1)
    ]


def _cell(mark: Shape, size: float) -> Cell:
    """A square for a point; for a bar, a band across the whole plot."""
    column, row = int(mark.anchors[0][0] // size), int(mark.anchors[0][1] // size)
    if mark.role != "bar":
        return False, column, row
    return (True, column, 0) if mark.ruler and mark.ruler.upright else (True, 0, row)


def _region(id: str, members: list[Shape], cell: Cell, size: float) -> Shape:
    points = np.array([point for member in members for point in member.points])
    low, high = points.min(axis=0), points.max(axis=0)
    bars, *corner = cell
    if not bars:
        # Kept inside its cell, so that no region hides another.
        radius = members[0].radius or 0
        low = np.maximum(low - radius, np.multiply(corner, size))
        high = np.minimum(high + radius, np.multiply(corner, size) + size)
    return Shape(id, "region", rectangle((low[0], low[1]), (high[0], high[1])), _words(members))


def _words(members: list[Shape]) -> str:
    if len(members) <= LISTED_VALUES:
        return "; ".join(member.text for member in members)
    groups: dict[Track, list[Datum]] = defaultdict(list)
    for member in members:
        if member.track:
            groups[member.track].append(member.track.at(member.indices[0]))
    return "; ".join(_sum_up(track, data) for track, data in groups.items())


def _sum_up(track: Track, data: list[Datum]) -> str:
    count = counted(len(data), "bar" if track.series.kind == "bar" else "point")
    values = stretch(track.say_y(min(y for _, y in data)), track.say_y(max(y for _, y in data)))
    return f"{track.name}, {count} {extent(track, data)}, with values {values}"
