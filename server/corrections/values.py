"""Between a value on an axis, its position along that axis, and its text in a form."""

import math
from collections import defaultdict

from touchplot.recognizer.chart import Axis, Chart, Series, Value, iso_date
from touchplot.server.store.errors import Unfit
from touchplot.svg.imports import read_date, read_number

# As a share of the axis: digits finer than this are noise.
FINEST = 1e-4
# In categories: a point put this near a label belongs to it.
CATEGORY_REACH = 0.2
# In days. On a shorter axis, a date has its time of day.
TIMED_SPAN = 100

# For each series' id and point's index, the value where it is drawn.
Tips = dict[tuple[int, int], float]


def span_of(axis: Axis) -> float:
    return abs(axis.number(axis.range[1]) - axis.number(axis.range[0]))


def rounded(axis: Axis, number: float) -> float:
    step = FINEST * span_of(axis) * (abs(number) if axis.scale == "log" else 1)
    return round(number, -math.floor(math.log10(step))) + 0.0 if step else number


def category(axis: Axis, index: int) -> Value:
    """Its label, unless that repeats."""
    texts = [tick.text for tick in axis.ticks]
    return texts[index] if texts.count(texts[index]) == 1 else float(index)


def value_at(axis: Axis, position: float, reach: float = CATEGORY_REACH) -> Value:
    number = axis.number_at(position)
    if axis.scale == "date":
        return iso_date(number, timed=span_of(axis) < TIMED_SPAN).removesuffix("T00:00")
    if axis.scale == "category" and axis.ticks:
        nearest = min(max(round(number), 0), len(axis.ticks) - 1)
        if abs(number - nearest) <= reach:
            return category(axis, nearest)
    return rounded(axis, number)


def read_value(axis: Axis, text: str) -> Value:
    """What was typed for a place on this axis."""
    if axis.scale == "date":
        return read_date(text)
    if axis.scale == "category" and text in (texts := [tick.text for tick in axis.ticks]):
        return category(axis, texts.index(text))
    number = read_number(text.removesuffix(axis.unit or "").removeprefix(axis.unit or ""))
    if axis.scale == "log" and number * float(axis.range[0]) <= 0:
        raise Unfit("A logarithmic axis cannot reach zero or cross it.")
    return number


def text_of(value: Value) -> str:
    if isinstance(value, str):
        return value.replace("T", " ")
    return f"{value:.6g}" if abs(value) < 1e5 else f"{value:.15g}"


def lacks_scale(chart: Chart) -> bool:
    return any(axis.scale == "unknown" for axis in (chart.x_axis, chart.y_axis, chart.y2_axis) if axis)


def is_stacked(chart: Chart, series: Series) -> bool:
    return chart.stacked and series.kind == "bar"


def tips_of(chart: Chart) -> Tips:
    """A stacked bar's value is only its size: its tip lies on top of the earlier series."""
    tips: Tips = {}
    piles: dict[tuple[float, str, bool], float] = defaultdict(float)
    for series in chart.series:
        for index, (x, y) in enumerate(series.points):
            if y is not None and is_stacked(chart, series):
                pile = chart.x_axis.number(x), series.axis, y < 0
                y = piles[pile] = piles[pile] + y
            if y is not None:
                tips[series.id, index] = y
    return tips


def set_tips(chart: Chart, tips: Tips) -> None:
    """The inverse of `tips_of`."""
    piles: dict[tuple[float, str, bool], float] = defaultdict(float)
    for series in chart.series:
        for index, (x, _) in enumerate(series.points):
            if (y := tips.get((series.id, index))) is not None and is_stacked(chart, series):
                pile = chart.x_axis.number(x), series.axis, y < 0
                y, piles[pile] = float(f"{y - piles[pile]:.12g}"), y
            series.points[index] = x, y
