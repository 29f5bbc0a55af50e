"""Merging points or bars that are too many into regions that sum them up."""

from collections import defaultdict

import numpy as np

from touchplot.svg.description.places import extent
from touchplot.svg.gravvitas.shapes import MARGIN, Shape, rectangle
from touchplot.svg.plot.series_track import Datum, Track
from touchplot.svg.plot.size import PLOT_WIDTH
from touchplot.svg.wording.sentences import counted, stretch

# In canvas units: about a fingertip. Cells grow from this, a tenth at a time, until they are few enough.
SMALLEST_CELL = 40
CELL_GROWTH = 1.1
# Along either side of the canvas.
MOST_CELLS = (PLOT_WIDTH + 2 * MARGIN) // SMALLEST_CELL + 1
# A region with no more values than this speaks each of them.
LISTED_VALUES = 3

# Whether it holds bars, its column and its row.
Cell = tuple[bool, int, int]


def merge(marks: list[Shape], most: int) -> list[Shape]:
    """At most `most` shapes, given at least two. A mark alone in its cell, such as an outlier, stays as it is."""
    anchors = np.array([mark.anchors[0] for mark in marks])
    bars = np.array([mark.role == "bar" for mark in marks])
    # A point's cell is a square. A bar's is a band across the whole plot, so the place of its tip does not count.
    anchors[bars, int(all(mark.track.y.upright for mark in marks if mark.track))] = 0
    size = float(SMALLEST_CELL)
    while True:
        columns, rows = (anchors // size).astype(int).T
        if len(np.unique(np.ravel_multi_index((bars, columns, rows), (2, MOST_CELLS, MOST_CELLS)))) <= most:
            break
        size *= CELL_GROWTH
    cells: dict[Cell, list[Shape]] = defaultdict(list)
    for mark, bar, column, row in zip(marks, bars.tolist(), columns.tolist(), rows.tolist(), strict=True):
        cells[bar, column, row].append(mark)
    return [
        members[0] if len(members) == 1 else _region(f"region{number}", members, cell, size)
        for number, (cell, members) in enumerate(sorted(cells.items()), 1)
    ]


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
