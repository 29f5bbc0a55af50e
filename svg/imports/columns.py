"""Which of a table's columns is x, which hold values, and which names the series."""

from dataclasses import dataclass
from itertools import pairwise

from touchplot.recognizer.errors import BadTable
from touchplot.svg.imports.dates import is_date
from touchplot.svg.imports.layout import NO_TABLE, Column
from touchplot.svg.imports.numbers import any_number, is_blank, is_number

ROW_NUMBERS = ("", "#", "no", "no.", "id", "index", "row")


@dataclass(frozen=True)
class Roles:
    x: Column
    values: list[Column]
    # In a "long" table, the column that says which series each row belongs to.
    names: Column | None
    unused: list[Column]


def choose_columns(columns: list[Column]) -> Roles:
    columns = [column for column in columns if any(column.texts)]
    if len(columns) > 2 and _counts_rows(columns[0]):
        del columns[0]
    if len(columns) < 2:
        raise BadTable(NO_TABLE)
    names = _names(columns)
    x, *rest = (column for column in columns if column is not names)
    if _has_numbers(x):
        # Labels or dates that stand to the right of their values.
        others = [column for column in rest if not _has_numbers(column)]
        if others and (len(rest) == 1 or is_date(others[0].texts[0]) or _labels_rows(others[0], x)):
            x, rest = others[0], [x, *(column for column in rest if column is not others[0])]
    values = [column for column in rest if _has_numbers(column)]
    if not values:
        raise BadTable(NO_TABLE)
    unused = [column for column in rest if not _has_numbers(column) and not all(map(is_blank, column.texts))]
    return Roles(x, values, names, unused)


def _has_numbers(column: Column) -> bool:
    """Even one, so that a column with mistakes is refused and never passed over."""
    return any(map(is_number, column.texts))


def _labels_rows(words: Column, first: Column) -> bool:
    """A different word in every row, where the first column is no scale. A ranking falls too, but by uneven steps."""
    numbers = [number.value for text in first.texts if (number := any_number(text))]
    steps = {round(b - a, 9) for a, b in pairwise(numbers)}
    is_scale = all(step > 0 for step in steps) or len(steps) == 1
    return len(set(filter(None, words.texts))) == len(words.cells) and not is_scale


def _counts_rows(column: Column) -> bool:
    counts = [[str(number + start) for number in range(len(column.cells))] for start in (0, 1)]
    return column.heading.lower() in ROW_NUMBERS and column.texts in counts


def _names(columns: list[Column]) -> Column | None:
    if len(columns) < 3:
        return None
    if columns[0].heading.lower() == "series":
        return columns[0]
    for names, x in ((columns[1], columns[0]), (columns[0], columns[1]), (columns[2], columns[0])):
        wordy = all(names.texts) and not _has_numbers(names) and not is_date(names.texts[0])
        distinct = len(set(zip(names.texts, x.texts, strict=True))) == len(x.cells)
        if wordy and distinct and _repeats(names) and _repeats(x):
            return names
    return None


def _repeats(column: Column) -> bool:
    return 1 < len(set(column.texts)) <= 2 / 3 * len(column.cells)
