"""What a printed tick label may mean as a number."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

SUFFIXES = {"k": 1e3, "K": 1e3, "M": 1e6, "mn": 1e6, "B": 1e9, "bn": 1e9, "tn": 1e12}
WORDS = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
LOOKALIKES = str.maketrans("OoQDlI|Szб", "0000111526")
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
CURRENCY = "$€£¥₹₩"
NUMBER = re.compile(
    rf"(?P<sign>[-+]?)(?P<currency>(?:[A-Z]{{1,2}}(?=\$))?[{CURRENCY}]?)(?P<inner_sign>-?)"
    r"(?P<digits>\d[\d.,']*|[.,]\d+)(?:(?:[eE]|[x×*·]10\^?)(?P<exponent>[-+]?\d{1,3}))?"
    rf"(?P<tail>(?:[^\W\d]|[%‰°/{CURRENCY}]){{0,12}})"
)
MAX_EXPONENT = 90


class Number(NamedTuple):
    value: float
    unit: str | None = None


@lru_cache(maxsize=1024)
def tidy(text: str) -> str:
    """Without spaces or the tick mark's own dash, and with one way to write a minus and a power."""
    text = re.sub(rf"[{RAISED}]+", r"^\g<0>", text)
    text = re.sub(r"[−–—‐_~一]", "-", unicodedata.normalize("NFKC", text))
    text = re.sub(r"\s+", "", text).replace("’", "'")
    return re.sub(r"^-+", "-", text).rstrip("-.,:·*|")


def digits_value(digits: str, decimal: str) -> float | None:
    """None where the marks do not group thousands as this convention does."""
    whole, _, fraction = digits.partition(decimal)
    if not re.fullmatch(r"\d*|[1-9]\d{0,2}(?:[.,']\d{2,3})*[.,']\d{3}", whole) or not re.fullmatch(r"\d*", fraction):
        return None
    return float(f"0{re.sub(r'[^0-9]', '', whole)}.{fraction}")


@lru_cache(maxsize=1024)
def parse_number(text: str, decimal: str = ".") -> Number | None:
    """The label's value in printed units, with `decimal` as the decimal mark and the other mark for thousands."""
    text = tidy(text)
    code = re.fullmatch(r"[QDS]\d+", text)  # a quarter, a day or a sample
    if not code and re.fullmatch(r"[-\d.,OoQDlI|Szб]+%?", text) and (re.search(r"\d", text) or text in "OolI|"):
        text = text.translate(LOOKALIKES)
    if power := re.fullmatch(r"(-?)(10|2|e)\^([-+]?\d{1,2})|(-?)(10)(-\d{1,2})", text):
        sign, base, exponent = (part for part in power.groups() if part is not None)
        return Number(float(f"{sign}1") * (math.e if base == "e" else float(base)) ** int(exponent))
    if part := re.fullmatch(r"(-?)(\d*\.?\d*)(π?)(?:[/⁄]([1-9]\d?))?", text):
        sign, top, pi, bottom = part.groups()
        if (pi or (bottom and 0 < len(top) < 3)) and top != ".":
            return Number(float(sign + (top or "1")) * (math.pi if pi else 1) / int(bottom or 1))
    match = NUMBER.fullmatch(text)
    if not match or (value := digits_value(match["digits"], decimal)) is None:
        return None
    exponent, tail = int(match["exponent"] or 0), match["tail"]
    if abs(exponent) > MAX_EXPONENT or len(match["digits"]) > 24:
        return None
    factor = SUFFIXES.get(tail) or next((f for word, f in WORDS.items() if tail.lower().startswith(word)), None)
    if factor:
        tail = "" if tail in SUFFIXES else re.sub(f"(?i)^({'|'.join(WORDS)})s?", "", tail)
    elif match["currency"] and tail == "m":
        factor, tail = 1e6, ""
    sign = "-" if "-" in match["sign"] + match["inner_sign"] else ""
    return Number(float(f"{sign}{value:.15f}e{exponent}") * (factor or 1) + 0.0, match["currency"] or tail or None)


def parse_power(text: str) -> Number | None:
    """A power of ten, whether or not the reader saw that its exponent is raised."""
    match = re.fullmatch(r"1[0oO]\^?(-?\d{1,2})", tidy(text))
    return Number(float(f"1e{match[1]}")) if match else None


def parse_clock(text: str) -> Number | None:
    """A time of day, in hours."""
    match = re.fullmatch(r"(\d\d?)(?::([0-5]\d))?([ap])\.?m|(\d\d?):([0-5]\d)()", tidy(text).lower())
    if not match:
        return None
    hours, minutes, half = match.groups()[:3] if match[1] else match.groups()[3:]
    return Number((int(hours) % 12 + 12 * (half == "p") if half else int(hours)) + int(minutes or 0) / 60, "h")


def parse_multiplier(text: str) -> float | None:
    """The factor that a note such as 1e6 or ×10⁻³ puts on a whole axis."""
    match = re.fullmatch(r"\(?(?:[1l]e|[xX×*]10\^?|10\^)([-+]?\d{1,2})\)?", tidy(text))
    return float(f"1e{match[1]}") if match else None
