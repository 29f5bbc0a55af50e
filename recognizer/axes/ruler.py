"""A calibrated axis: the rule from pixels to values, and how the axis is reported."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.interpolate import make_interp_spline

from ..chart import Axis, Scale, Tick, Value, iso_date
from ..maps import Floats
from .ticks import PrintedTick

# Pixels. A marker this near a tick is taken to be at it.
ON_TICK = 1.5
# The share of the step between labels within which a marker or bar belongs to that category.
ON_CATEGORY = 0.2
# Working pixels by which a measured position is usually off, at most.
ACCURACY = 1.5


@dataclass(frozen=True)
class Concern:
    """A doubt before it is placed in the input picture. `box` is in working pixels."""

    code: str
    message: str
    box: Floats | None = None


@dataclass(eq=False)
class Ruler:
    """`knots` pairs pixel places with numbers that are even along the axis: exponents, days or indices.

    Between and beyond the knots the rule is straight. `ticks` pairs each believed tick's place with its report.
    """

    along: int
    scale: Scale
    knots: Floats
    ticks: list[tuple[float, Tick]] = field(default_factory=list)
    sign: float = 1.0  # of the values on a log axis
    unit: str | None = None
    title: str | None = None
    box: Floats | None = None  # around the tick labels
    concerns: list[Concern] = field(default_factory=list)
    printed: list[PrintedTick] = field(default_factory=list)  # believed or not
    factor: float = 1.0  # the printed multiplier, already applied

    def numbers(self, places: Floats) -> Floats:
        return np.asarray(make_interp_spline(*self.knots.T, k=1)(places))

    def amounts(self, places: Floats) -> Floats:
        """Unrounded values, on an axis of numbers."""
        numbers = self.numbers(places)
        return self.sign * 10 ** np.clip(numbers, -300, 300) if self.scale == "log" else numbers

    @cached_property
    def places(self) -> Floats:
        return np.array([place for place, _ in self.ticks])

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(tick.text for _, tick in self.ticks)

    def origin(self, plot: Floats) -> float:
        """The place of zero, or else of the axis' usual start."""
        if self.scale != "linear":
            return float(plot[self.along, self.along])
        (first, low), (last, high) = self.knots[[0, -1]]
        return float(first - low * (last - first) / (high - low))

    @cached_property
    def per_pixel(self) -> float:
        return float(np.abs(np.diff(self.knots[:, 1]) / np.diff(self.knots[:, 0])).min())

    def rounded(self, amount: float) -> float:
        """Without digits far finer than a pixel."""
        step = self.per_pixel * (abs(amount) * math.log(10) if self.scale == "log" else 1)
        return round(float(amount), -math.floor(math.log10(step / 2))) + 0.0

    def values(self, places: Floats, snap: bool = False) -> list[Value]:
        """With `snap`, for markers and bars, a place at a tick gets exactly the tick's value or label."""
        amounts = self.amounts(places)
        timed = self.per_pixel < 0.2
        values: list[Value] = [iso_date(a, timed) if self.scale == "date" else self.rounded(a) for a in amounts]
        if snap and self.ticks:
            texts = self.texts
            for i, (place, nearest) in enumerate(
                zip(places, np.abs(places[:, None] - self.places).argmin(1), strict=True)
            ):
                at, tick = self.ticks[nearest]
                if self.scale == "category" and abs(amounts[i] - float(tick.value)) < ON_CATEGORY:
                    values[i] = tick.text if texts.count(tick.text) == 1 else tick.value
                elif abs(at - place) < ON_TICK:
                    values[i] = tick.value
        return values

    def axis(self, ends: Floats, pixel: float) -> Axis:
        """`ends` are the plot's edges along this axis, and `pixel` the size of the finest detail."""
        start, end = self.values(ends[::-1] if self.along else ends)
        step = self.per_pixel * pixel * ACCURACY * (math.log(10) if self.scale == "log" else 1)
        precision = None if self.scale in ("category", "unknown") else float(f"{step:.1g}")
        ticks = [tick for _, tick in self.ticks]
        ticks = ticks[::-1] if self.along and self.scale != "category" else ticks
        return Axis(
            label=self.title, scale=self.scale, ticks=ticks, range=(start, end), unit=self.unit, precision=precision
        )
