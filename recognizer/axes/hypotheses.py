"""The ways in which a row of tick labels may be read: as which scale, and with which slips of the reader."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..chart import Scale
from ..maps import Floats
from .dates import parse_dates
from .numbers import Number, parse_clock, parse_number, parse_power, tidy
from .ticks import PrintedTick


def values_of(readings: list[Number | None]) -> Floats:
    return np.array([reading.value if reading else np.nan for reading in readings])


@dataclass(frozen=True)
class Hypothesis:
    """One way to read all of an axis' labels. `handicap` is in votes, and settles ties for the commoner way."""

    scale: Scale
    readings: list[Number | None]
    handicap: float = 0.0
    second_readings: list[Number | None] | None = None

    @property
    def values(self) -> Floats:
        return values_of(self.readings)

    @property
    def sign(self) -> float:
        return -1.0 if self.scale == "log" and np.nansum(np.sign(self.values)) < 0 else 1.0

    def candidates(self) -> Floats:
        """Each value, its second reading, then with its minus restored or dropped, or a lost decimal mark restored."""
        values = np.column_stack([self.values, values_of(self.second_readings or self.readings)])
        if self.scale == "log":
            values = np.log10(np.where(values * self.sign > 0, values * self.sign, np.nan))
            return np.hstack([values, -values[:, :1]])
        return values if self.scale == "date" else np.hstack([values, values[:, :1] * np.array([-1, 0.1, 0.01])])


def thousands_mark(texts: list[str]) -> str | None:
    """The mark in labels that run like 0, 1.000, 2.500. As decimals, nobody would give these three places."""
    marks = [match[1] for text in texts if (match := re.fullmatch(r"\D{0,2}[1-9]\d{0,2}([.,])\d[05]0\D{0,2}", text))]
    decimal = any(re.match(r"\D{0,2}0[.,]\d", text) for text in texts)
    return Counter(marks).most_common(1)[0][0] if len(marks) > len(texts) / 2 and not decimal else None


def hypotheses(ticks: list[PrintedTick]) -> Iterator[Hypothesis]:
    texts = [tick.text for tick in ticks]
    grouping = thousands_mark(texts)
    for decimal, usual in ((".", 0.0), (",", 0.1)):
        handicap = usual + 1.5 * (decimal == grouping)
        numbers = [parse_number(text, decimal) for text in texts]
        plain = [parse_number(tick.as_read, decimal) for tick in ticks]
        yield Hypothesis("linear", numbers, handicap, plain)
        yield Hypothesis("linear", plain, handicap + 0.2, numbers)
        yield Hypothesis("log", numbers, handicap + 0.3, [parse_power(tick.as_read) for tick in ticks])
    if any(re.fullmatch(r"-[0.,]+", tidy(text)) for text in texts):  # zero has no minus, so the dashes are tick marks
        yield Hypothesis("linear", [parse_number(tidy(text).lstrip("-")) for text in texts], 0.1)
    # In small print, a zero and its point run into one glyph.
    if all(any(re.match(start, text) for text in texts) for start in (r"Q\d", r"[-−]?0\.?\d")):
        yield Hypothesis("linear", [parse_number(re.sub(r"^[Q0](?=\d)", "0.", text)) for text in texts])
    yield Hypothesis("log", [parse_power(text) for text in texts], 0.4)
    yield Hypothesis("linear", [parse_clock(text) for text in texts])
    for day_first in (True, False):
        dates = parse_dates(texts, day_first)
        yield Hypothesis("date", [None if day is None else Number(day) for day in dates], 0.2 + 0.01 * day_first)
