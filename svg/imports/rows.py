"""Text to rows of cells, whatever separates them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from touchplot.recognizer.errors import BadTable
from touchplot.svg.imports.numbers import is_number
from touchplot.svg.wording.sentences import tidy
from touchplot.svg.wording.spreadsheets import unguarded

# The less likely a separator is to stand inside a cell, the earlier it comes. Wide gaps are tried before single spaces.
GAP, SPACE = "  ", " "
SEPARATORS = ("\t", ";", "|", ",", GAP, SPACE)
MAX_LINES, MAX_LINE = 20_000, 10_000
OPEN_QUOTE = "A quotation mark in {} is never closed. Close it, or take it out."
# Enough lines, and enough characters of each, to tell the separator by.
SAMPLE = 200
# A code fence, a rule under the headings, and the line that tells Excel the separator.
DECORATION = re.compile(r'```.*|(?=.*[-=]{3})[-=+:|\s]*|"?sep=.?"?')
WORDS_AND_NUMBERS = re.compile(r"([^,]*?)(?: +[-−]?[\d.]+(?:,[\d.]+)*-?)+")


class Row(NamedTuple):
    """Its line in the text, from 1, and its cells up to the last that is filled."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def split_rows(text: str) -> tuple[list[Row], str]:
    """The rows that hold anything, and their separator."""
    written = io.StringIO(text.removeprefix("\ufeff"), newline=None).readlines()
    if len(written) > MAX_LINES or max(map(len, written), default=0) > MAX_LINE:
        raise BadTable(f"The table is too large. The limit is {MAX_LINES:,} lines of {MAX_LINE:,} characters.")
    lines = ["\n" if DECORATION.fullmatch(line.strip()) else line for line in written]
    try:
        separator = _separator([line for line in lines if line.strip()][:SAMPLE])
        rows = list(_rows(lines, separator))
    except csv.Error as error:
        raise BadTable(OPEN_QUOTE.format("the table")) from error
    # An open quotation mark makes one cell of all the lines after it.
    if rows and (rest := tidy("".join(lines[rows[-1].line :]))).strip(" ;|,") and '"' not in rest:
        raise BadTable(OPEN_QUOTE.format(f"line {rows[-1].line}"))
    margin = min((row.cells.index(row.filled[0]) for row in rows), default=0)
    return [Row(row.line, row.cells[margin:]) for row in rows], separator


def _separator(lines: list[str]) -> str:
    """The first that parts most of the lines with numbers, so that the commas of "1,5;2,5" stay in their cells."""
    counts = {separator: _agreeing(lines, separator) for separator in SEPARATORS}
    best = max(counts.values())
    separator = next((separator for separator in SEPARATORS if counts[separator] > best / 2), ",")
    commas = [WORDS_AND_NUMBERS.fullmatch(line.strip()[:SAMPLE]) for line in lines if re.search(r"\d,|,\d", line)]
    if separator != "," or not commas or not all(commas):
        return separator
    # "Jan 1,5" is one number after a label, or a label that ends in a digit.
    if counts[GAP] >= counts[","] or counts[SPACE] > counts[","]:
        return GAP if counts[GAP] >= counts[SPACE] else SPACE
    if counts[SPACE] == counts[","] and len(labels := {match[1]: match[0] for match in commas if match}) > 1:
        raise BadTable(
            f"In “{next(iter(labels.values()))[:40]}”, the comma could part two cells or be inside a number. "
            "Put a semicolon between the cells."
        )
    return separator


def _agreeing(lines: list[str], separator: str) -> int:
    """How many rows have the commonest number of cells among those that hold a number."""
    rows = [row.cells for row in _rows(lines, separator) if len(row.cells) > 1]
    widths = Counter(len(cells) for cells in rows if any(map(is_number, cells)))
    if not widths:
        return 0
    commonest = widths.most_common(1)[0][0]
    return sum(len(cells) == commonest or (separator != SPACE and any(map(is_number, cells))) for cells in rows)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    if separator in (GAP, SPACE):
        lines, separator = [_with_tabs(line.strip(), separator) + "\n" for line in lines], "\t"
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        cells = [unguarded(tidy(cell)) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, cells)
        line = reader.line_num + 1


def _with_tabs(line: str, separator: str) -> str:
    if separator == GAP:
        between = r" {2,}"
    elif re.search(r"\d", line):
        # Words side by side are one label, as in "New York 12", and a colon may end it.
        between = r"(?<=[\d:]) +|(?<! ) +(?=[-−+$€£]?[.,]?\d)"
    else:
        # Headings, each with its unit in brackets.
        between = r"(?<! ) +(?![ (\[])"
    return re.sub(between, "\t", line).replace(":\t", "\t")
