"""Corrections to an axis.

Every point that was read from a picture keeps its place in the plot, and takes the value that now lies there. One that
was typed keeps its value.
"""

import math
from typing import ClassVar, Literal

from pydantic import Field

from touchplot.recognizer.chart import Axis, Chart, Scale, Tick, Value, iso_date
from touchplot.server.corrections.base import AxisKey, Edit, Line, axis_of, item_of
from touchplot.server.corrections.values import (
    CATEGORY_REACH,
    category,
    lacks_scale,
    read_value,
    set_tips,
    span_of,
    text_of,
    tips_of,
    value_at,
)
from touchplot.server.store.errors import Unfit

# In categories: no farther from a label than arithmetic leaves a point that was on it.
ON_A_LABEL = 1e-6
# A position along an axis, and the value there.
Anchor = tuple[float, Value]


class SetTick(Edit):
    """Types a tick's value, or on a category axis its label."""

    label: ClassVar[str] = "correct a tick"
    op: Literal["tick"]
    axis: AxisKey
    index: int = Field(ge=0)
    text: Line

    def apply(self, chart: Chart) -> None:
        old = axis_of(chart, self.axis)
        tick = item_of(old.ticks, self.index, "tick")
        if old.scale == "category":
            new = old.model_copy(deep=True)
            new.ticks[self.index].text = self.text
            return replace_axis(chart, self.axis, new)
        if old.scale == "unknown":
            raise Unfit("This axis has no scale yet. Give its first and last values.")
        value = read_value(old, self.text)
        typed = old.position(tick.value), value
        new = rescaled(old, old.scale, typed, second_anchor(old, self.index, value))
        new.ticks[self.index] = Tick(value=value, text=self.text)
        new.confirmed = [*(index for index in old.confirmed[-2:] if index != self.index), self.index][-2:]
        replace_axis(chart, self.axis, new)


def second_anchor(axis: Axis, index: int, value: Value) -> Anchor:
    """One tick does not fix an axis. The other that does is the last one typed, or else the likeliest to be right."""
    wrong = axis.ticks[index].value
    here = axis.position(wrong)
    if typed := [other for other in axis.confirmed if other != index and other < len(axis.ticks)]:
        kept = axis.ticks[typed[-1]].value
        return axis.position(kept), kept
    others = [tick.value for tick in axis.ticks if axis.position(tick.value) != here] or list(axis.range)
    far = max(others, key=lambda other: abs(axis.position(other) - here))
    there = axis.position(far)
    # Three or more ticks that agree were all misread alike, as when a decimal point or a multiplier was missed.
    if len(axis.ticks) > 2 and isinstance(value, float) and isinstance(wrong, float) and value and wrong:
        exponent = math.log10(abs(value / wrong))
        if math.isclose(exponent, round(exponent), abs_tol=1e-9):
            return there, float(far) * value / wrong
        if axis.scale == "linear" and 0 in others and value / wrong > 0:
            return axis.position(0), 0.0
    # If holding it would turn the axis round, the whole axis is off by the same amount.
    if (axis.position(value) - there) * (here - there) <= 0 and len(axis.ticks) > 2:
        moved = axis.number_at(there + axis.position(value) - here)
        return there, iso_date(moved, timed=True) if axis.scale == "date" else moved
    return there, far


class SetScale(Edit):
    """Sets an axis' scale, with its first and last values, or all its labels if it is to be of categories."""

    label: ClassVar[str] = "set a scale"
    op: Literal["scale"]
    axis: AxisKey
    scale: Literal["linear", "log", "date", "category"]
    values: list[Line] = Field(
        min_length=1, max_length=200, description="Of the first and last ticks. With fewer ticks, of the plot's edges."
    )

    def apply(self, chart: Chart) -> None:
        old = axis_of(chart, self.axis)
        if self.axis != "x" and self.scale in ("category", "date"):
            raise Unfit("Only the x axis can hold categories or dates.")
        replace_axis(chart, self.axis, self.of_categories(old) if self.scale == "category" else self.of_values(old))

    def of_values(self, old: Axis) -> Axis:
        if len(self.values) != 2:
            raise Unfit("Give the axis' first and last values.")
        plain = Axis(scale="date" if self.scale == "date" else "linear", range=(0, 1), unit=old.unit)
        first, last = (read_value(plain, text) for text in self.values)
        if self.scale == "log" and float(first) * float(last) <= 0:
            raise Unfit("A logarithmic axis cannot reach zero or cross it. Change its first or last value too.")
        if len(old.ticks) < 2:
            old = old.model_copy(update={"ticks": [Tick(value=end, text="") for end in old.range]})
        start, end = (old.position(old.ticks[index].value) for index in (0, -1))
        new = rescaled(old, self.scale, (start, first), (end, last))
        new.ticks[0], new.ticks[-1] = Tick(value=first, text=self.values[0]), Tick(value=last, text=self.values[1])
        new.confirmed = [0, len(new.ticks) - 1]
        return new

    def of_categories(self, old: Axis) -> Axis:
        """The labels go to the old ticks if there are as many, and otherwise share the axis evenly."""
        count = len(self.values)
        ends: tuple[float, float] = (-0.5, count - 0.5)
        if count == len(old.ticks) > 1:
            start, end = (old.position(old.ticks[index].value) for index in (0, -1))
            ends = -start * (count - 1) / (end - start), (1 - start) * (count - 1) / (end - start)
        elif old.scale == "category" and old.number(old.range[0]) > old.number(old.range[1]):
            ends = ends[1], ends[0]
        ticks = [Tick(value=index, text=text) for index, text in enumerate(self.values)]
        return Axis(label=old.label, scale="category", ticks=ticks, range=ends, crosses_at=old.crosses_at)


def rescaled(old: Axis, scale: Scale, one: Anchor, other: Anchor) -> Axis:
    """The axis that passes through both anchors. Its ticks stay in their places."""
    (start, first), (end, last) = one, other
    if first == last:
        raise Unfit("Two ticks cannot have the same value.")
    between = Axis(scale=scale, range=(first, last))

    def at(position: float) -> Value:
        number = between.number_at((position - start) / (end - start))
        return iso_date(number, timed=True).removesuffix("T00:00") if scale == "date" else float(f"{number:.12g}")

    new = old.model_copy(update={"scale": scale, "range": (at(0), at(1)), "precision": None, "confirmed": []})
    places = [old.position(tick.value) for tick in old.ticks]
    # Arithmetic leaves a trace of a number where a tick is at zero.
    values = [0.0 if scale == "linear" and abs(new.position(0) - place) < 1e-9 else at(place) for place in places]
    new.ticks = [
        tick if scale == old.scale and value == tick.value else Tick(value=value, text=text_of(value))
        for tick, value in zip(old.ticks, values, strict=True)
    ]
    if old.precision:
        share = old.precision / span_of(old) / (math.log(10) if old.scale == "log" else 1)
        new.precision = float(f"{share * span_of(new) * (math.log(10) if scale == 'log' else 1):.1g}")
    return new


def is_typed(chart: Chart) -> bool:
    """Its values came from a table, and not from where they lie."""
    return chart.corners is None and not any(series.pixels for series in chart.series)


def check_fit(chart: Chart, key: AxisKey, axis: Axis) -> None:
    values: list[Value] = [x for series in chart.series for x, _ in series.points]
    if key != "x":
        own = {series.id: series.kind for series in chart.series if series.axis == key}
        # A bar of no size fits any axis.
        values = [tip for (id, _), tip in tips_of(chart).items() if id in own and (tip or own[id] != "bar")]
    for value in values:
        is_past_zero = axis.scale == "log" and float(value) * float(axis.range[0]) <= 0
        if is_past_zero or not 0 <= round(axis.position(value), 9) <= 1:
            raise Unfit(f"The table has the value {text_of(value)}, which would lie off this axis.")


def replace_axis(chart: Chart, key: AxisKey, new: Axis) -> None:
    old, tips = axis_of(chart, key), tips_of(chart)
    if (old.scale, old.range) == (new.scale, new.range) and new.scale != "category":
        return setattr(chart, f"{key}_axis", new)
    if is_typed(chart) and (old.scale == new.scale == "date" or {old.scale, new.scale} <= {"linear", "log"}):
        check_fit(chart, key, new)
        return setattr(chart, f"{key}_axis", new)

    def follow(value: Value, reach: float = ON_A_LABEL) -> Value:
        if old.scale == new.scale == "category" and old.range == new.range:
            index = old.number(value)
            return category(new, int(index)) if index in range(len(new.ticks)) else index
        # Only a bar can be zero on a log axis, and it has no size on any scale.
        return 0.0 if old.scale == "log" and value == 0 else value_at(new, old.position(value), reach)

    for series in chart.series:
        if key == "x":
            reach = ON_A_LABEL if old.scale == "category" else CATEGORY_REACH
            series.points = [(follow(x, math.inf if series.kind == "bar" else reach), y) for x, y in series.points]
        elif series.axis == key:
            # A printed value was believed because it agreed with the scale that was wrong.
            series.printed = []
            own = ((series.id, index) for index in range(len(series.points)))
            tips.update({point: float(follow(tips[point])) for point in own if point in tips})
    for note in chart.annotations:
        if key == "x" and note.x is not None:
            note.x = follow(note.x)
        if key == "y" and note.y is not None:
            note.y = float(follow(note.y))
    if key == "x" and chart.edges:
        numeric = new.scale in ("linear", "log")
        chart.edges = sorted(float(follow(edge)) for edge in chart.edges) if numeric else None
    setattr(chart, f"{key}_axis", new)
    if key != "x":
        set_tips(chart, tips)
    if not lacks_scale(chart):
        chart.doubts = [doubt for doubt in chart.doubts if doubt.code != "no-scale"]
