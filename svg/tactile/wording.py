"""What is written along an axis, as short as it can be."""

import re
from decimal import Decimal
from typing import NamedTuple

from touchplot.recognizer.chart import Tick
from touchplot.svg.dates import MONTHS
from touchplot.svg.prose import tidy
from touchplot.svg.ruler import SPOKEN_AS_PRINTED, TICK_PRECISION, Ruler

SUFFIXES = {3: "k", 6: "M", 9: "bn"}
# Powers of ten at which a number is shorter written out than with an exponent.
PLAIN_EXPONENTS = range(-4, 12)
# From this power of ten, an axis' numbers take a suffix.
SUFFIX_FROM = 5
MONTH_NAME = re.compile("|".join(MONTHS.split()))


class Mark(NamedTuple):
    position: float
    text: str


def marks_of(ruler: Ruler) -> list[Mark]:
    """The ticks, by their position. With fewer than two, the axis' ends give its scale."""
    axis = ruler.axis
    if axis.scale in ("category", "unknown"):
        texts = [ruler.say_tick(tick) if axis.scale == "category" else tidy(tick.text) for tick in axis.ticks]
        return sorted(Mark(axis.position(tick.value), text) for tick, text in zip(axis.ticks, texts, strict=True))
    inside = [tick for tick in axis.ticks if -0.01 <= axis.position(tick.value) <= 1.01]
    ends = [end if isinstance(end, str) else float(ruler.rounded(end)) for end in axis.range]
    ticks = inside if len(inside) > 1 else [Tick(value=end, text="") for end in ends]
    if axis.scale == "date":
        texts = [ruler.say_tick(tick) if tick.text else ruler.say(tick.value) for tick in ticks]
        texts = [MONTH_NAME.sub(lambda name: name[0][:3], text.removeprefix("about ")) for text in texts]
    else:
        numbers = [ruler.rounded(ruler.plain(tick.value), TICK_PRECISION).normalize() for tick in ticks]
        large = max(map(abs, numbers)).adjusted() >= SUFFIX_FROM
        texts = [
            tidy(tick.text) if SPOKEN_AS_PRINTED.search(tick.text) else _number(number, large)
            for tick, number in zip(ticks, numbers, strict=True)
        ]
    return sorted(
        {
            axis.position(tick.value): Mark(axis.position(tick.value), text)
            for tick, text in zip(ticks, texts, strict=True)
        }.values()
    )


def _number(number: Decimal, large: bool) -> str:
    exponent = number.adjusted()
    if exponent not in PLAIN_EXPONENTS:
        lead = number.scaleb(-exponent)
        return f"10^{exponent}" if lead == 1 else f"{lead:f}×10^{exponent}"
    thousands = exponent - exponent % 3
    return f"{number.scaleb(-thousands):f}{SUFFIXES[thousands]}" if large and thousands > 0 else f"{number:f}"


def heading_of(ruler: Ruler) -> str:
    """Its label and unit, and what a finger could not tell from its numbers."""
    label, unit = tidy(ruler.axis.label), tidy(ruler.axis.unit)
    if unit and f"({unit})" not in label:
        label = f"{label} ({unit})" if label else unit
    scale = {"log": "log scale", "unknown": "scale unknown"}.get(ruler.axis.scale)
    return ", ".join(filter(None, (label, scale)))
