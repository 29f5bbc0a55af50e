"""Dates and times, rounded and worded as a person would say them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import MAXYEAR, datetime, timedelta
from typing import Self

from touchplot.recognizer.chart import DAY, EPOCH, Axis, days

MINUTE = 1 / 1440
MONTH = 30.0
YEAR = 365.0
# In days: the steps that a moment can be rounded to.
GRAINS = (*(minutes * MINUTE for minutes in (1, 5, 15, 30, 60, 180, 360)), 1.0, MONTH, YEAR)

# Those that `datetime` can hold.
FIRST_DAY, LAST_DAY = days(datetime.min), days(datetime(MAXYEAR, 12, 31))

# Not from the calendar module, whose names follow the machine's locale.
MONTHS = "January February March April May June July August September October November December"
DAY_FIRST = re.compile(r"\d\d? ")
CLOCK = re.compile(r"\d{1,2}(:\d\d){1,2}\s*([ap]m)?|\d{1,2}\s*[ap]m", re.IGNORECASE)


def grain_for(precision: float) -> float:
    """The coarsest grain that moves no moment by more than `precision` days."""
    return max((grain for grain in GRAINS if grain / 2 <= precision), default=MINUTE)


def round_moment(day: float, grain: float) -> datetime:
    """To the nearest start of a period, since that is what an axis' "2020" or "March" marks."""
    day = min(max(day, FIRST_DAY), LAST_DAY)
    if grain < MONTH:
        return EPOCH + timedelta(minutes=round(day / grain) * round(grain / MINUTE))
    moment = EPOCH + day * DAY
    months = 12 if grain == YEAR else 1
    first = (moment.year * 12 + moment.month - 1) // months * months
    starts = [datetime(month // 12, month % 12 + 1, 1) for month in (first, first + months) if month // 12 <= MAXYEAR]
    return min(starts, key=lambda start: abs(start - moment))


def common_grain(moments: Sequence[float]) -> float:
    """The coarsest that moves none of these moments: months, if each is the first of one."""
    return next(g for g in GRAINS[::-1] if all(round_moment(day, g) == round_moment(day, MINUTE) for day in moments))


def iso(moment: datetime) -> str:
    """ISO 8601, without seconds or a time of day that are zero."""
    return moment.isoformat().removesuffix(":00").removesuffix("T00:00")


def when(date: str) -> str:
    """A date's words, with the word that goes before them."""
    if date.startswith("about "):
        return f"around {date.removeprefix('about ')}"
    return f"{'on' if DAY_FIRST.match(date) else 'at' if CLOCK.match(date) else 'in'} {date}"


@dataclass(frozen=True)
class Calendar:
    """What an axis' labels show. An ISO date always has a year and a day, even where the picture has none."""

    has_year: bool
    has_day: bool
    tick_grain: float

    @classmethod
    def of(cls, axis: Axis) -> Self:
        numbers = [axis.number(tick.value) for tick in axis.ticks]
        texts = [tick.text.strip() for tick in axis.ticks]
        moments = [round_moment(day, MINUTE) for day in numbers]
        years = [f"{moment.year % 100:02}" in text for moment, text in zip(moments, texts, strict=True)]
        return cls(not texts or any(years), not texts or not all(map(CLOCK.fullmatch, texts)), common_grain(numbers))

    def say(self, day: float, grain: float) -> str:
        if not self.has_year:
            grain = min(grain, MONTH)
        moment = round_moment(day, grain)
        clock = f"{moment:%H:%M}"
        if not self.has_day:
            return clock
        parts = [
            (str(moment.day), grain < MONTH),
            (MONTHS.split()[moment.month - 1], grain < YEAR),
            (str(moment.year), self.has_year),
            (clock, clock != "00:00"),
        ]
        return " ".join(part for part, wanted in parts if wanted)
