"""One axis on the page: where a position lies, and which of its labels there is room for."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeVar

from touchplot.svg.geometry.polylines import Array
from touchplot.svg.plot.axis_ruler import Ruler
from touchplot.svg.tactile.braille import fit
from touchplot.svg.tactile.key import Key
from touchplot.svg.tactile.paper import CELL_HEIGHT, GRID_APART, LINE, cells_in, lines_in, width_of
from touchplot.svg.tactile.wording import Mark
from touchplot.svg.wording.sentences import listed

T = TypeVar("T", float, Array)
# The positions on an axis that a graph shows, the lower first.
Window = tuple[float, float]

# Between labels side by side: three times the gap between two cells.
LABELS_APART = 7.0
# Between labelled ticks on an upright axis, and so between grid lines.
NUMBERS_APART = 12.0
LABEL_LINES, CODE_CELLS = 2, 2
# With more labels than this, the key does not list the ones that were left out.
MOST_LISTED = 60


class Tick(NamedTuple):
    at: float
    lines: list[str]


@dataclass(frozen=True)
class Scale:
    """`start` and `end` are where the window's ends lie on the page."""

    ruler: Ruler
    window: Window
    start: float
    end: float

    def at(self, position: T) -> T:
        return self.start + (position - self.window[0]) * self.rate

    @property
    def rate(self) -> float:
        return (self.end - self.start) / (self.window[1] - self.window[0])


def choose_ticks(scale: Scale, marks: list[Mark], cells: int, page_width: float, key: Key) -> list[Tick]:
    """Every mark, or every second, third and so on. A label is at most `cells` wide; a long name becomes a code."""
    ruler = scale.ruler
    categories = ruler.axis.scale == "category"
    # Labels with numbers in them come in an order, so some of them in full say more than codes for all.
    named = categories and not all(re.search(r"\d", mark.text) for mark in marks)
    marks = marks[::-1] if categories and ruler.reversed else marks
    zero = next((index for index, mark in enumerate(marks) if mark.text == "0"), 0)
    for stride in range(1, len(marks) + 1):
        chosen = marks[zero % stride :: stride]
        pitch = _pitch(scale, chosen)
        if ruler.upright:
            least = LINE if categories else NUMBERS_APART
            width, height = cells, min(LABEL_LINES, lines_in(pitch - LINE + CELL_HEIGHT)) * (pitch >= least - 1e-6)
        else:
            width, height = min(cells, cells_in(pitch - LABELS_APART)), LABEL_LINES
        fitted = [fit(key.braille(mark.text), width, height) for mark in chosen]
        last_chance = named or width == cells or stride * 2 >= len(marks)
        if height and width >= CODE_CELLS and (last_chance or None not in fitted):
            break
    else:
        return []
    if stride > 1 and categories and len(marks) <= MOST_LISTED and not is_sequence(marks):
        key.note(f"{ruler.name}: only some labels fit. In order, all are {listed([mark.text for mark in marks])}")

    # The marks in between keep their ticks, where there is room to count them.
    between = [Tick(scale.at(mark.position), []) for mark in marks if mark not in chosen]
    ticks = between if _pitch(scale, marks) >= GRID_APART else []
    for mark, lines in zip(chosen, fitted, strict=True):
        at = scale.at(mark.position)
        if lines and not ruler.upright:
            lines = fit(key.braille(mark.text), min(width, cells_in(2 * min(at, page_width - at))), height)
        ticks.append(Tick(at, [key.code_for(mark.text)] if lines is None else lines))
    return ticks


def _pitch(scale: Scale, marks: list[Mark]) -> float:
    """The least distance between neighbours. A lone mark has the whole axis."""
    return min((abs(b.position - a.position) for a, b in pairwise(marks)), default=1) * abs(scale.rate)


def is_sequence(marks: list[Mark]) -> bool:
    """Labels such as years, where those that are left out can be counted."""
    if len(marks) < 3 or not all(re.fullmatch(r"\d{1,9}", mark.text) for mark in marks):
        return False
    return len({int(b.text) - int(a.text) for a, b in pairwise(marks)}) == 1


def widest(marks: list[Mark], most: int, key: Key) -> int:
    """The cells that these labels need beside an upright axis."""
    fitted = [fit(key.braille(mark.text), most, LABEL_LINES) or [] for mark in marks]
    return max([CODE_CELLS, *(len(line) for lines in fitted for line in lines)])


def half_width(mark: Mark, most: int, key: Key) -> float:
    """How far a label under an axis reaches to either side of its tick."""
    cells = key.braille(mark.text)
    narrowest = next((width for width in range(1, most + 1) if fit(cells, width, LABEL_LINES)), CODE_CELLS)
    return width_of(max(narrowest, CODE_CELLS)) / 2
