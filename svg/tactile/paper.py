"""The sizes that fingers need, after BANA's guidelines, and the record of one page. The origin is at the top left."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from shapely import Geometry, Polygon, affinity, box

from touchplot.svg.tactile import Paper

SIZES: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4), "braille": (279.4, 292.1)}
MARGIN = 10

# Braille is never scaled.
DOT, DOT_PITCH, CELL, LINE = 1.44, 2.34, 6.2, 10.0
CELL_WIDTH, CELL_HEIGHT = DOT + DOT_PITCH, DOT + 2 * DOT_PITCH
MOST_CELLS, MOST_LINES = 40, 25

# Data is strongest, then the axes, then the grid.
DATA_WIDTH, OUTLINE_WIDTH, AXIS_WIDTH, GRID_WIDTH = 2.0, 1.5, 1.1, 0.7
# Bare paper around a point or a label.
CLEAR = 3.1
# From a label's cells to its object. Its dots are then 3 to 6 away, even if the nearest row or column has none.
LABEL_GAP = 3.4
# On either side of the axis.
TICK = 6.0
# Between the middles of grid lines, and from one to any other line that runs beside it.
GRID_APART = 10.0
# Line styles, point symbols or textures that can be told apart on one page.
VARIETY = 5


def width_of(cells: int) -> float:
    return (cells - 1) * CELL + CELL_WIDTH if cells else 0


def height_of(lines: int) -> float:
    return (lines - 1) * LINE + CELL_HEIGHT if lines else 0


def cells_in(width: float) -> int:
    return max(0, math.floor((width - CELL_WIDTH) / CELL + 1.001))


def lines_in(height: float) -> int:
    return max(0, math.floor((height - CELL_HEIGHT) / LINE + 1.001))


@dataclass(frozen=True)
class Sheet:
    """The paper as it is held, and the cells and lines that fit on it. Everything is drawn within those."""

    size: tuple[float, float]
    cells: int
    lines: int

    @classmethod
    def of(cls, paper: Paper, upright: bool) -> Self:
        width, height = SIZES[paper] if upright or paper == "braille" else SIZES[paper][::-1]
        cells, lines = cells_in(width - 2 * MARGIN), lines_in(height - 2 * MARGIN)
        return cls((width, height), min(cells, MOST_CELLS), min(lines, MOST_LINES))

    @property
    def width(self) -> float:
        return width_of(self.cells)

    @property
    def height(self) -> float:
        return height_of(self.lines)


class Label(NamedTuple):
    """One line of Unicode braille."""

    left: float
    top: float
    cells: str

    @property
    def box(self) -> Polygon:
        return box(self.left, self.top, self.left + width_of(len(self.cells)), self.top + CELL_HEIGHT)


class Stroke(NamedTuple):
    """`dashes` alternate ink and gap. `rounded` ends add half the width to a line, but not to its dashes."""

    path: Geometry
    width: float
    dashes: tuple[float, ...] = ()
    rounded: bool = False


@dataclass
class Page:
    labels: list[Label] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    fills: list[Geometry] = field(default_factory=list)

    def add(self, other: "Page") -> None:
        self.labels += other.labels
        self.strokes += other.strokes
        self.fills += other.fills

    def moved(self, down: float) -> "Page":
        return Page(
            [label._replace(top=label.top + down) for label in self.labels],
            [stroke._replace(path=affinity.translate(stroke.path, 0, down)) for stroke in self.strokes],
            [affinity.translate(fill, 0, down) for fill in self.fills],
        )
