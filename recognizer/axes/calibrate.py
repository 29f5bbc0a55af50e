"""Decides what an axis' labels mean, by fitting every reading of them and keeping the best."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..chart import Scale, Tick, iso_date
from ..maps import Floats
from .dates import parse_dates
from .fit import Fit, ransac
from .numbers import Number, parse_clock, parse_number, parse_power
from .ruler import Concern, Ruler
from .ticks import PrintedTick, box_of

# A tick fits within this many pixels, or this share of the axis' length.
TOLERANCE = 2.5
TOLERANCE_SHARE = 0.008
# The share of labels that a reading must explain.
MAJORITY = 0.55
CONFIDENT = 0.9


@dataclass(frozen=True)
class Hypothesis:
    """One way to read all of an axis' labels. `handicap` is in votes, and settles ties for the commoner way."""

    scale: Scale
    readings: list[Number | None]
    handicap: float = 0.0

    @property
    def values(self) -> Floats:
        return np.array([reading.value if reading else np.nan for reading in self.readings])

    @property
    def sign(self) -> float:
        return -1.0 if self.scale == "log" and np.nansum(np.sign(self.values)) < 0 else 1.0

    def candidates(self) -> Floats:
        """Each value as read, then with its minus restored or dropped, then with a lost decimal mark restored."""
        values = self.values[:, None]
        if self.scale == "log":
            values = values * self.sign
            return np.asarray(np.log10(np.where(values > 0, values, np.nan)) * np.array([1, -1]))
        return values if self.scale == "date" else values * np.array([1, -1, 0.1, 0.01])


def points_group_thousands(texts: list[str]) -> bool:
    """Whether labels run like 0, 1.000, 2.000. With a decimal point, the zero would be written 0.000."""
    return "0" in texts and all(re.fullmatch(r"0|-?[1-9]\d{0,2}\.\d00", text) for text in texts)


def hypotheses(texts: list[str]) -> Iterator[Hypothesis]:
    for decimal, handicap in ((".", 0.0), (",", -0.1 if points_group_thousands(texts) else 0.1)):
        numbers = [parse_number(text, decimal) for text in texts]
        yield Hypothesis("linear", numbers, handicap)
        yield Hypothesis("log", numbers, handicap + 0.3)
    yield Hypothesis("log", [parse_power(text) for text in texts], 0.4)
    yield Hypothesis("linear", [parse_clock(text) for text in texts])
    for day_first in (True, False):
        dates = parse_dates(texts, day_first)
        yield Hypothesis("date", [None if day is None else Number(day) for day in dates], 0.2 + 0.01 * day_first)


def name_of(along: int) -> str:
    return ("horizontal axis", "vertical axis")[along]


def unknown_ruler(along: int, plot: Floats) -> Ruler:
    message = f"No scale could be read on the {name_of(along)}, so only the shape is given, from 0 to 1."
    knots = np.column_stack([plot[:, along], [1, 0] if along else [0, 1]])
    return Ruler(along, "unknown", knots, concerns=[Concern("no-scale", message, plot)])


def category_ruler(ticks: list[PrintedTick], along: int, plot: Floats) -> Ruler:
    places = np.array([tick.place for tick in ticks])
    knots = np.column_stack([places, np.arange(len(ticks))])
    if len(ticks) == 1:
        knots = np.vstack([knots, knots + np.array([np.ptp(plot[:, along]), 1])])
    reported = [(tick.place, Tick(value=i, text=tick.text)) for i, tick in enumerate(ticks)]
    ruler = Ruler(along, "category", knots, reported, box=box_of(ticks))
    steps = np.diff(places)
    if len(steps) > 1 and steps.max() > 1.6 * np.median(steps):
        ruler.concerns.append(Concern("missing-label", f"A label may be missing on the {name_of(along)}.", ruler.box))
    if unsure := [tick for tick in ticks if tick.confidence < 0.75]:
        message = f"The label “{unsure[0].text}” on the {name_of(along)} was hard to read."
        ruler.concerns.append(Concern("unclear-label", message, box_of(unsure[:1])))
    return ruler


def report(hypothesis: Hypothesis, number: float, text: str, factor: float) -> Tick:
    if hypothesis.scale == "date":
        return Tick(value=iso_date(number), text=text)
    value = hypothesis.sign * 10**number if hypothesis.scale == "log" else number
    return Tick(value=float(f"{value * factor:.12g}"), text=text)


def fitted_ruler(ticks: list[PrintedTick], along: int, hypothesis: Hypothesis, fit: Fit, factor: float) -> Ruler:
    """Straight where the ticks allow it. Clearly printed numbers that rise unevenly are joined piece by piece."""
    places, candidates = np.array([tick.place for tick in ticks]), hypothesis.candidates()
    fits = fit.chosen >= 0
    numbers = candidates[np.arange(len(ticks)), np.maximum(fit.chosen, 0)]
    strays = ~fits & np.isfinite(numbers) & np.array([tick.confidence > CONFIDENT for tick in ticks])
    uneven = strays.any() and bool(np.all(np.diff(numbers[fits | strays]) * fit.slope > 0))
    uneven = uneven and not (strays.sum() == 1 and fits[: strays.argmax()].any() and fits[strays.argmax() :].any())
    used = fits | strays if uneven else fits
    ends = places[fits][[0, -1]]
    knots = np.column_stack([places[used], numbers[used]] if uneven else [ends, fit.slope * ends + fit.offset])
    knots[:, 1] = knots[:, 1] + np.log10(factor) if hypothesis.scale == "log" else knots[:, 1] * factor
    reported = [(ticks[i].place, report(hypothesis, numbers[i], ticks[i].text, factor)) for i in np.flatnonzero(used)]
    units = Counter(reading.unit for reading, ok in zip(hypothesis.readings, used, strict=True) if ok and reading)
    unit = units.most_common(1)[0][0]
    ruler = Ruler(along, hypothesis.scale, knots, reported, hypothesis.sign, unit, box=box_of(ticks))

    name = name_of(along)
    if uneven:
        message = f"The numbers on the {name} are not evenly spaced. It may have a break. Check values between them."
        ruler.concerns.append(Concern("uneven-axis", message, ruler.box))
    elif fits.sum() == 2:
        ruler.concerns.append(Concern("few-ticks", f"Only two numbers could be read on the {name}.", ruler.box))
    elif np.mean(fit.chosen == 0) < 0.7:
        message = f"Some numbers on the {name} do not agree with the others. Check its scale."
        ruler.concerns.append(Concern("weak-axis", message, ruler.box))
    return ruler


def calibrate(ticks: list[PrintedTick], along: int, plot: Floats, factor: float, may_be_category: bool) -> Ruler:
    """`factor` is the axis' printed multiplier."""
    if not ticks:
        return unknown_ruler(along, plot)
    places = np.array([tick.place for tick in ticks])
    tolerance = max(TOLERANCE, TOLERANCE_SHARE * float(np.ptp(plot[:, along])))
    tolerance *= 1 if all(tick.mark is not None for tick in ticks) else 1.5
    tried = [
        (h, fit) for h in hypotheses([t.text for t in ticks]) if (fit := ransac(places, h.candidates(), tolerance))
    ]
    if tried:
        hypothesis, fit = max(tried, key=lambda pair: pair[1].votes - pair[0].handicap)
        fitting = int(np.sum(fit.chosen >= 0))
        factor = 1.0 if hypothesis.scale == "date" else factor
        ruler = fitted_ruler(ticks, along, hypothesis, fit, factor)
        uneven = len(ruler.ticks) > fitting
        steps = np.diff(places)
        in_even_steps = np.ptp(steps) < 0.2 * np.median(steps)
        enough = fitting >= MAJORITY * len(ticks) and (fitting > 2 or len(ticks) == 2 or not may_be_category)
        if uneven and not (may_be_category and in_even_steps) and len(ruler.ticks) > 2:
            return ruler
        if not uneven and (enough or (fitting > 3 and not may_be_category)):
            return ruler
    return category_ruler(ticks, along, plot) if may_be_category and len(ticks) > 1 else unknown_ruler(along, plot)
