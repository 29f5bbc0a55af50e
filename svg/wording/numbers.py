"""Numbers, rounded and worded as a person would say them."""

from decimal import Decimal
from functools import lru_cache

from touchplot.svg.wording.units import unit_names

# Outside these powers of ten, a run of zeros is harder to follow by ear than an exponent.
SPELLED_EXPONENTS = range(-5, 15)
# Below this no thousands mark is written, so that a voice reads 2004 as a year.
GROUPED_FROM = 10_000
LARGE_NAMES = {6: "million", 9: "billion", 12: "trillion"}
# Decimals before a large name: "1.25 million" is easy to hear, "1.234567 million" is not.
LARGE_DECIMALS = 3


def decimal(number: float) -> Decimal:
    """Without the noise that arithmetic leaves in a float's last digits."""
    return Decimal(f"{number:.15g}")


def round_to(number: float, precision: float) -> Decimal:
    """To the coarsest step, 1 or 5 times a power of ten, that moves no number by more than `precision`."""
    step = _step(precision)
    return (decimal(number) / step).to_integral_value() * step + 0  # Adding zero drops the sign of -0.


@lru_cache
def _step(precision: float) -> Decimal:
    widest = decimal(2 * precision)
    power = Decimal(1).scaleb(widest.adjusted())
    return 5 * power if 5 * power <= widest else power


def say_number(number: Decimal, unit: str = "") -> str:
    size = abs(number).normalize()
    singular, plural = unit_names(unit)
    return f"{'minus ' if number < 0 else ''}{_say_size(size)} {singular if size == 1 else plural}".rstrip()


def _say_size(size: Decimal) -> str:
    exponent = size.adjusted()
    if exponent not in SPELLED_EXPONENTS:
        lead, power = size.scaleb(-exponent), f"10 to the power {say_number(Decimal(exponent))}"
        return power if lead == 1 else f"{lead:f} times {power}"
    thousands = exponent - exponent % 3
    if thousands in LARGE_NAMES and (lead := size.scaleb(-thousands)) == round(lead, LARGE_DECIMALS):
        return f"{lead:f} {LARGE_NAMES[thousands]}"
    return f"{size:,f}" if size >= GROUPED_FROM else f"{size:f}"
