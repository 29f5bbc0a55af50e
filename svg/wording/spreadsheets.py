"""Keeping text as text in a spreadsheet, by an apostrophe before it."""

import re

# A spreadsheet would run the first as a formula, and turn the second (an age group, a fraction) into a date.
MISREAD = re.compile(r"[=+\-@＝＋－＠]|\d{1,2}[-/]\d{1,2}$")
NEGATIVE = re.compile(r"-\d+(\.\d+)?")


def guarded(text: str) -> str:
    return f"'{text}" if MISREAD.match(text) and not NEGATIVE.fullmatch(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and MISREAD.match(cell, 1) else cell
