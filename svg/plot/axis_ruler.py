"""One axis as a reader meets it: what a value on it is called, and how high it sounds."""

import math
import re
from bisect import bisect
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Literal

from touchplot.recognizer.chart import Axis, Chart, Tick, Value, days
from touchplot.svg.plot.size import PLOT_HEIGHT, PLOT_WIDTH, plot_size
from touchplot.svg.wording.dates import MINUTE, Calendar, grain_for, round_moment
from touchplot.svg.wording.numbers import decimal, round_to, say_number
from touchplot.svg.wording.sentences import listed, tidy
from touchplot.svg.wording.units import split_label

# As a share of the axis, where it states no precision: about half a unit of the canvas.
DEFAULT_PRECISION = 1 / 2000
# As a share of the axis: finer than any printed number, but rid of the noise in a computed one.
TICK_PRECISION = 1e-7
# As a share of the value. Any coarser, and a value on a log axis could round to zero.
COARSEST_LOG_PRECISION = 0.25
# In categories: a point this near a label belongs to it.
CATEGORY_REACH = 0.05
# In days. On a longer axis, the time of day of a place between points is clutter.
TIMED_SPAN = 7
# More labels than this are too many to hear in one sentence.
LISTED_CATEGORIES = 12
# Fractions, multiples of π and clock times say more as printed than as decimals.
SPOKEN_AS_PRINTED = re.compile(r"π|\d[/:]\d")
# In lengths of the axis. Geometry takes a value that lies further out to lie here, so that its squares stay finite.
FURTHEST = 1e6

AxisKey = Literal["x", "y", "y2"]


@dataclass(frozen=True, eq=False)
class Ruler:
    axis: Axis
    key: AxisKey
    name: str
    upright: bool
    plot: tuple[int, int] = (PLOT_WIDTH, PLOT_HEIGHT)
    # Each label and date is looked up once, since every point asks several times.
    _numbers: dict[str, float] = field(default_factory=dict, init=False)

    @property
    def length(self) -> int:
        """In canvas units."""
        return self.plot[self.upright]

    def position(self, value: Value) -> float:
        """As `Axis.position`, but never further out than `FURTHEST`."""
        number, (start, end) = self.plain(value), self.ends
        if self.axis.scale == "log":
            if number == 0:
                # A bar of no size. Zero lies endlessly far beyond the edge with the smaller exponent.
                return float(start > end)
            number = self.axis.number(number)
        return clamp((number - start) / (end - start), -FURTHEST, FURTHEST)

    def value_at(self, position: float) -> float:
        """A value, days, or a category's index."""
        start, end = self.ends
        return self.axis.number_at(position) if self.axis.scale == "log" else start + position * (end - start)

    def plain(self, value: Value) -> float:
        """The value as a float: itself, days, or a category's index."""
        if not isinstance(value, str):
            return value
        if value not in self._numbers:
            self._numbers[value] = self._indices[value] if value in self._indices else self.axis.number(value)
        return self._numbers[value]

    @cached_property
    def _indices(self) -> dict[str, float]:
        """A label that repeats means its first place."""
        ticks = self.axis.ticks if self.axis.scale == "category" else []
        return {tick.text: float(index) for index, tick in reversed(list(enumerate(ticks)))}

    @cached_property
    def ends(self) -> tuple[float, float]:
        """The plot's edges on the even scale of `Axis.number`."""
        return self.axis.number(self.axis.range[0]), self.axis.number(self.axis.range[1])

    @cached_property
    def span(self) -> float:
        return abs(self.ends[1] - self.ends[0])

    @cached_property
    def tick_values(self) -> set[float]:
        return {self.plain(tick.value) for tick in self.axis.ticks}

    @cached_property
    def reversed(self) -> bool:
        return self.axis.scale != "unknown" and self.plain(self.axis.range[0]) > self.plain(self.axis.range[1])

    @property
    def numeric(self) -> bool:
        return self.axis.scale in ("linear", "log")

    def level(self, value: Value) -> float:
        """From 0 at the axis' lowest value to 1 at its highest, whichever way it runs."""
        if value == 0 and self.axis.scale == "log":
            return 0  # A bar of no size.
        position = self.position(value)
        return 1 - position if self.reversed else position

    @cached_property
    def measured(self) -> bool:
        return (self.axis.precision or 0) > 0

    @cached_property
    def tolerance(self) -> float:
        """The precision, as a share of the axis."""
        precision = self.axis.precision or 0
        if not self.measured:
            return DEFAULT_PRECISION
        if self.axis.scale == "log":
            precision = math.log10(1 + min(precision, COARSEST_LOG_PRECISION))
        return precision / self.span

    def rounded(self, number: float, tolerance: float | None = None) -> Decimal:
        """To the precision that the picture supports, or to the given share of the axis."""
        precision = (tolerance or self.tolerance) * self.span
        return round_to(number, abs(number) * (10**precision - 1) if self.axis.scale == "log" else precision)

    def say(self, value: Value) -> str:
        """The value in words, with "about" unless it is known to be just that."""
        number = self.plain(value)
        if self.axis.scale == "category" and self.axis.ticks:
            return self._say_category(number)
        if self.axis.scale in ("unknown", "category"):
            percent = say_number(Decimal(round(100 * self.position(value))), "%")
            return f"about {percent} of the way {'up' if self.upright else 'across'}"
        if self.axis.scale == "date":
            grain = grain_for(self.tolerance * self.span)
            if self.span > TIMED_SPAN and "T" not in str(value):
                grain = max(grain, 1)
            words = self._calendar.say(number, grain)
            unchanged = isinstance(value, str) and round_moment(number, grain) == round_moment(number, MINUTE)
        else:
            rounded = self.rounded(number)
            words, unchanged = say_number(rounded, self.unit), rounded == decimal(number)
        return words if unchanged and not self.measured else f"about {words}"

    def say_round(self, number: float) -> str:
        """A number that was chosen for being round, without the noise that choosing it left."""
        return say_number(self.rounded(number, TICK_PRECISION), self.unit)

    def say_exactly(self, value: Value, grain: float = MINUTE) -> str:
        """A value that was typed or printed, with every digit. `grain` is the step that dates were given in."""
        if self.numeric:
            return say_number(decimal(self.plain(value)), self.unit)
        if self.axis.scale != "date":
            return self.say(value)
        day = self.plain(value)
        has_seconds = abs(days(round_moment(day, MINUTE)) - day) > MINUTE / 120
        return "about " * has_seconds + self._calendar.say(day, grain)

    def say_end(self, value: Value) -> str:
        """As `say_place`, for the end of a stretch, where "from between A and B to between C and D" cannot be followed."""
        if self.axis.scale != "category" or not self.axis.ticks:
            return self.say_place(value)
        index = self.plain(value)
        nearest = self._nearest_category(index)
        return "near " * (abs(index - nearest) > CATEGORY_REACH) + self._say_category(nearest)

    def say_place(self, value: Value) -> str:
        """As `say`, but a place that the picture cannot tell from a printed tick takes the tick's words."""
        position, places = self.position(value), self._tick_places
        after = bisect(places, (position,))
        near = [(abs(at - position), words) for at, words in places[max(after - 1, 0) : after + 1]]
        gap, words = min(near, default=(math.inf, ""))
        return words if gap <= (self.tolerance if self.measured else TICK_PRECISION) else self.say(value)

    def say_tick(self, tick: Tick) -> str:
        number = self.plain(tick.value)
        if self.axis.scale == "category":
            return tidy(tick.text) or f"category {round(number) + 1}"
        if self.axis.scale == "date":
            return self._calendar.say(number, self._calendar.tick_grain)
        if self.axis.scale == "unknown":
            return f"printed as {tidy(tick.text)}" if tidy(tick.text) else "a tick with no readable label"
        if SPOKEN_AS_PRINTED.search(tick.text):
            return tidy(tick.text)
        return self.say_round(number)

    def extent(self) -> str:
        """How far it reaches, or what it lists."""
        scale, ticks = self.axis.scale, sorted(self.axis.ticks, key=lambda tick: self.position(tick.value))
        if scale == "unknown" or (scale == "category" and not ticks):
            return "no readable scale, so only places along it are given, not values"
        if scale == "category":
            labels = [self.say_tick(tick) for tick in self.axis.ticks]
            many = len(labels) > LISTED_CATEGORIES
            return f"{len(labels)} labels from {labels[0]} to {labels[-1]}" if many else f"labelled {listed(labels)}"
        if len(ticks) > 1:
            return f"marked from {self.say_tick(ticks[0])} to {self.say_tick(ticks[-1])}"
        return f"from {self.say(self.axis.range[0])} to {self.say(self.axis.range[1])}"

    def describe(self) -> str:
        """Its name, label, scale and extent."""
        scale = self.axis.scale
        parts = [self.label, "logarithmic" if scale == "log" else "", self.extent()]
        if self.reversed and scale != "category":
            parts.append(f"reversed, so values grow {'downwards' if self.upright else 'to the left'}")
        return f"{self.name}: {', '.join(filter(None, parts))}"

    @cached_property
    def label(self) -> str:
        """Without a unit that is spoken with every value anyway."""
        return split_label(self.axis)[0]

    @cached_property
    def unit(self) -> str:
        return split_label(self.axis)[1]

    @cached_property
    def _calendar(self) -> Calendar:
        return Calendar.of(self.axis)

    @cached_property
    def _tick_places(self) -> list[tuple[float, str]]:
        ticks = [] if self.axis.scale in ("unknown", "category") else self.axis.ticks
        return sorted((self.position(tick.value), self.say_tick(tick)) for tick in ticks)

    def _nearest_category(self, index: float) -> int:
        return min(max(round(index), 0), len(self.axis.ticks) - 1)

    def _say_category(self, index: float) -> str:
        ticks, nearest = self.axis.ticks, self._nearest_category(index)
        label = self.say_tick(ticks[nearest])
        if abs(index - nearest) <= CATEGORY_REACH:
            return label
        if not 0 < index < len(ticks) - 1:
            return f"{'before' if index < 0 else 'after'} {label}"
        return f"between {self.say_tick(ticks[math.floor(index)])} and {self.say_tick(ticks[math.ceil(index)])}"


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else min(value, high)


def rulers_of(chart: Chart) -> dict[AxisKey, Ruler]:
    # With sideways bars the chart's x axis is printed where a sighted teacher's y axis is, so neither letter is used.
    x, y = ("Vertical", "Horizontal") if chart.horizontal else ("X", "Y")
    plot = plot_size(chart)
    rulers = [
        Ruler(chart.x_axis, "x", f"{x} axis", chart.horizontal, plot),
        Ruler(chart.y_axis, "y", f"{y} axis", not chart.horizontal, plot),
    ]
    if chart.y2_axis:
        rulers.append(Ruler(chart.y2_axis, "y2", f"Second {y.lower()} axis", not chart.horizontal, plot))
    return {ruler.key: ruler for ruler in rulers}
