"""The data model that every part shares. A stored `Chart` is the one source of every output."""

import math
from datetime import datetime, timedelta
from itertools import count
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Scale = Literal["linear", "log", "date", "category", "unknown"]
SeriesKind = Literal["line", "scatter", "bar"]
# A number, an ISO 8601 date, or a category's label.
Value = float | str
Pixel = tuple[float, float]
# Left, top, right and bottom, in the input picture after its EXIF rotation.
Box = tuple[float, float, float, float]

EPOCH = datetime(1970, 1, 1)
DAY = timedelta(days=1)


def days(moment: datetime) -> float:
    return (moment - EPOCH) / DAY


def iso_date(day: float, timed: bool = False) -> str:
    """The nearest day, or with `timed` the nearest minute."""
    if timed:
        return (EPOCH + timedelta(minutes=round(day * 1440))).isoformat(timespec="minutes")
    return (EPOCH + round(day) * DAY).date().isoformat()


class Model(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Tick(Model):
    value: Value = Field(description="A number, an ISO 8601 date, or a category's index from 0.")
    text: str = Field(description="As printed.")


class Axis(Model):
    label: str | None = None
    scale: Scale
    ticks: list[Tick] = []
    range: tuple[Value, Value] = Field(
        description="The values at the plot's edges: left then right, or bottom then top. Indices on a category axis."
    )
    unit: str | None = Field(default=None, description="Printed with the tick numbers, such as % or $.")
    precision: float | None = Field(
        default=None,
        description="The smallest difference that the picture shows: in the axis' units, "
        "in days on a date axis, and as a share of the value on a log axis.",
    )
    crosses_at: float | None = Field(
        default=None,
        description="Where the axis' line is printed, if it runs through the plot: its place along the other "
        "axis, from 0 at the plot's left or bottom edge to 1 at the other.",
    )
    confirmed: list[int] = Field(
        default=[], description="The indices of the ticks whose value a caregiver has typed, the latest last."
    )

    @model_validator(mode="after")
    def has_extent(self) -> Self:
        if self.number(self.range[0]) == self.number(self.range[1]):
            raise ValueError("the two ends of an axis must differ")
        return self

    def number(self, value: Value) -> float:
        """The value on a scale that is even along the axis: exponents, days, or category indices."""
        if isinstance(value, str):
            if self.scale == "date":
                if (moment := datetime.fromisoformat(value)).tzinfo:
                    raise ValueError("a date may not have a time zone")
                return days(moment)
            return float([tick.text for tick in self.ticks].index(value))
        return math.log10(abs(value)) if self.scale == "log" else value

    def position(self, value: Value) -> float:
        """Where the value lies, from 0 at the plot's left or bottom edge to 1 at the other."""
        start, end = map(self.number, self.range)
        return (self.number(value) - start) / (end - start)

    def number_at(self, position: float) -> float:
        """What lies at a position: a value, days, or a category's index."""
        start, end = map(self.number, self.range)
        number = start + position * (end - start)
        return math.copysign(10**number, float(self.range[0])) if self.scale == "log" else number


class Style(Model):
    """The printed look, in everyday words."""

    color: str | None = None
    dash: str | None = None
    marker: str | None = None


class Series(Model):
    id: int = Field(default=0, ge=0, description="Stays the same through corrections. 0 takes the next free number.")
    name: str | None = None
    kind: SeriesKind
    axis: Literal["y", "y2"] = "y"
    style: Style = Style()
    points: list[tuple[Value, float | None]] = Field(
        description="In printed units and drawing order. A null y is a gap. On a category axis x is the label, "
        "or an index where the point lies between labels or its label repeats."
    )
    pixels: list[Pixel] = Field(default=[], description="The same points in the input picture.")
    markers: list[int] = Field(default=[], description="On a line, the indices of the points that carry a marker.")
    printed: list[int] = Field(
        default=[], description="The indices of the points whose y is printed beside them, so exact."
    )


class Annotation(Model):
    """Something printed on the plot that is not data. A reference line has only the value that it stands at."""

    kind: Literal["note", "reference-line"]
    text: str | None = None
    x: Value | None = None
    y: float | None = None


class Doubt(Model):
    code: str
    message: str = Field(description="What to check, in words fit to be spoken.")
    where: Box | None = None


class Chart(Model):
    kind: Literal["line", "scatter", "mixed", "bar"]
    title: str | None = None
    caption: str | None = Field(default=None, description="As printed with the figure: “Figure 3.2 ...”.")
    nearby_text: str | None = Field(default=None, description="The text around the figure, often its question.")
    page: int | None = Field(default=None, description="From 1, where the file has several pages.")
    corners: tuple[Pixel, Pixel, Pixel, Pixel] | None = Field(
        default=None,
        description="The plot's corners in the input picture, where the axes' ranges end: top left, top right, "
        "bottom right and bottom left, as the chart reads.",
    )
    aspect: float | None = Field(default=None, gt=0, description="The printed plot's width over its height.")
    x_axis: Axis = Field(description="With bars, the category axis, whichever way they point.")
    y_axis: Axis
    y2_axis: Axis | None = None
    series: list[Series]
    horizontal: bool = Field(default=False, description="The bars point sideways: `x_axis` is printed upright.")
    stacked: bool = Field(
        default=False, description="The bars' values are segments, piled in series order from the base."
    )
    edges: list[float] | None = Field(
        default=None, description="A histogram's bin edges. Its bars' x are the bins' middles."
    )
    annotations: list[Annotation] = []
    doubts: list[Doubt] = []
    description: str | None = Field(default=None, description="Written by a caregiver, and told with the computed one.")
    checked: bool = Field(default=False, description="A caregiver has compared the figure with its picture.")
    words_only: bool = Field(
        default=False,
        description="The picture is no chart. Its title, caption and description are all that there is to tell: "
        "it has no series, and its kind and axes mean nothing.",
    )

    @classmethod
    def blank(cls, words_only: bool = False) -> Self:
        """For a caregiver to draw on, or to describe."""
        x_axis, y_axis = (Axis(scale="unknown", range=(0, 1)) for _ in "xy")
        return cls(kind="line", x_axis=x_axis, y_axis=y_axis, series=[], words_only=words_only)

    @model_validator(mode="after")
    def series_have_ids(self) -> Self:
        free = count(max((series.id for series in self.series), default=0) + 1)
        self.series = [one if one.id else one.model_copy(update={"id": next(free)}) for one in self.series]
        if len({series.id for series in self.series}) < len(self.series):
            raise ValueError("two series have the same id")
        return self

    @model_validator(mode="after")
    def points_lie_on_their_axes(self) -> Self:
        if self.y2_axis is None and any(series.axis == "y2" for series in self.series):
            raise ValueError("a series is on y2, but the chart has no y2_axis")
        for x in {x for series in self.series for x, _ in series.points}:
            self.x_axis.number(x)
        for series in self.series:
            for _, y in series.points:
                if y is not None and (y or series.kind != "bar"):  # a bar may have no size, even on a log axis
                    self.value_axis(series).number(y)
        return self

    def value_axis(self, series: Series) -> Axis:
        return self.y2_axis if series.axis == "y2" and self.y2_axis else self.y_axis


class Document(Model):
    """The JSON format."""

    version: Literal[1] = 1
    charts: list[Chart]
