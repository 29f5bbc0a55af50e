"""Charts that come without a picture: a table, or Touchplot's own JSON."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from pydantic import ValidationError

from touchplot.recognizer.chart import Chart, Document, SeriesKind
from touchplot.recognizer.errors import BadTable
from touchplot.svg.garbage import collector_paused
from touchplot.svg.imports.columns import choose_columns
from touchplot.svg.imports.dates import read_dates
from touchplot.svg.imports.layout import find_table
from touchplot.svg.imports.numbers import Cell, decimal_mark, parse_number
from touchplot.svg.imports.plot import plot
from touchplot.svg.imports.rows import split_rows
from touchplot.svg.wording.dates import iso
from touchplot.svg.wording.units import UNITS

__all__ = ["MAX_BYTES", "read_charts", "read_date", "read_number", "read_table"]

MAX_BYTES = 50_000_000
MAX_TABLE_CHARACTERS = 1_000_000
# Every picture format has control bytes in its header. Of text, only UTF-16 has them, behind its byte order mark.
NOT_DATA = re.compile(rb"\A(?!\xff\xfe|\xfe\xff).*[\0-\x08]|%PDF-|\A(\xef\xbb\xbf)?\s*<[?!a-z]+[\s>]|\A\Z", re.DOTALL)


def read_charts(data: bytes, kind: SeriesKind | None = None) -> list[Chart] | None:
    """None where the content is neither JSON nor a table, such as a picture or a PDF."""
    if NOT_DATA.search(data[:1024]):
        return None
    if len(data) > MAX_BYTES:
        raise BadTable(f"The file is too large. The limit for JSON is {MAX_BYTES // 1_000_000} MB.")
    try:
        text = data.decode("utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadTable(
            f"Line {line} has a letter in an old encoding, which could stand for several. "
            "Save the file again as “CSV UTF-8”, or paste the table."
        ) from error
    return _read_json(text) if re.match(r'\s*(\{|\[\s*[\[{"\]])', text) else [read_table(text, kind)]


@collector_paused()
def read_table(text: str, kind: SeriesKind | None = None) -> Chart:
    """A typed, pasted or saved table. With no `kind`, it is the one that suits the first column."""
    if len(text) > MAX_TABLE_CHARACTERS:
        raise BadTable(f"The table is too large. The limit is {MAX_TABLE_CHARACTERS:,} characters.")
    rows, separator = split_rows(text)
    table = find_table(rows, separator)
    return plot(table, choose_columns(table.columns), separator, kind)


def read_number(text: str) -> float:
    """One typed value, such as "1,5", "−3" or "45%"."""
    cell = Cell(0, text.strip())
    # A point by itself is a decimal point, as Touchplot's own pages show it.
    number = parse_number(cell.text, decimal_mark([[cell]], "" if "," in text else ","))
    if number is None:
        raise BadTable(f"{cell} is not a number.")
    # Nothing shows what became of the letters, so 5O or 5M must not quietly be 5.
    if number.unit.isalpha() and number.unit not in UNITS:
        raise BadTable(f"{cell} ends in letters that could change its value. Type the whole number, in digits alone.")
    return number.value


def read_date(text: str) -> str:
    """One typed date, as ISO 8601. A year alone is its first day."""
    cell = Cell(0, re.sub(r"^(\d{4})$", r"\1-01-01", text.strip()))
    if not (moments := read_dates([cell], "")):
        raise BadTable(f"{cell} is not a date. Write it like 2024-03-31.")
    return iso(moments[0])


def _read_json(text: str) -> list[Chart]:
    try:
        charts = Document.model_validate_json(text).charts
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            raise BadTable(f"The JSON is damaged or cut short. {first['msg']}.") from error
        place = ".".join(map(str, first["loc"])) or "the top"
        raise BadTable(f"This is not JSON as Touchplot writes it. At {place}: {first['msg']}.") from error
    if not charts:
        raise BadTable("The JSON holds no chart.")
    return charts
