"""CSV and JSON."""

import csv
import io
import subprocess
import sys

import pytest

from touchplot.recognizer.chart import Document
from touchplot.svg.formats import render

from .examples import DOUBT, EXAMPLES, categories, chart, line, linear, series


def table(chart):
    """The rows, with quoted cells as text and the others as numbers."""
    text = render(chart, "csv").encode().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), quoting=csv.QUOTE_NONNUMERIC))


@pytest.mark.parametrize("name", EXAMPLES)
def test_json_gives_the_chart_back_and_csv_is_rectangular(name):
    assert Document.model_validate_json(render(EXAMPLES[name], "json")).charts == [EXAMPLES[name]]
    assert len({len(row) for row in table(EXAMPLES[name])}) == 1


def test_a_line_with_markers_exports_its_markers_with_the_doubts():
    assert table(EXAMPLES["rainfall"]) == [
        ["Series", "Year", "Rainfall (mm)", "Doubts about the whole chart"],
        ["Perth", 2000, 820, DOUBT.message],
        ["Perth", 2005, 480, ""],
        ["Perth", 2010, 660, ""],
    ]


def test_doubts_survive_a_chart_with_no_data():
    assert table(chart(doubts=[DOUBT]))[1][-1] == DOUBT.message


@pytest.mark.parametrize("text", ["=1+1", " =1+1", "\t+A1", "-2+3", "@SUM(A1)", "10-14", "3/4"])
def test_text_stays_text_and_negative_numbers_stay_numbers(text):
    header, row = table(chart(series("bar", [(text, -5)], text), x=categories(text, label=text)))
    guarded = f"'{text.strip()}"
    assert (header[1], row) == (guarded, [guarded, guarded, -5])


def test_a_gap_is_an_empty_cell():
    assert [row[2] for row in table(line([(0, 1.25), (1, None), (2, 3)]))[1:]] == [1.25, "", 3]


def test_each_kind_of_axis_has_a_fitting_column():
    assert table(EXAMPLES["two axes"])[::4] == [["Series", "x", "y", "y2 (%)"], ["Share", 0, "", 0.1]]
    assert table(EXAMPLES["histogram"])[2][1:] == [30, 20, 40, 70]
    assert table(EXAMPLES["log by date"])[1][1] == "2018-01-01"
    assert "not data" in table(EXAMPLES["unknown"])[0][2]


def test_the_csv_tells_excel_that_it_is_utf_8():
    assert render(chart(), "csv").encode().startswith(b"\xef\xbb\xbf")


def test_writing_svg_loads_neither_the_tactile_nor_the_html_libraries():
    script = """
import sys, touchplot.svg.imports, touchplot.svg.tactile, touchplot.svg.practice
assert touchplot.svg.practice.practice_svg()
print({"shapely", "pydyf", "jinja2", "scipy"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_an_unknown_format_is_refused():
    with pytest.raises(ValueError, match="unknown format"):
        render(chart(), "docx")


def test_a_printed_value_is_given_exactly_and_a_measured_one_rounded():
    bars = series("bar", [("North", 412.7), ("South", 238.4)], printed=[0])
    one = chart(bars, x=categories("North", "South"), y=linear(0, 500, precision=5))
    assert "412.7" in render(one, "csv") and "238.4" not in render(one, "csv")
    words = render(one, "txt")
    assert "about 240" in words and "412.7" in words and "about 412" not in words
