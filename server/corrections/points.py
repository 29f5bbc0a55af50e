"""Corrections to single points: in the picture, where the value follows, or in the table, where the pixel does."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, Literal

from pydantic import Field

from touchplot.recognizer.chart import DAY, EPOCH, Axis, Chart, Pixel, Series, Tick, Value
from touchplot.server.corrections.base import Edit, Index, Line, Place, item_of, series_of
from touchplot.server.corrections.placement import Placement, measure
from touchplot.server.corrections.values import (
    CATEGORY_REACH,
    is_stacked,
    read_value,
    rounded,
    set_tips,
    span_of,
    tips_of,
    value_at,
)
from touchplot.server.store.errors import Unfit
from touchplot.svg.imports.axes import date_axis, number_axis

# As a share of the axis: how far outside the plot a point of a pictured chart may be.
OVERHANG = 0.25


@dataclass
class Point:
    """All that a series holds of one point, in its four lists."""

    x: Value
    y: float | None
    pixel: Pixel | None = None
    marker: bool = False
    printed: bool = False


def points_of(series: Series) -> list[Point]:
    pixels = series.pixels if len(series.pixels) == len(series.points) else [None] * len(series.points)
    markers, printed = set(series.markers), set(series.printed)
    return [
        Point(x, y, pixel, index in markers, index in printed)
        for index, ((x, y), pixel) in enumerate(zip(series.points, pixels, strict=True))
    ]


def set_points(series: Series, points: list[Point]) -> None:
    series.points = [(point.x, point.y) for point in points]
    pixels = [point.pixel for point in points if point.pixel]
    series.pixels = pixels if len(pixels) == len(points) else []
    series.markers = [index for index, point in enumerate(points) if point.marker and series.kind == "line"]
    series.printed = [index for index, point in enumerate(points) if point.printed]


def check_vacant(chart: Chart, series: Series, x: Value) -> None:
    if series.kind == "bar" and chart.x_axis.number(x) in (chart.x_axis.number(other) for other, _ in series.points):
        raise Unfit("This series has a bar there already. Change that one.")


def insert(chart: Chart, series: Series, point: Point) -> int:
    """In order of x, whichever way the series runs. One that doubles back takes it where it is least of a detour."""
    points = points_of(series)
    places = [chart.x_axis.position(other.x) for other in points]
    here = chart.x_axis.position(point.x)
    check_vacant(chart, series, point.x)
    if places == sorted(places):
        index = sum(place <= here for place in places)
    elif places == sorted(places, reverse=True):
        index = sum(place >= here for place in places)
    else:
        index = least_detour(chart, series, point)
    point.marker = bool(series.markers) and point.y is not None
    set_points(series, [*points[:index], point, *points[index:]])
    return index


def least_detour(chart: Chart, series: Series, point: Point) -> int:
    """The index at which the point makes the line the least longer."""
    y_axis = chart.value_axis(series)

    def place(x: Value, y: float | None) -> tuple[float, float]:
        return chart.x_axis.position(x), 0 if y is None else y_axis.position(y)

    path, new = [place(x, y) for x, y in series.points], place(point.x, point.y)
    between = [math.dist(a, new) + math.dist(new, b) - math.dist(a, b) for a, b in pairwise(path)]
    detours = [math.dist(new, path[0]), *between, math.dist(path[-1], new)]
    return detours.index(min(detours))


def is_near_plot(along: float, up: float) -> bool:
    return -OVERHANG <= along <= 1 + OVERHANG and -OVERHANG <= up <= 1 + OVERHANG


def measured(chart: Chart, series: Series, pixel: Pixel) -> tuple[Value, float]:
    """The x at a place in the picture, and the value of a tip there."""
    along, up = measure(chart, pixel, series.axis)
    if not is_near_plot(along, up):
        raise Unfit("That place is outside the plot.")
    x = value_at(chart.x_axis, along, math.inf if series.kind == "bar" else CATEGORY_REACH)
    if series.kind == "bar" and chart.edges:
        middles = [(left + right) / 2 for left, right in pairwise(chart.edges)]
        x = min(middles, key=lambda middle: abs(chart.x_axis.position(middle) - along))
    y_axis = chart.value_axis(series)
    return x, rounded(y_axis, y_axis.number_at(up))


class MovePoint(Edit):
    """Moves a point to a place in the picture. A bar keeps its category."""

    label: ClassVar[str] = "move a point"
    op: Literal["move-point"]
    series: int
    index: Index
    at: Place

    def apply(self, chart: Chart) -> None:
        series = series_of(chart, self.series)
        points, tips = points_of(series), tips_of(chart)
        point = item_of(points, self.index, "point")
        x, tips[series.id, self.index] = measured(chart, series, self.at)
        point.printed = False
        if series.kind == "bar" and point.pixel:
            placement = Placement(chart)
            (along, _), (_, up) = placement.positions([point.pixel, self.at])
            point.pixel = placement.pixel((along, up))
        else:
            point.x, point.pixel = x, self.at
        set_points(series, points)
        set_tips(chart, tips)


class AddPoint(Edit):
    """Adds a point at a place in the picture."""

    label: ClassVar[str] = "add a point"
    op: Literal["add-point"]
    series: int
    at: Place

    def apply(self, chart: Chart) -> None:
        series = series_of(chart, self.series)
        x, y = measured(chart, series, self.at)
        if is_stacked(chart, series):
            below = [one for one in chart.series[: chart.series.index(series)] if is_stacked(chart, one)]
            pile = sum(size for one in below for at, size in one.points if at == x and size and size * y > 0)
            y = rounded(chart.value_axis(series), y - pile)
        insert(chart, series, Point(x, y, self.at))


class DeletePoint(Edit):
    label: ClassVar[str] = "delete a point"
    op: Literal["delete-point"]
    series: int
    index: Index

    def apply(self, chart: Chart) -> None:
        series = series_of(chart, self.series)
        points = points_of(series)
        item_of(points, self.index, "point")
        set_points(series, points[: self.index] + points[self.index + 1 :])


class SetRow(Edit):
    """Types one or both values of a row of the table. A typed value is exact, and an empty y is a gap."""

    label: ClassVar[str] = "edit the table"
    op: Literal["row"]
    series: int
    index: Index | None = Field(None, description="With none, the row is new.")
    x: Line | None = None
    y: Line | None = None

    def apply(self, chart: Chart) -> None:
        series = series_of(chart, self.series)
        points, y_axis = points_of(series), chart.value_axis(series)
        if self.index is None and not (self.x and self.y):
            raise Unfit("A new row needs both its values.")
        point = Point(0, None, (0, 0)) if self.index is None else item_of(points, self.index, "row")
        if self.x is not None:
            x = read_x(chart, self.x)
            if x != point.x:
                check_vacant(chart, series, x)
            point.x = x
        if self.y is not None:
            point.y = read_y(y_axis, series, self.y)
            point.printed, point.marker = point.y is not None, point.marker and point.y is not None
        if self.index is None:
            index = insert(chart, series, point)
        else:
            index = self.index
            set_points(series, points)
        follow_values(chart, series, index, keeps_x=self.x is None)


def read_x(chart: Chart, text: str) -> Value:
    """A label that a category axis lacks is added to its end."""
    axis = chart.x_axis
    if axis.scale == "category" and text and text not in (tick.text for tick in axis.ticks):
        axis.ticks.append(Tick(value=len(axis.ticks), text=text))
    return read_value(axis, text)


def read_y(axis: Axis, series: Series, text: str) -> float | None:
    """A bar may have no size, even on a log axis."""
    if series.kind == "bar" and text == "0":
        return 0
    return float(read_value(axis, text)) if text else None


def follow_values(chart: Chart, changed: Series, index: int, keeps_x: bool) -> None:
    """Moves the pixel of a typed point, and of any segment piled on it. With no picture, the axes grow to hold it."""
    x, tips = changed.points[index][0], tips_of(chart)
    moved = [(changed, index)]
    if is_stacked(chart, changed):
        piled = (one for one in chart.series if is_stacked(chart, one) and one is not changed)
        moved += [(one, i) for one in piled for i, (at, _) in enumerate(one.points) if at == x]
    for series, i in moved:
        y_axis, tip = chart.value_axis(series), tips.get((series.id, i))
        along = chart.x_axis.position(x)
        up = y_axis.position(tip) if tip or (tip == 0 and y_axis.scale != "log") else 0
        if chart.corners is None:
            series.pixels = []
            widen(chart.x_axis, along)
            widen(y_axis, up)
        elif not is_near_plot(along, up):
            raise Unfit("That lies far outside the plot. If the axis is wrong, correct it first.")
        elif series.pixels:
            placement = Placement(chart)
            if series.kind == "bar" and (keeps_x or series is not changed):
                along = placement.positions(series.pixels[i])[0, 0]
            series.pixels[i] = placement.pixel((along, up))


def widen(axis: Axis, position: float) -> None:
    if 0 <= position <= 1:
        return
    spare = 0.5 / span_of(axis) if axis.scale == "category" else 0
    start, end = (position - spare, 1.0) if position < 0 else (0.0, position + spare)
    low, high = axis.number_at(start), axis.number_at(end)
    if axis.scale == "date":
        grown = date_axis([EPOCH + round(day * 1440) * DAY / 1440 for day in (low, high)], "")
    elif axis.scale == "linear":
        grown = number_axis([float(f"{end:.12g}") for end in (low, high)], "", "")
    else:
        grown = axis.model_copy(update={"range": (low, high)})
    axis.ticks, axis.range, axis.confirmed = grown.ticks, grown.range, []
