"""One series as a reader meets it: its name, its look, and the words for each of its points."""

import math
from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import groupby

import numpy as np

from touchplot.recognizer.chart import Chart, Series, Value
from touchplot.svg.geometry.polylines import Array
from touchplot.svg.plot.axis_ruler import AxisKey, Ruler
from touchplot.svg.wording.dates import MINUTE, common_grain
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
    # A point is worded for its shape and again for its stop, and wording is the slowest step.
    _words: dict[Datum, tuple[str, str]] = field(default_factory=dict, init=False)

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
    def exact(self) -> bool:
        """Whether every value was typed, so that no two are too close to tell apart."""
        return not self.y.measured and self.data.keys() <= set(self.series.printed)

    @cached_property
    def typed_xs(self) -> set[Value]:
        """The x of each point that was typed and not measured."""
        return set() if self.x.measured else {self.data[i][0] for i in self.series.printed if i in self.data}

    @cached_property
    def _typed_grain(self) -> float:
        return common_grain(list(map(self.x.plain, self.typed_xs))) if self.x.axis.scale == "date" else MINUTE

    @cached_property
    def runs(self) -> list[list[int]]:
        """The indices of each stretch between gaps."""
        return [list(run) for drawn, run in groupby(range(len(self.series.points)), self.data.__contains__) if drawn]

    @cached_property
    def positions(self) -> list[tuple[float, float]]:
        """Each point's position on the two axes. A gap has NaN for both."""
        across, up = self.x.position, self.y.position
        return [(math.nan, math.nan) if y is None else (across(x), up(y)) for x, y in self.series.points]

    @cached_property
    def path(self) -> Array:
        return np.array(self.positions).reshape(-1, 2)

    def at(self, index: float) -> Datum:
        """A point, or at a fractional index a place on the line between two."""
        start, share = int(index), index % 1
        if not share:
            return self.data[start]
        (x, y), (next_x, next_y) = self.positions[start : start + 2]
        return self.x.value_at((1 - share) * x + share * next_x), self.y.value_at((1 - share) * y + share * next_y)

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

    @cached_property
    def _edges(self) -> list[float]:
        return sorted(self.chart.edges or []) if self.series.kind == "bar" else []

    def bin(self, x: Value) -> tuple[float, float] | None:
        """The edges of the histogram's bin that holds x."""
        edges = self._edges
        above = bisect(edges, self.x.plain(x)) if edges else 0
        return (edges[above - 1], edges[above]) if 0 < above < len(edges) else None

    def say_x(self, x: Value) -> str:
        if edges := self.bin(x):
            return " to ".join(map(self.x.say_place, edges))
        return self.x.say_exactly(x, self._typed_grain) if x in self.typed_xs else self.x.say_place(x)

    def say_end(self, x: Value) -> str:
        """The x at which a stretch starts or ends."""
        return self.x.say_exactly(x, self._typed_grain) if x in self.typed_xs else self.x.say_end(x)

    def say_y(self, y: float) -> str:
        if self.stacked and self.y.axis.scale == "unknown":
            # A segment's size is no place on the axis.
            percent = say_number(Decimal(round(100 * y / self.y.span)), "%")
            return f"about {percent} of the plot's {'height' if self.y.upright else 'width'}"
        return self.y.say_exactly(y) if y in self.printed else self.y.say(y)

    def words(self, datum: Datum) -> tuple[str, str]:
        """For its x and its y."""
        if datum not in self._words:
            self._words[datum] = self.say_x(datum[0]), self.say_y(datum[1])
        return self._words[datum]

    def say(self, datum: Datum) -> str:
        return ", ".join(self.words(datum))


def tracks_of(chart: Chart, rulers: dict[AxisKey, Ruler]) -> list[Track]:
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
