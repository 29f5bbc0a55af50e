"""The unit of an axis' values, and its name."""

import re

from touchplot.recognizer.chart import Axis
from touchplot.svg.wording.sentences import tidy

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
