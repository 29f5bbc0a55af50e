"""What a row of tick labels may mean as dates."""

import re
from contextlib import suppress
from datetime import datetime

from ..chart import days

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH_NAME = re.compile(rf"\b({'|'.join(MONTHS)})[a-z]{{0,6}}\b")
# Two-digit years below this are in this century.
CENTURY_TURN = 50

Parts = tuple[int | None, int, int]  # year, month, day


def full_year(digits: str) -> int:
    return int(digits) + (0 if len(digits) == 4 else 2000 if int(digits) < CENTURY_TURN else 1900)


def date_parts(text: str, day_first: bool) -> Parts | None:
    text = re.sub(r"(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])", " ", text.lower().strip())
    if match := re.fullmatch(r"((?:1[6-9]|2[01])\d\d)(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?", text):
        return int(match[1]), int(match[2] or 1), int(match[3] or 1)
    if match := re.fullmatch(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)", text):
        day, month = (match[1], match[2]) if day_first else (match[2], match[1])
        return full_year(match[3]), int(month), int(day)
    if match := re.fullmatch(r"(\d\d?)/(\d{4})", text):
        return int(match[2]), int(match[1]), 1
    names = MONTH_NAME.findall(text)
    if len(names) != 1 or re.search("[a-z]", MONTH_NAME.sub("", text)):
        return None
    numbers = re.findall(r"\d+", text)
    marked = re.search(r"\d{4}|(?<=['’‘`´])\d\d", text)
    year = marked[0] if marked else numbers[1] if len(numbers) == 2 and len(numbers[1]) == 2 else None
    if year in numbers:
        numbers.remove(year)
    return (full_year(year) if year else None), MONTHS.index(names[0]) + 1, int(numbers[0]) if numbers else 1


def parse_dates(texts: list[str], day_first: bool) -> list[float | None]:
    """Days since 1970 for labels in rising order. A label with no year takes it from its neighbours.

    Where no label has a year, or all are bare years, nothing is a date.
    """
    parts = [date_parts(text, day_first) for text in texts]
    dated = [i for i, part in enumerate(parts) if part and part[0]]
    result: list[float | None] = [None] * len(texts)
    if not dated or sum(bool(part) and not text.isdigit() for part, text in zip(parts, texts, strict=True)) < 2:
        return result
    for order, step in ((range(dated[0], len(texts)), 1), (range(dated[0], -1, -1), -1)):
        year, last = 0, (0, 0)
        for part, i in ((parts[i], i) for i in order):
            if part:
                wrapped = part[1:] <= last if step > 0 else part[1:] >= last
                year, last = part[0] or year + step * wrapped, part[1:]
                with suppress(ValueError):
                    result[i] = days(datetime(year, *last))
    return result
