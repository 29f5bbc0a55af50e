"""Axes with round ticks, for values that came without any."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from touchplot.recognizer.chart import Axis, Tick
from touchplot.svg.wording.dates import iso
from touchplot.svg.wording.numbers import decimal

MOST_STEPS = 8
# In minutes, up to a fortnight, and then in months.
SHORT_STEPS = (1, 5, 15, 30, 60, 180, 360, 720, 1440, 2880, 10080, 20160)
MONTH_STEPS = (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 24000)


def number_axis(values: Sequence[float], label: str, unit: str) -> Axis:
    low, high = decimal(min(values)), decimal(max(values))
    if high - low <= abs(high) / 10**12:
        low, high = (min(low, Decimal(0)), max(high, Decimal(0))) if high else (low, Decimal(1))
    power = Decimal(1).scaleb(((high - low) / MOST_STEPS).adjusted())
    step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= MOST_STEPS)
    if all(value.is_integer() for value in values):
        step = max(step, Decimal(1))
    marks = [count * step for count in range(math.floor(low / step), math.ceil(high / step) + 1)]
    ticks = [Tick(value=float(mark), text=f"{float(mark):.15g}") for mark in marks]
    ends = ticks[0].value, ticks[-1].value
    return Axis(label=label or None, scale="linear", ticks=ticks, range=ends, unit=unit or None)


def category_axis(labels: Sequence[str], label: str) -> Axis:
    ticks = [Tick(value=index, text=text) for index, text in enumerate(labels)]
    return Axis(label=label or None, scale="category", ticks=ticks, range=(-0.5, len(labels) - 0.5))


def date_axis(moments: Sequence[datetime], label: str) -> Axis:
    """The moments must not all be the same."""
    first, last = min(moments), max(moments)
    minutes = (last - first) / timedelta(minutes=1)
    finest = 1440 if all(moment.time() == datetime.min.time() for moment in moments) else 1
    if step := next((step for step in SHORT_STEPS if step >= finest and minutes / step <= MOST_STEPS), None):
        midnight = datetime(first.year, first.month, first.day)
        start = math.ceil((first - midnight) / timedelta(minutes=step))
        marks = [midnight + timedelta(minutes=step * (start + count)) for count in range(int(minutes / step) + 1)]
        pattern = "%Y-%m-%d" if step >= 1440 else "%Y-%m-%d %H:%M"
    else:
        months = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)
        step = next(step for step in MONTH_STEPS if len(months) / step <= MOST_STEPS)
        marks = [datetime(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]
        pattern = "%Y" if step >= 12 else "%b %Y"
    ticks = [Tick(value=iso(mark), text=f"{mark:{pattern}}") for mark in marks if first <= mark <= last]
    return Axis(label=label or None, scale="date", ticks=ticks, range=(iso(first), iso(last)))
