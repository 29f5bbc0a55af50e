"""Corrections to whole series."""

from typing import ClassVar, Literal

from pydantic import Field

from touchplot.recognizer.chart import Chart, Series, SeriesKind
from touchplot.server.corrections.base import Edit, Index, Line, axis_of, item_of, series_of
from touchplot.server.corrections.points import Point, points_of, set_points
from touchplot.server.corrections.values import rounded
from touchplot.server.store.errors import Unfit


class RenameSeries(Edit):
    label: ClassVar[str] = "rename a series"
    op: Literal["rename-series"]
    series: int
    text: Line

    def apply(self, chart: Chart) -> None:
        series_of(chart, self.series).name = self.text or None


class AddSeries(Edit):
    """Adds a series with no points yet."""

    label: ClassVar[str] = "add a series"
    op: Literal["add-series"]
    kind: SeriesKind

    def apply(self, chart: Chart) -> None:
        chart.series.append(Series(kind=self.kind, points=[]))
        chart.words_only = False


class DeleteSeries(Edit):
    label: ClassVar[str] = "delete a series"
    op: Literal["delete-series"]
    series: int

    def apply(self, chart: Chart) -> None:
        chart.series.remove(series_of(chart, self.series))


class SetSeriesKind(Edit):
    """A line with markers that becomes points or bars keeps only its markers."""

    label: ClassVar[str] = "change the kind of a series"
    op: Literal["series-kind"]
    series: int
    kind: SeriesKind

    def apply(self, chart: Chart) -> None:
        series = series_of(chart, self.series)
        if series.kind == self.kind:
            return
        points = [point for point in points_of(series) if (point.marker if series.markers else point.y is not None)]
        if self.kind == "line":
            points.sort(key=lambda point: chart.x_axis.position(point.x))
            for point in points:
                point.marker = True
        series.kind = self.kind
        set_points(series, points)


class SetSeriesAxis(Edit):
    """Reads a series against the other y axis."""

    label: ClassVar[str] = "move a series to the other axis"
    op: Literal["series-axis"]
    series: int
    axis: Literal["y", "y2"]

    def apply(self, chart: Chart) -> None:
        move_to_axis(chart, series_of(chart, self.series), self.axis)


def move_to_axis(chart: Chart, series: Series, key: Literal["y", "y2"]) -> None:
    if series.axis != key:
        old, new = chart.value_axis(series), axis_of(chart, key)
        series.points = [
            (x, None if y is None else rounded(new, new.number_at(old.position(y)))) for x, y in series.points
        ]
        series.axis, series.printed = key, []


class Pair(Edit):
    series: int
    other: int

    def both(self, chart: Chart) -> tuple[Series, Series]:
        if self.series == self.other:
            raise Unfit("Choose two different series.")
        return series_of(chart, self.series), series_of(chart, self.other)


class MergeSeries(Pair):
    """Puts the other series' points into this one. Two pieces of a line are joined end to end."""

    label: ClassVar[str] = "merge two series"
    op: Literal["merge-series"]

    def apply(self, chart: Chart) -> None:
        series, other = self.both(chart)
        if series.kind != other.kind:
            raise Unfit("Only series of one kind can be merged. Change the kind of one first.")
        move_to_axis(chart, other, series.axis)

        def place(point: Point) -> float:
            return chart.x_axis.position(point.x)

        pieces = sorted(filter(None, map(points_of, (series, other))), key=lambda piece: min(map(place, piece)))
        points = [point for piece in pieces for point in piece]
        if series.kind == "bar" and len(set(map(place, points))) < len(points):
            raise Unfit("Both series have a bar in the same place. Delete one of those bars first.")
        if series.kind != "line" or all(piece == sorted(piece, key=place) for piece in pieces):
            points.sort(key=place)
        # The other piece may fill what was a gap.
        filled = [(place(piece[0]), place(piece[-1])) for piece in pieces]
        kept = [p for p in points if p.y is not None or sum(low <= place(p) <= high for low, high in filled) < 2]
        set_points(series, kept)
        series.name = series.name or other.name
        chart.series.remove(other)


class SplitSeries(Edit):
    """Makes a new series of the points from one on."""

    label: ClassVar[str] = "split a series"
    op: Literal["split-series"]
    series: int
    index: Index

    def apply(self, chart: Chart) -> None:
        series = series_of(chart, self.series)
        points = points_of(series)
        item_of(points, self.index, "point")
        if not self.index:
            raise Unfit("Choose a point after the first: the new series starts there.")
        rest = series.model_copy(update={"id": 0, "name": None})
        set_points(rest, points[self.index :])
        set_points(series, points[: self.index])
        chart.series.insert(chart.series.index(series) + 1, rest)


class SwapSeries(Pair):
    """Swaps two series' names, or where lines were confused at a crossing, their points from one on."""

    label: ClassVar[str] = "swap two series"
    op: Literal["swap-series"]
    index: Index | None = Field(None, description="Of a point of `series`. With none, the names are swapped.")

    def apply(self, chart: Chart) -> None:
        series, other = self.both(chart)
        if self.index is None:
            series.name, other.name = other.name, series.name
            return
        if (series.kind, series.axis) != (other.kind, other.axis):
            raise Unfit("Only series of one kind, on one axis, can swap their points.")
        start = chart.x_axis.position(item_of(series.points, self.index, "point")[0])
        ours, theirs = points_of(series), points_of(other)
        for one, head, tail in ((series, ours, theirs), (other, theirs, ours)):
            before = [point for point in head if chart.x_axis.position(point.x) < start]
            set_points(one, before + [point for point in tail if chart.x_axis.position(point.x) >= start])
