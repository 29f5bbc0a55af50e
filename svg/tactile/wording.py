"""What is written along an axis, as short as it can be."""

import re
from decimal import Decimal
from typing import NamedTuple

from touchplot.recognizer.chart import Tick
from touchplot.svg.plot.axis_ruler import SPOKEN_AS_PRINTED, TICK_PRECISION, Ruler
from touchplot.svg.wording.dates import MONTHS
from touchplot.svg.wording.numbers import decimal
from touchplot.svg.wording.sentences import tidy

# As a share of the axis: how far a graph reaches past the printed plot, to hold what lies there.
OVERHANG = 0.15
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
    """The ticks, by their position."""
    ticks = _ticks(ruler)
    match ruler.axis.scale:
        case "category":
            texts = [ruler.say_tick(tick) for tick in ticks]
        case "unknown":
            texts = [tidy(tick.text) for tick in ticks]
        case "date":
            said = [ruler.say_tick(tick) if tick.text else ruler.say(tick.value) for tick in ticks]
            texts = [MONTH_NAME.sub(lambda name: name[0][:3], text.removeprefix("about ")) for text in said]
        case _:
            power = _shared_power(ruler)
            numbers = [ruler.rounded(ruler.plain(tick.value), TICK_PRECISION).scaleb(-power) for tick in ticks]
            large = max(map(abs, numbers)).adjusted() >= SUFFIX_FROM
            texts = [
                tidy(tick.text) if SPOKEN_AS_PRINTED.search(tick.text) else _number(number.normalize(), large)
                for tick, number in zip(ticks, numbers, strict=True)
            ]
    by_position = {ruler.axis.position(tick.value): text for tick, text in zip(ticks, texts, strict=True)}
    return sorted(Mark(*pair) for pair in by_position.items())


def _ticks(ruler: Ruler) -> list[Tick]:
    """With fewer than two, the axis' ends give its scale."""
    axis = ruler.axis
    inside = [tick for tick in axis.ticks if -OVERHANG <= axis.position(tick.value) <= 1 + OVERHANG]
    if len(inside) > 1 or axis.scale in ("category", "unknown"):
        return inside
    return [Tick(value=end if isinstance(end, str) else float(ruler.rounded(end)), text="") for end in axis.range]


def _shared_power(ruler: Ruler) -> int:
    """The power of ten that a linear axis' heading takes over from its very large or very small numbers."""
    if ruler.axis.scale != "linear":
        return 0
    exponent = decimal(max(map(abs, ruler.ends))).adjusted()
    return 0 if exponent in PLAIN_EXPONENTS else exponent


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
    power = _shared_power(ruler)
    return ", ".join(filter(None, (label, f"×10^{power}" if power else scale)))
