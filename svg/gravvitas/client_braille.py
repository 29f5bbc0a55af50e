"""A series' shape as one line of eight-dot braille: a picture four dots high."""

from collections.abc import Sequence

import numpy as np

from touchplot.svg.geometry.polylines import Array, evenly_along

# Fits a 32-cell display, and a 40-cell one with its status cells.
CELLS = 32
BLANK = 0x2800
# The bit of each dot, by the cell's column and by the row from the bottom up.
DOTS = ((0x40, 0x04, 0x02, 0x01), (0x80, 0x20, 0x10, 0x08))
ROWS, COLUMNS = len(DOTS[0]), len(DOTS) * CELLS


def braille_line(points: Array, joins: Sequence[range], bars: bool) -> tuple[str, list[int]]:
    """The cells, and the index of the point that each stands for.

    Points are a place along the line of cells and a height, in any units. Each of `joins` is drawn as a line.
    The lowest point takes the bottom row and the highest the top one, since four rows have none to spare.
    """
    if not len(points):
        return "", []
    spread = np.ptp(points, axis=0)
    scaled = np.divide(points - points.min(axis=0), spread, out=np.full_like(points, 0.5), where=spread > 0)
    if bars and len(points) <= CELLS:
        return "".join(_cell(row) for row in _rows(scaled[:, 1]).tolist()), list(range(len(points)))

    # Half a column apart, so that a line leaves none out.
    drawn = np.concatenate([scaled, *(evenly_along(scaled[run], 0.5 / COLUMNS) for run in joins)])
    cells = [BLANK] * CELLS
    columns = np.minimum(drawn[:, 0] * COLUMNS, COLUMNS - 1).astype(int)
    for dot in np.unique(columns * ROWS + _rows(drawn[:, 1])).tolist():
        column, top = divmod(dot, ROWS)
        for row in range(0 if bars else top, top + 1):
            cells[column // 2] |= DOTS[column % 2][row]
    middles = (np.arange(CELLS) + 0.5) / CELLS
    return "".join(map(chr, cells)), abs(scaled[:, 0] - middles[:, None]).argmin(axis=1).tolist()


def _rows(heights: Array) -> Array:
    return np.asarray(np.minimum(heights * ROWS, ROWS - 1).astype(int))


def _cell(top: int) -> str:
    return chr(BLANK + sum(sum(column[: top + 1]) for column in DOTS))
