"""A column of cells as dates. One way of writing holds for all of it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta, timezone

from touchplot.recognizer.errors import BadTable
from touchplot.svg.imports.numbers import Cell

# As they look once `_plain` has been at them.
DAYS = (
    *("%Y %m %d", "%Y %m", "%m %Y", "%d.%m.%Y", "%d.%m.%y", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y"),
    *("%d %b %Y", "%d %b %y", "%b %d %Y", "%b %Y", "%Y %b", "%Y %b %d"),
)
TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
MONTH_NAME = re.compile(
    r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|t?ember|o?ber)?\b\.?", re.IGNORECASE
)
# A school or financial year, such as 2011-12.
TWO_YEARS = re.compile(r"\d\d(\d\d)[-/](\d\d)")
# A spreadsheet counts days from 1900. These are 1954 to 2119.
SERIALS = range(20_000, 80_000)
# Others are codes, or stand for "never".
YEARS = range(1000, 3000)


def is_date(text: str) -> bool:
    return bool(_readings([text]))


def read_dates(cells: Sequence[Cell], heading: str) -> list[datetime] | None:
    """None where the cells are not all dates."""
    texts = [cell.text for cell in cells]
    if re.search(r"(?i)\b(date|datum|month)\b", heading) and all(
        re.fullmatch(r"\d{5}", text) and int(text) in SERIALS for text in texts
    ):
        raise BadTable(
            f"{cells[0]} looks like a spreadsheet's count of days. Format the column as dates, and save again."
        )
    if not (readings := [one for one in _readings(texts) if min(one).year in YEARS and max(one).year in YEARS]):
        return None
    first, *others = readings
    for other in others:
        for cell, one, another in zip(cells, first, other, strict=True):
            if one != another:
                raise BadTable(
                    f"{cell} could be {one.day} {one:%B} or {another.day} {another:%B}. "
                    f"Write the dates with the year first, like {one:%Y-%m-%d}, or with the month's name."
                )
    return first


def _readings(texts: Sequence[str]) -> list[list[datetime]]:
    if all((years := TWO_YEARS.fullmatch(text)) and int(years[1]) + 1 == int(years[2]) for text in texts):
        return []
    if re.match(r"\d{4}-\d\d-\d\d", texts[0]):
        with suppress(ValueError, OverflowError):
            moments = [datetime.fromisoformat(text) for text in texts]
            # All on one clock, so that the end of summer time cannot put them out of order.
            zone = timezone(min((one.utcoffset() or timedelta() for one in moments), key=abs))
            return [[(one.astimezone(zone) if one.tzinfo else one).replace(tzinfo=None) for one in moments]]
    readings = []
    for day in DAYS if re.search(r"\d[-/ ]|\d\.\d+\.|[-/ ]\d", texts[0]) else ():
        with suppress(ValueError):
            readings.append([_parse(_plain(text), day) for text in texts])
    return readings


def _plain(text: str) -> str:
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", MONTH_NAME.sub(r"\1", text))
    return re.sub(r"(?<=^\d{4})\.(\d\d?)\.", r" \1 ", re.sub(r"[-/, ]+", " ", text))


def _parse(text: str, day: str) -> datetime:
    time = TIMES[min(text.count(":"), 2) + 2 * (":" in text and text[-1] in "mM")]
    return datetime.strptime(text, day + time)
