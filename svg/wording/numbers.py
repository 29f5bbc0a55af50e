"""Numbers and units, rounded and worded as a person would say them."""

import re
from decimal import Decimal

from touchplot.recognizer.chart import Axis
from touchplot.svg.wording.sentences import tidy

# Outside these powers of ten, a run of zeros is harder to follow by ear than an exponent.
SPELLED_EXPONENTS = range(-5, 15)
# Below this no thousands mark is written, so that a voice reads 2004 as a year.
GROUPED_FROM = 10_000
LARGE_NAMES = {6: "million", 9: "billion", 12: "trillion"}
# Decimals before a large name: "1.25 million" is easy to hear, "1.234567 million" is not.
LARGE_DECIMALS = 3

# Singular and plural.
UNITS = {
    "%": ("percent", "percent"),
    "‰": ("per thousand", "per thousand"),
    "$": ("dollar", "dollars"),
    "€": ("euro", "euros"),
    "£": ("pound", "pounds"),
    "₹": ("rupee", "rupees"),
    "°": ("degree", "degrees"),
    "°C": ("degree Celsius", "degrees Celsius"),
    "°F": ("degree Fahrenheit", "degrees Fahrenheit"),
    "nm": ("nanometre", "nanometres"),
    "mm": ("millimetre", "millimetres"),
    "cm": ("centimetre", "centimetres"),
    "km": ("kilometre", "kilometres"),
    "mg": ("milligram", "milligrams"),
    "kg": ("kilogram", "kilograms"),
    "mL": ("millilitre", "millilitres"),
    "ms": ("millisecond", "milliseconds"),
    "Hz": ("hertz", "hertz"),
    "m/s": ("metre per second", "metres per second"),
    "km/h": ("kilometre per hour", "kilometres per hour"),
    "m/s²": ("metre per second squared", "metres per second squared"),
    "mph": ("mile per hour", "miles per hour"),
    "ml": ("millilitre", "millilitres"),
    "min": ("minute", "minutes"),
    "sec": ("second", "seconds"),
    "cm²": ("square centimetre", "square centimetres"),
    "m²": ("square metre", "square metres"),
    "cm³": ("cubic centimetre", "cubic centimetres"),
    "m³": ("cubic metre", "cubic metres"),
    "kPa": ("kilopascal", "kilopascals"),
    "kJ": ("kilojoule", "kilojoules"),
    "kW": ("kilowatt", "kilowatts"),
    "kWh": ("kilowatt hour", "kilowatt hours"),
    "mA": ("milliamp", "milliamps"),
    "ppm": ("part per million", "parts per million"),
    **{f"{word}s": (word, f"{word}s") for word in ("metre", "gram", "litre", "newton", "volt", "amp", "joule", "watt")},
    **{f"{word}s": (word, f"{word}s") for word in ("second", "minute", "hour", "day", "week", "month", "year")},
}
# A single letter may stand for million or for gravity too, so it is a unit only after the quantity that it measures.
LETTERS = {
    "m": ("metres", "distance|height|length|depth|width|displacement|position|altitude|elevation|extension"),
    "s": ("seconds", "time|period|duration|^t$"),
    "h": ("hours", "time|period|duration|^t$"),
    "g": ("grams", "mass|weight"),
    "L": ("litres", "volume|capacity"),
    "N": ("newtons", "force|weight|load|tension"),
    "V": ("volts", "voltage|potential"),
    "A": ("amps", "current"),
    "J": ("joules", "energy|work|heat"),
    "W": ("watts", "power"),
}
# The unit at the end of a label, as in "Rainfall (mm)" or "Time / s". One with a digit or a large name before it,
# as in "Sales in millions ($)", would mislead without them.
LABEL_UNIT = re.compile(r"(?!.*(?i:[0-9]|hundred|thousand|illion|log|\bln\b))(.*?) ?(?:[(\[]([^()\[\]]+)[)\]]|/ (\S+))")


def split_label(axis: Axis) -> tuple[str, str]:
    """The quantity and its unit: the one printed with the ticks, or else a well-known one that ends the label."""
    label, printed = tidy(axis.label), tidy(axis.unit)
    if axis.scale in ("linear", "log") and (match := LABEL_UNIT.fullmatch(label)):
        quantity, unit = match[1], match[2] or match[3]
        if printed in ("", unit):
            if unit in LETTERS and re.search(LETTERS[unit][1], quantity, re.IGNORECASE):
                return quantity, LETTERS[unit][0]
            if unit in UNITS:
                return quantity, unit
    return label, printed


def unit_names(unit: str) -> tuple[str, str]:
    """Singular and plural."""
    return UNITS.get(unit, (unit, unit))


def decimal(number: float) -> Decimal:
    """Without the noise that arithmetic leaves in a float's last digits."""
    return Decimal(f"{number:.15g}")


def round_to(number: float, precision: float) -> Decimal:
    """To the coarsest step, 1 or 5 times a power of ten, that moves no number by more than `precision`."""
    widest = decimal(2 * precision)
    step = Decimal(1).scaleb(widest.adjusted())
    if 5 * step <= widest:
        step *= 5
    return (decimal(number) / step).to_integral_value() * step + 0  # Adding zero drops the sign of -0.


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
    lead = size.scaleb(-thousands)
    if thousands in LARGE_NAMES and lead == round(lead, LARGE_DECIMALS):
        return f"{lead:f} {LARGE_NAMES[thousands]}"
    return f"{size:,f}" if size >= GROUPED_FROM else f"{size:f}"
