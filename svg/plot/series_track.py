"""One series as a reader meets it: its name, its look, and the words for each of its points."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import groupby

import numpy as np

from touchplot.recognizer.chart import Chart, Series, Value
from touchplot.svg.geometry.polylines import Array
from touchplot.svg.plot.axis_ruler import Ruler, rulers_of
from touchplot.svg.wording.numbers import say_number
from touchplot.svg.wording.sentences import tidy

Datum = tuple[Value, float]


@dataclass(frozen=True, eq=False)
class Track:
    chart: Chart
    series: Series
    number: int
    id: str
    name: str
    x: Ruler
    y: Ruler

    @cached_property
    def data(self) -> dict[int, Datum]:
        """The points that are not gaps, by their index in the series."""
        return {index: (x, y) for index, (x, y) in enumerate(self.series.points) if y is not None}

    @cached_property
    def markers(self) -> dict[int, Datum]:
        indices = set(self.series.markers) if self.series.kind == "line" else set()
        return {index: datum for index, datum in self.data.items() if index in indices}

    @cached_property
    def printed(self) -> set[float]:
        """The values that stand in print on the chart, which are no estimates."""
        return {self.data[index][1] for index in self.series.printed if index in self.data}

    @cached_property
    def runs(self) -> list[list[int]]:
        """The indices of each stretch between gaps."""
        return [list(run) for drawn, run in groupby(range(len(self.series.points)), self.data.__contains__) if drawn]

    @cached_property
    def path(self) -> Array:
        """Each point's position on the two axes. A gap is a row of NaN."""
        path = np.full((len(self.series.points), 2), np.nan)
        for index, (x, y) in self.data.items():
            path[index] = self.x.position(x), self.y.position(y)
        return path

    def at(self, index: float) -> Datum:
        """A point, or at a fractional index a place on the line between two."""
        start, share = int(index), index % 1
        if not share:
            return self.data[start]
        x, y = ((1 - share) * self.path[start] + share * self.path[start + 1]).tolist()
        return self.x.axis.number_at(x), self.y.axis.number_at(y)

    @property
    def stacked(self) -> bool:
        return self.chart.stacked and self.series.kind == "bar"

    @cached_property
    def heading(self) -> str:
        """Its name and printed look, such as "Perth, red dashed line with squares"."""
        style = self.series.style
        marker = tidy(style.marker)
        markers = marker and marker + ("es" if marker.endswith(("s", "x")) else "s")
        look = {
            "line": [style.color, style.dash, "line", markers and f"with {markers}"],
            "scatter": [style.color, markers],
            "bar": [style.color],
        }[self.series.kind]
        axis = f"on the {self.y.name.lower()}" if self.y.key == "y2" else ""
        return ", ".join(filter(None, [self.name, tidy(" ".join(filter(None, look))), axis]))

    def bin(self, x: Value) -> tuple[float, float] | None:
        """The edges of the histogram's bin that holds x."""
        edges = sorted(self.chart.edges or []) if self.series.kind == "bar" else []
        above = bisect(edges, self.x.plain(x))
        return (edges[above - 1], edges[above]) if 0 < above < len(edges) else None

    def say_x(self, x: Value) -> str:
        return " to ".join(map(self.x.say_place, self.bin(x) or [x]))

    def say_y(self, y: float) -> str:
        if self.stacked and self.y.axis.scale == "unknown":
            # A segment's size is no place on the axis.
            percent = say_number(Decimal(round(100 * y / self.y.span)), "%")
            return f"about {percent} of the plot's {'height' if self.y.upright else 'width'}"
        return self.y.say_exactly(y) if y in self.printed else self.y.say(y)

    def say(self, datum: Datum) -> str:
        return f"{self.say_x(datum[0])}, {self.say_y(datum[1])}"


def tracks_of(chart: Chart) -> list[Track]:
    rulers = rulers_of(chart)
    printed = Counter(tidy(series.name) for series in chart.series)
    tracks = []
    for number, series in enumerate(chart.series, 1):
        name = tidy(series.name)
        if not name:
            name = (rulers[series.axis].label if len(chart.series) == 1 else "") or f"Series {number}"
        elif printed[name] > 1:
            name = f"{name} (series {number})"
        id = f"{series.kind}{series.id}"
        tracks.append(Track(chart, series, number, id, name, rulers["x"], rulers[series.axis]))
    return tracks
