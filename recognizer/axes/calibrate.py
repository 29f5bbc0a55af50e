"""Decides what an axis' labels mean, by fitting every reading of them and keeping the best."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
from numpy.polynomial import Polynomial

from ..chart import Tick, iso_date
from ..maps import Floats
from .fit import Fit, ransac
from .hypotheses import Hypothesis, hypotheses, thousands_mark
from .ruler import Concern, Ruler
from .ticks import PrintedTick, box_of

# A tick fits within this many pixels, or this share of the axis' length.
TOLERANCE = 2.5
TOLERANCE_SHARE = 0.008
PHOTO_TOLERANCE_SHARE = 0.018
# The share of labels that a reading must explain.
MAJORITY = 0.55
CONFIDENT = 0.85
# Over a narrower span, as of years, a log scale cannot be told from a linear one.
LEAST_DECADES = 0.1
# This many labels that fit as they were read leave no doubt of the scale.
STRONG_FIT = 4


def name_of(along: int) -> str:
    return ("horizontal axis", "vertical axis")[along]


def unknown_ruler(along: int, plot: Floats) -> Ruler:
    message = f"No scale could be read on the {name_of(along)}, so only the shape is given, from 0 to 1."
    knots = np.column_stack([plot[:, along], [1, 0] if along else [0, 1]])
    return Ruler(along, "unknown", knots, concerns=[Concern("no-scale", message, plot)])


def category_ruler(ticks: list[PrintedTick], along: int, plot: Floats) -> Ruler:
    if ticks[0].text in ("0", "O") and not any(re.search(r"\d", tick.text) for tick in ticks[1:]):
        ticks = ticks[1:]  # the origin
    places = np.array([tick.place for tick in ticks])
    knots = np.column_stack([places, np.arange(len(ticks))])
    if len(ticks) == 1:
        knots = np.vstack([knots, knots + np.array([np.ptp(plot[:, along]), 1])])
    texts = [tick.text for tick in ticks]
    if np.mean([text[0].isupper() for text in texts]) > 0.7:  # these letters differ from their capitals only in size
        texts = [re.sub("^[cosuvwxz]", lambda first: first[0].upper(), text) for text in texts]
    reported = [(tick.place, Tick(value=i, text=texts[i])) for i, tick in enumerate(ticks)]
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
    return Tick(value=float(f"{value * factor:.12g}") + 0.0, text=text)


def fitted_ruler(ticks: list[PrintedTick], along: int, hypothesis: Hypothesis, fit: Fit, factor: float) -> Ruler:
    """Straight where the ticks allow it. Clearly printed numbers that rise unevenly are joined piece by piece."""
    places, candidates = np.array([tick.place for tick in ticks]), hypothesis.candidates()
    fits = fit.chosen >= 0
    numbers = candidates[np.arange(len(ticks)), np.maximum(fit.chosen, 0)]
    strays = ~fits & np.isfinite(numbers) & np.array([tick.confidence > CONFIDENT for tick in ticks])
    if not any(" " in tick.text for tick, fitting in zip(ticks, fits, strict=True) if fitting):
        strays &= np.array([" " not in tick.text for tick in ticks])  # two labels that ran together
    uneven = strays.any() and bool(np.all(np.diff(numbers[fits | strays]) * fit.slope > 0))
    if strays.sum() == 1:  # likelier misread, unless it is the end of an axis with a break
        inner = fits[: strays.argmax()].any() and fits[strays.argmax() :].any()
        uneven = uneven and not inner and hypothesis.scale == "linear"
    used = fits | strays if uneven else fits
    ends = places[fits][[0, -1]]
    knots = np.column_stack([places[used], numbers[used]] if uneven else [ends, fit.slope * ends + fit.offset])
    if ticks[0].uneven and not uneven and len(np.unique(numbers[fits])) > 3:
        even = np.linspace(numbers[fits][0], numbers[fits][-1], 9)
        curve = Polynomial.fit(numbers[fits], places[fits], 2 + (fits.sum() > 6))
        knots = np.column_stack([curve(even), even]) if np.all(np.diff(curve(even)) > 0) else knots
    knots[:, 1] = knots[:, 1] + np.log10(factor) if hypothesis.scale == "log" else knots[:, 1] * factor
    reported = [(ticks[i].place, report(hypothesis, numbers[i], ticks[i].text, factor)) for i in np.flatnonzero(used)]
    units = Counter(reading.unit for reading, ok in zip(hypothesis.readings, used, strict=True) if ok and reading)
    unit = units.most_common(1)[0][0]
    ruler = Ruler(along, hypothesis.scale, knots, reported, hypothesis.sign, unit, box=box_of(ticks))

    name, texts = name_of(along), [tick.text for tick in ticks]
    if uneven:
        message = f"The numbers on the {name} are not evenly spaced. It may have a break. Check values between them."
        ruler.concerns.append(Concern("uneven-axis", message, ruler.box))
    elif hypothesis.scale == "linear" and thousands_mark(texts) == "." and not any(map(str.isdigit, texts)):
        message = f"The point in “{texts[0]}” on the {name} was taken to mark thousands. It may be a decimal point."
        ruler.concerns.append(Concern("unclear-mark", message, ruler.box))
    elif fits.sum() == 2:
        ruler.concerns.append(Concern("few-ticks", f"Only two numbers could be read on the {name}.", ruler.box))
    elif np.sum(fit.chosen == 0) < min(STRONG_FIT, 0.7 * len(ticks)) or fits.mean() < MAJORITY:
        message = f"Some numbers on the {name} do not agree with the others. Check its scale."
        ruler.concerns.append(Concern("weak-axis", message, ruler.box))
    return ruler


def reseat(ticks: list[PrintedTick], along: int, hypothesis: Hypothesis, fit: Fit) -> list[PrintedTick]:
    """A label that lies over the place where its value is due was only set off centre, as at the end of an axis."""
    due = (hypothesis.candidates()[:, 0] - fit.offset) / fit.slope
    boxes = [box_of([tick])[:, along] for tick in ticks]
    return [
        replace(tick, place=float(place)) if chosen < 0 and low - TOLERANCE < place < high + TOLERANCE else tick
        for tick, place, chosen, (low, high) in zip(ticks, due, fit.chosen, boxes, strict=True)
    ]


def misfits(ticks: list[PrintedTick], fit: Fit) -> float:
    """The share of the labels that are clearly plain numbers, yet do not fit."""
    clear = np.array([tick.confidence > CONFIDENT and tick.text.isdigit() for tick in ticks])
    return float(np.mean(clear & (fit.chosen < 0)))


def is_convincing(ruler: Ruler, ticks: list[PrintedTick], fit: Fit, may_be_category: bool) -> bool:
    """Whether the labels are a scale of numbers. Those in even steps are otherwise categories."""
    fitting, steps = int(np.sum(fit.chosen >= 0)), np.diff([tick.place for tick in ticks])
    like_categories = may_be_category and np.mean(np.abs(steps - np.median(steps)) < 0.12 * np.median(steps)) > 0.8
    if len(ruler.ticks) > fitting:  # it was joined piece by piece
        return len(ruler.ticks) > 2 and not like_categories
    if like_categories and ruler.scale == "linear" and misfits(ticks, fit) > 0.25:  # such as 98, 99, 00, 01
        return False
    if fitting >= MAJORITY * len(ticks) and (fitting > 2 or len(ticks) == 2 or not may_be_category):
        return True
    return fitting > 3 and not like_categories


def calibrate(ticks: list[PrintedTick], along: int, plot: Floats, factor: float, may_be_category: bool) -> Ruler:
    """`factor` is the axis' printed multiplier."""
    if not ticks:
        return unknown_ruler(along, plot)
    share = PHOTO_TOLERANCE_SHARE if ticks[0].uneven else TOLERANCE_SHARE
    tolerance = max(TOLERANCE, share * float(np.ptp(plot[:, along])))
    if any(tick.mark is None for tick in ticks):  # a slanted label says only roughly where its tick is
        tolerance *= 1.5 if np.abs(ticks[0].labels[0].direction).max() > 0.98 else 2.5

    def fit_of(hypothesis: Hypothesis, ticks: list[PrintedTick]) -> Fit | None:
        places = np.array([tick.place for tick in ticks])
        fit = ransac(places, hypothesis.candidates(), tolerance, 1 - 2 * along)
        return None if fit and hypothesis.scale == "log" and abs(fit.slope) * np.ptp(places) < LEAST_DECADES else fit

    if tried := [(h, fit) for h in hypotheses(ticks) if (fit := fit_of(h, ticks))]:
        hypothesis, fit = max(tried, key=lambda pair: pair[1].votes - pair[0].handicap)
        seated = reseat(ticks, along, hypothesis, fit) if np.sum(fit.chosen >= 0) > 2 else ticks
        fit = fit_of(hypothesis, seated) or fit
        ruler = fitted_ruler(seated, along, hypothesis, fit, 1.0 if hypothesis.scale == "date" else factor)
        if is_convincing(ruler, ticks, fit, may_be_category):
            return ruler
    return category_ruler(ticks, along, plot) if may_be_category and len(ticks) > 1 else unknown_ruler(along, plot)
