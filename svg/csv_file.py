"""The data as CSV: one row a point."""

import csv
import io
from datetime import datetime
from itertools import zip_longest

from touchplot.recognizer.chart import Chart, Value, iso_date
from touchplot.svg.analysis.whole_chart import Study
from touchplot.svg.description.whole_chart import Description, doubts_of
from touchplot.svg.plot.axis_ruler import Ruler, rulers_of
from touchplot.svg.plot.series_track import Track, tracks_of
from touchplot.svg.wording.dates import iso
from touchplot.svg.wording.sentences import tidy
from touchplot.svg.wording.spreadsheets import guarded

Cell = str | float

# Without it, Excel reads UTF-8 as the machine's old code page.
BYTE_ORDER_MARK = "\ufeff"
# Decimals of a position on an unknown scale: a thousandth of the plot is about one pixel.
POSITION_DECIMALS = 3


def to_csv(chart: Chart) -> str:
    if chart.words_only:
        return _written([[paragraph] for paragraph in ["Description", *Description(Study(chart)).paragraphs]])
    rulers = rulers_of(chart)
    x, *ys = rulers.values()
    header: list[Cell] = ["Series", _heading(x)]
    if chart.edges:
        header += ["Bin start", "Bin end"]
    header += map(_heading, ys)
    rows = [header, *(row for track in tracks_of(chart, rulers) for row in _rows(track, ys))]
    if doubts := doubts_of(chart):
        blank: list[Cell] = [""] * len(header)
        column = ["Doubts about the whole chart", " ".join(doubts)]
        rows = [[*(row or blank), cell or ""] for row, cell in zip_longest(rows, column)]
    return _written(rows)


def _written(rows: list[list[Cell]]) -> str:
    out = io.StringIO()
    # Quoting all text keeps it whole where the spreadsheet splits at semicolons or tabs too.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return BYTE_ORDER_MARK + out.getvalue()


def _rows(track: Track, ys: list[Ruler]) -> list[list[Cell]]:
    rows = []
    for x, y in track.markers.values() or track.series.points:
        row = [track.name, _cell(track.x, x)]
        if track.chart.edges:
            row += [_cell(track.x, edge) for edge in track.bin(x) or (None, None)]
        value = _cell(track.y, y, exact=y in track.printed)
        rows.append(row + [value if ruler.key == track.y.key else "" for ruler in ys])
    return rows


def _heading(ruler: Ruler) -> str:
    heading, unit = tidy(ruler.axis.label) or ruler.key, tidy(ruler.axis.unit)
    if ruler.axis.scale == "unknown":
        return f"{heading} (scale unknown: share of the plot from 0 to 1, not data)"
    return f"{heading} ({unit})" if unit and f"({unit})" not in heading else heading


def _cell(ruler: Ruler, value: Value | None, exact: bool = False) -> Cell:
    if value is None:
        return ""
    if ruler.axis.scale == "category":
        return ruler.say(value)
    number = ruler.plain(value)
    if ruler.axis.scale == "date":
        # Spreadsheets know a date and time only with a space between them.
        moment = datetime.fromisoformat(value if isinstance(value, str) else iso_date(number, timed=True))
        return iso(moment).replace("T", " ")
    if ruler.axis.scale == "unknown":
        number = round(number, POSITION_DECIMALS)
    elif ruler.measured and not exact:
        number = float(ruler.rounded(number))
    return int(number) if float(number).is_integer() else number
