"""A table's columns as a chart."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from touchplot.recognizer.chart import Axis, Chart, Doubt, Series, SeriesKind, Style, Value
from touchplot.recognizer.errors import BadTable
from touchplot.svg.imports.axes import category_axis, date_axis, number_axis
from touchplot.svg.imports.columns import Roles
from touchplot.svg.imports.dates import read_dates
from touchplot.svg.imports.layout import Table
from touchplot.svg.imports.numbers import any_number, decimal_mark, in_order, read_numbers
from touchplot.svg.wording.dates import iso
from touchplot.svg.wording.units import UNITS

MAX_SERIES, MAX_VALUES, MAX_LABELS = 50, 20_000, 500
# With more points than this, bars grow too thin for a finger and markers run together.
MOST_MARKS = 40
BRACKETS = re.compile(r"[(\[]([^()\[\]\d]+)[)\]]$")


@dataclass(frozen=True)
class Readings:
    """One series: its values by row."""

    name: str
    heading: str
    unit: str
    values: dict[int, float | None]


def plot(table: Table, roles: Roles, separator: str, kind: SeriesKind | None) -> Chart:
    if len(roles.x.cells) * len(roles.values) > MAX_VALUES:
        raise BadTable(f"The table is too large. The limit is {MAX_VALUES:,} values.")
    if unlabelled := next((cell for cell in roles.x.cells if not cell.text), None):
        raise BadTable(f"Line {unlabelled.line} has values, but no label, date or number to say where they belong.")
    numbers = [any_number(text) for text in roles.x.texts]
    numeric = kind != "bar" and all(number and not number.unit.isalpha() for number in numbers)
    mark = decimal_mark([column.cells for column in roles.values + [roles.x] * numeric], separator)
    readings = _readings(roles, mark)
    x_axis, xs = _x_axis(roles, mark if numeric else None, kind)
    kind = kind or _suitable_kind(x_axis, [[xs[row] for row in one.values] for one in readings])

    sides = _sides(readings)
    y_axes = [_y_axis(side, kind) for side in sides]
    return Chart(
        kind=kind,
        title=table.title,
        nearby_text="\n".join(table.notes) or None,
        x_axis=x_axis,
        y_axis=y_axes[0],
        y2_axis=y_axes[1] if len(sides) > 1 else None,
        series=[_series(one, xs, kind, x_axis, on_second=one not in sides[0]) for one in readings],
        doubts=[
            Doubt(code="column-left-out", message=f"The column “{column.heading}” has no numbers, and was left out.")
            for column in roles.unused
        ],
    )


def _readings(roles: Roles, mark: str) -> list[Readings]:
    groups: dict[str, list[int]] = defaultdict(list)
    for row, name in enumerate(roles.names.texts if roles.names else [""] * len(roles.x.cells)):
        groups[name].append(row)
    found = []
    for column in roles.values:
        values, unit = read_numbers(column.cells, mark)
        for name, rows in groups.items():
            if any(values[row] is not None for row in rows):
                found.append(Readings(name, column.heading, unit, {row: values[row] for row in rows}))
    if len(found) > MAX_SERIES:
        raise BadTable(f"The table has {len(found):,} series, and the limit is {MAX_SERIES}. Keep fewer of them.")
    uses, mixed = Counter(one.name for one in found), len({one.unit for one in found}) > 2
    named = []
    for one in found:
        name = one.name if one.name and uses[one.name] == 1 else ", ".join(filter(None, (one.name, one.heading)))
        named.append(
            Readings(f"{name} ({one.unit})" if mixed and one.unit else name, one.heading, one.unit, one.values)
        )
    return named


def _x_axis(roles: Roles, mark: str | None, kind: SeriesKind | None) -> tuple[Axis, list[Value]]:
    """`mark` is None where the column is not numbers."""
    x = roles.x
    if kind != "bar" and (moments := read_dates(x.cells, x.heading)) and len(set(moments)) > 1:
        return date_axis(moments, x.heading), list(map(iso, moments))
    if mark:
        values, unit = read_numbers(x.cells, mark)
        numbers = [value for value in values if value is not None]
        return number_axis(numbers, x.heading, unit), list(numbers)
    labels = list(dict.fromkeys(x.texts)) if roles.names else x.texts
    if len(labels) > MAX_LABELS:
        raise BadTable(
            f"The first column has {len(labels):,} labels, and the limit is {MAX_LABELS}. "
            "If they are meant as numbers or dates, write them all in one way."
        )
    uses = Counter(labels)
    return category_axis(labels, x.heading), [text if uses[text] == 1 else row for row, text in enumerate(x.texts)]


def _suitable_kind(axis: Axis, places: list[list[Value]]) -> SeriesKind:
    if axis.scale == "category":
        return "bar" if len(axis.ticks) <= MOST_MARKS else "line"
    numbers = [[axis.number(x) for x in xs] for xs in places]
    return "line" if all(in_order(sorted(xs) if axis.scale == "date" else xs) for xs in numbers) else "scatter"


def _unit(one: Readings) -> str:
    bracketed = BRACKETS.search(one.heading)
    return one.unit or (bracketed[1] if bracketed else "")


def _sides(readings: list[Readings]) -> list[list[Readings]]:
    """Series in two units, such as rain and temperature, get an axis for each."""
    units = list(dict.fromkeys(map(_unit, readings)))
    if len(units) == 2 and any(one.unit or (all(units) and _unit(one) in UNITS) for one in readings):
        return [[one for one in readings if _unit(one) == unit] for unit in units]
    return [readings]


def _y_axis(readings: list[Readings], kind: SeriesKind) -> Axis:
    values = [value for one in readings for value in one.values.values() if value is not None]
    headings, units = {one.heading for one in readings}, set(map(_unit, readings))
    label = headings.pop() if len(headings) == 1 else ""
    shared = len(units) == 1 and (readings[0].unit or (not label and _unit(readings[0]) in UNITS))
    return number_axis(values + [0.0] * (kind == "bar"), label, units.pop() if shared else "")


def _series(readings: Readings, xs: list[Value], kind: SeriesKind, x_axis: Axis, on_second: bool) -> Series:
    points = [(xs[row], y) for row, y in readings.values.items() if y is not None or kind == "line"]
    if x_axis.scale == "date":
        points.sort(key=lambda point: x_axis.number(point[0]))
    known = [index for index, (_, y) in enumerate(points) if y is not None]
    marked = kind == "line" and len(known) <= MOST_MARKS
    return Series(
        name=readings.name or None,
        kind=kind,
        axis="y2" if on_second else "y",
        style=Style(marker="circle" if marked else None),
        points=points,
        markers=known if marked else [],
        printed=known,
    )
