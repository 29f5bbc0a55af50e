"""Cells as numbers. One decimal mark holds for a whole table, and where either would do, nothing is guessed."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from touchplot.recognizer.errors import BadTable

CURRENCY = "$€£¥₹₩"
NUMBER = re.compile(
    rf"(?P<open>\(?)(?P<sign>[-+]?)(?P<currency>(?:[A-Z]{{0,2}}[{CURRENCY}])?) ?(?P<inner_sign>-?)"
    r"(?P<digits>\d(?:[\d.,']| (?=\d{3}))*|[.,]\d+)(?:[eE](?P<exponent>[-+]?\d{1,3}))?"
    rf"(?P<late_sign>-?) ?(?P<unit>(?:[^\W\d]|[%‰°/{CURRENCY}]){{0,12}})(?P<close>\)?)"
)
# By decimal mark: thousands are grouped by threes, or by twos and a three as in India.
DIGITS = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}(?:[{other}' ]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})(?:[{mark}](\d*))?")
    for mark, other in (".,", ",.")
}
# Normalising would turn 10² into 102.
POWER_OR_FRACTION = re.compile("[0-9][⁰¹²³⁴-⁹⁻¼-¾⅐-⅞]")
# No unit, but letters typed for digits, as in 5O.
SLIP = re.compile("[OoI]+")
PLAIN_SIGNS, UNGROUPED = str.maketrans("−–’", "--'"), str.maketrans("", "", ".,' ")
# In characters.
LONGEST_NUMBER = 60
POWERS = {"k": 3, "thousand": 3, "million": 6, "bn": 9, "billion": 9}
BLANK = re.compile(r"[-–—.…?]{0,3}|n/?a|n\.a\.|nan|null|none|#n/a|no data|missing", re.IGNORECASE)
# Beyond these, sums and spans leave the range of a float.
SMALLEST, LARGEST = 1e-100, 1e100


class Cell(NamedTuple):
    """`line` is 0 for a value that was typed by itself."""

    line: int
    text: str

    def __str__(self) -> str:
        return f"“{self.text[:40]}” on line {self.line}" if self.line else f"“{self.text[:40]}”"


class Number(NamedTuple):
    value: float
    unit: str


def is_blank(text: str) -> bool:
    """Empty, or a usual way to say that there is no value."""
    return bool(BLANK.fullmatch(text))


def is_number(text: str) -> bool:
    return any_number(text) is not None


def any_number(text: str) -> Number | None:
    """For telling a table's parts apart, before its decimal mark is known."""
    return next(iter(_by_mark(text).values()), None)


def parse_number(text: str, mark: str) -> Number | None:
    return _by_mark(text).get(mark)


# Each cell is asked about several times. This holds all the numbers of the largest table.
@lru_cache(maxsize=1 << 16)
def _by_mark(text: str) -> dict[str, Number]:
    """What it reads as with a decimal point, and with a decimal comma, where it reads as a number at all."""
    if len(text) > LONGEST_NUMBER or POWER_OR_FRACTION.search(text):
        return {}
    if not (match := NUMBER.fullmatch(unicodedata.normalize("NFKC", text).translate(PLAIN_SIGNS))):
        return {}
    minuses = "".join(match.group("sign", "inner_sign", "late_sign")).count("-") + len(match["open"])
    if minuses > 1 or len(match["open"]) != len(match["close"]) or (match["late_sign"] and match["unit"].isalpha()):
        return {}
    exponent = int(match["exponent"] or 0) + POWERS.get(match["unit"], 0)
    unit = match["currency"] + ("" if match["unit"] in POWERS else match["unit"])
    numbers = {}
    for mark, pattern in DIGITS.items():
        if digits := pattern.fullmatch(match["digits"]):
            size = float(f"0{digits[1].translate(UNGROUPED)}.{digits[2] or 0}e{exponent}")
            if not size or SMALLEST < size < LARGEST:
                numbers[mark] = Number(-size + 0.0 if minuses else size, unit)
    return numbers


def in_order(values: Sequence[float]) -> bool:
    """Rising throughout, or falling throughout."""
    return all(a < b for a, b in pairwise(values)) or all(a > b for a, b in pairwise(values))


def decimal_mark(columns: Sequence[Sequence[Cell]], separator: str) -> str:
    """The mark that reads all of these numbers."""
    cells = [cell for column in columns for cell in column if is_number(cell.text)]
    against = {mark: next((cell for cell in cells if not parse_number(cell.text, mark)), None) for mark in ".,"}
    if against["."] and against[","]:
        raise BadTable(
            f"{against[',']} has a decimal point, but {against['.']} has a decimal comma. Use one of the two throughout."
        )
    if against["."] or against[","]:
        return "," if against["."] else "."
    unclear = [cell for cell in cells if parse_number(cell.text, ".") != parse_number(cell.text, ",")]
    if not unclear:
        return "."
    seen = {mark for cell in unclear for mark in ".," if mark in cell.text}
    # A spreadsheet separates by commas where it has a decimal point, and by semicolons where it has a decimal comma.
    if separator == ",":
        return "."
    if separator == ";" and seen == {","}:
        return ","
    if len(seen) == 1 and any(map(_groups_thousands, columns)):
        return "," if "." in seen else "."
    raise _either(unclear[0])


def _groups_thousands(column: Sequence[Cell]) -> bool:
    """950 beside 1,200. With decimals, a spreadsheet would show 950,000, or else 1,2."""
    digits = [re.sub(r"[^\d.,]", "", cell.text) for cell in column]
    return any(re.fullmatch(r"\d{3}", one) for one in digits) and any(re.search(r"[.,]\d\d0$", one) for one in digits)


def _either(cell: Cell) -> BadTable:
    whole, mark, rest = re.findall(r"(\d+)([.,])(\d{3})", cell.text)[0]
    other = "." if mark == "," else ","
    return BadTable(
        f"In {cell}, the {'comma' if mark == ',' else 'point'} could mark thousands or decimals. Write it as "
        f"{whole}{mark}{rest}{other}0 for thousands, or as {whole}{mark}{rest}0 for decimals."
        + (" The others will follow." if cell.line else "")
    )


def read_numbers(cells: Sequence[Cell], mark: str) -> tuple[list[float | None], str]:
    """A column's values, and the unit that is written with them."""
    numbers = [parse_number(cell.text, mark) for cell in cells]
    for cell, number in zip(cells, numbers, strict=True):
        if number is None and not is_blank(cell.text):
            raise BadTable(f"{cell} is not a number. Correct it, or leave the cell empty.")
    sized = [(cell, number.unit) for cell, number in zip(cells, numbers, strict=True) if number and number.value]
    first, unit = next((pair for pair in sized if pair[1]), (None, ""))
    if SLIP.fullmatch(unit):
        raise BadTable(f"{first} has a letter where a digit seems to be meant. Correct it.")
    for cell, other in sized:
        # Accounts put the currency on the first row only.
        if other != unit and (other or unit[-1] not in CURRENCY):
            raise BadTable(f"{cell} is not in the same unit as {first}. Use one unit for each column.")
    return [number.value if number else None for number in numbers], unit
