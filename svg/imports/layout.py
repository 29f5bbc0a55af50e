"""Finds the table among a sheet's rows: its title, headings, units, body and footnotes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest

from touchplot.recognizer.errors import BadTable
from touchplot.svg.imports.dates import is_date
from touchplot.svg.imports.numbers import Cell, any_number, in_order, is_blank, is_number
from touchplot.svg.imports.rows import GAP, SPACE, Row

NO_TABLE = (
    "This is not a picture, a PDF or a table with numbers. A table needs a column of labels, dates or numbers, "
    "and a column of numbers beside it."
)
REMARK = re.compile(r"#|\*|(source|note|export|creat|generat|download)\w*\b.*:", re.IGNORECASE)
TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt):?", re.IGNORECASE)
YEAR = re.compile(r"(1[89]|20)\d\d")
MAX_CELLS = 100_000
# Rows that may stand above the headings, or below the data.
SURROUNDINGS = 40
# Without brackets, a unit is short, and is no capitalised word or date.
BARE_UNIT = re.compile(r"(?![A-Z][a-z]{2}|\d\d).{0,8}")


@dataclass(frozen=True)
class Column:
    heading: str
    cells: list[Cell]

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]


@dataclass(frozen=True)
class Table:
    title: str | None
    notes: list[str]
    columns: list[Column]


def find_table(rows: list[Row], separator: str) -> Table:
    above, headings, body = _split_head(rows)
    body, below = _split_foot([row for row in body if not headings or row.cells != headings.cells])
    if not body:
        raise BadTable(NO_TABLE)
    width = len(headings.cells) if headings else min(len(row.cells) for row in body if _is_data(row) or row is body[0])
    _check_widths(body, width, separator)
    grid = [[Cell(row.line, text) for text in row.cells + [""] * (width - len(row.cells))] for row in body]
    names = headings.cells if headings else [""] * width
    if headings and _runs_across(headings, body):
        across = [[Cell(headings.line, text) for text in names], *grid]
        columns = [Column(cells[0].text, cells[1:]) for cells in across]
    elif headings and len(body) == 1 and width > 2 and is_number(body[0].cells[0]):
        columns = [Column("", [Cell(headings.line, name) for name in names]), Column("", grid[0])]
    else:
        columns = [Column(name, list(cells)) for name, cells in zip(names, zip(*grid, strict=True), strict=True)]
    title = next((row for row in above if not REMARK.match(row.filled[0]) and not row.filled[0].endswith(":")), None)
    notes = [", ".join(row.filled).lstrip("# ") for row in above + below if row is not title]
    return Table(", ".join(title.filled) if title else None, notes, columns)


def _check_widths(body: list[Row], width: int, separator: str) -> None:
    if width * len(body) > MAX_CELLS:
        raise BadTable(f"The table is too large. The limit is {MAX_CELLS:,} cells.")
    for row in body:
        found = f"Line {row.line} has {len(row.cells)} cells, where {width} are expected."
        if len(row.cells) > width:
            raise BadTable(f"{found} Give every column a heading, and put quotation marks around a cell with a comma.")
        # Spaces do not show which cell is the empty one.
        if 1 < len(row.cells) < width and separator in (GAP, SPACE):
            raise BadTable(f"{found} Put semicolons between the cells, or n/a where a value is missing.")


def _is_data(row: Row) -> bool:
    return len(row.filled) > 1 and any(map(is_number, row.cells))


def _is_wordy(row: Row) -> bool:
    return not any(map(is_number, row.cells)) and not all(map(is_blank, row.cells[1:]))


def _split_head(rows: list[Row]) -> tuple[list[Row], Row | None, list[Row]]:
    """The rows above the table, its headings, and the rest."""
    data = [index for index, row in enumerate(rows) if _is_data(row) and not row.cells[0].startswith("# ")]
    if not data:
        raise BadTable(NO_TABLE)
    # Details of an export, such as "Rows,3", are narrower than the headings that follow them.
    widths = list(accumulate((len(row.cells) for row in rows), max, initial=0))
    wider = [
        i for i, row in enumerate(rows[: min(data[-1], SURROUNDINGS)]) if _is_wordy(row) and len(row.cells) > widths[i]
    ]
    start = next(index for index in data if index > max(wider, default=-1))
    wordy = [index for index in range(start) if _is_wordy(rows[index]) and not REMARK.match(rows[index].cells[0][:60])]
    wordy = wordy or [index for index in range(start) if rows[index].cells[0] == "#"]
    first, rest = rows[start], rows[start + 1 :]
    if not wordy or len(rows[wordy[-1]].cells) < len(first.cells):
        if _numbers_are_headings(first, rest):
            return rows[:start], first, rest
        if not wordy:
            if _is_pair_of_rows(first, rest):
                return rows[:start], first, rest
            _check_without_headings(rows[:start], first, rest)
            return rows[:start], None, rows[start:]
    last = wordy[-1]
    if last - 1 in wordy:
        upper, lower = rows[last - 1], rows[last]
        if len(upper.cells) >= len(lower.cells) and len(upper.filled) > 1 and _are_units(lower, first):
            return rows[: last - 1], _with_units(upper, lower), rows[last + 1 :]
        if len(set(lower.filled)) < len(lower.filled):
            return rows[: last - 1], _with_groups(upper, lower), rows[last + 1 :]
        heads_x = _is_position(first.cells[0]) and not _is_position(lower.cells[0])
        if len(upper.filled) >= len(lower.cells) and lower.line == upper.line + 1 and not heads_x:
            # Not headings, then, but a first row of data with something wrong in it.
            last -= 1
    body = rows[last + 1 :]
    return rows[:last], rows[last], body[1:] if all(map(is_blank, body[0].cells)) else body


def _numbers_are_headings(first: Row, rest: Sequence[Row]) -> bool:
    """As in "Country,2019,2020", or "Time,10 mg,20 mg"."""
    if not (below := next(filter(_is_data, rest), None)):
        return False
    corner, *cells = first.cells
    numbers = [number for cell in cells if (number := any_number(cell))]
    years = [cell for cell in cells if YEAR.fullmatch(cell)]
    return (
        not corner
        or (_is_position(below.cells[0]) and not _is_position(corner))
        or (len(years) == len(numbers) > 1 and in_order(list(map(int, years))))
        or (not numbers and not all(map(is_blank, cells)))
        or (all(number.unit for number in numbers) and all(_is_plain(cell) for cell in below.cells[1:]))
    )


def _is_pair_of_rows(first: Row, rest: Sequence[Row]) -> bool:
    """A school book's table of values: a row for x and a row for y."""
    values = [number.value for cell in first.cells[1:] if (number := any_number(cell))]
    return len(rest) == 1 and len(values) > 2 and in_order(values) and not _is_position(first.cells[0])


def _check_without_headings(above: Sequence[Row], first: Row, rest: Sequence[Row]) -> None:
    label, *cells = first.cells
    lone_year = YEAR.fullmatch(cells[0]) and not any(YEAR.fullmatch(row.cells[-1]) for row in rest)
    if rest and not _is_position(label) and (len(cells) > 1 or lone_year):
        raise BadTable(f"Line {first.line} could be headings or data. Put a row of headings, in words, above the data.")
    headed = above and above[-1].line + 1 == first.line and not REMARK.match(above[-1].cells[0])
    if headed and all(re.fullmatch(r"-?\d+,\d+", ",".join(row.cells)) for row in [first, *rest] if _is_data(row)):
        raise BadTable(
            f"Line {above[-1].line} has one heading, but line {first.line} has two numbers, or one with a "
            "decimal comma. A table needs two columns, each with its heading."
        )


def _is_position(text: str) -> bool:
    return is_number(text) or is_date(text)


def _is_plain(text: str) -> bool:
    number = any_number(text)
    return not (number and number.unit)


def _are_units(row: Row, data: Row) -> bool:
    bracketed = all(is_blank(cell) or cell[0] + cell[-1] in ("()", "[]") for cell in row.cells)
    short = all(BARE_UNIT.fullmatch(cell) for cell in row.cells)
    return bracketed or (short and (not row.cells[0] or _is_position(data.cells[0])))


def _with_units(names: Row, units: Row) -> Row:
    pairs = zip_longest(names.cells, units.cells, fillvalue="")
    return Row(names.line, [name if is_blank(unit) else f"{name} ({unit.strip('()[]')})" for name, unit in pairs])


def _with_groups(groups: Row, names: Row) -> Row:
    """A merged cell's text stands only over the first of its columns."""
    group, cells = "", []
    for upper, name in zip_longest(groups.cells[: len(names.cells)], names.cells):
        group = upper or group
        cells.append(f"{group} {name}".strip())
    return Row(names.line, cells)


def _split_foot(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The body, and the totals and footnotes under it."""
    end = len(rows)
    while end > max(1, len(rows) - SURROUNDINGS):
        row, label = rows[end - 1], rows[end - 1].cells[0]
        unlike = len(label.split()) > 4 or bool(REMARK.match(label)) or _is_position(rows[0].cells[0])
        apart = unlike or row.line > rows[end - 2].line + 1
        if not (TOTAL.fullmatch(label) and end > 2 or (apart and not _is_data(row) and not _is_position(label))):
            break
        end -= 1
    return rows[:end], rows[end:]


def _runs_across(headings: Row, body: list[Row]) -> bool:
    """Whether x runs along the headings, with a series in each row."""
    along = headings.cells[1:]
    if len(along) < 2 or _is_position(body[0].cells[0]):
        return False
    return len(body) == 1 or (len(along) > 2 and all(_is_position(text) and _is_plain(text) for text in along))
