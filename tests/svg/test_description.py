"""The description says what the data bear out, and no more."""

import math

import pytest

from touchplot.recognizer.chart import Annotation
from touchplot.svg.formats import render, title_of

from .examples import EXAMPLES, UNKNOWN, bars, categories, chart, line, linear, scatter, series

MEASURED = linear(precision=0.5)


def said(chart):
    return render(chart, "txt")


def test_doubts_come_first_then_kind_axes_and_series():
    assert said(EXAMPLES["rainfall"]).splitlines() == [
        "Only two numbers could be read on the y axis.",
        "Line chart titled Rainfall. It has 1 series.",
        "X axis: Year, marked from 2000 to 2010.",
        "Y axis: Rainfall, marked from 200 millimetres to 1000 millimetres.",
        (
            "Perth, red dashed line with squares: 3 markers. It starts at about 820 millimetres where x is 2000, "
            "and overall falls to about 480 millimetres where x is 2005, then rises to about 660 millimetres where x is "
            "2010. Highest value: about 820 millimetres, where x is 2000. Lowest value: about 480 millimetres, where x is "
            "2005."
        ),
    ]


CASES = {
    "one point": (line([(5, 7)]), "Its only value: 5, 7.", "Highest"),
    "all null": (line([(5, None)]), "It has no values.", "starts"),
    "level": (line([(0, 49.7), (50, 50.4), (90, 50)], y=MEASURED), "stays level at about 50,", "rises"),
    "upright": (line([(5, 0), (5, 90)]), "It is upright, where x is 5.", "rises"),
    "loop": (EXAMPLES["loop"], "loops or doubles back", "rises"),
    "drawn backwards": (line([(90, 80), (10, 20)]), "starts at 20 where x is 10, and overall rises", "falls"),
    "reversed axes": (EXAMPLES["reversed"], "rises to 80 where x is 90", "falls"),
    "wiggle": (line([(0, 0), (40, 41), (45, 40), (99, 99)]), "overall rises to 99", "falls"),
    "equal peaks": (
        line([(0, 0), (20, 80), (40, 9), (60, 79.7), (80, 5)], y=MEASURED),
        "Highest value: about 80, where x is 20 and 60.",
        "where x is 20.",
    ),
    "peak between markers": (
        chart(series("line", [(0, 10), (50, 90), (99, 20)], markers=[0, 2])),
        "Highest value: 90",
        "Highest value: 20",
    ),
    "tracing noise by a marker": (
        chart(series("line", [(0, 10), (49, 91), (50, 90), (99, 20)], markers=[0, 2, 3])),
        "Highest value: 90",
        "91",
    ),
    "gaps": (EXAMPLES["gaps"], "It has 2 gaps.", "loops"),
    "unknown scale": (EXAMPLES["unknown"], "rises to about 70 percent of the way up", "0.7"),
    "unknown segments": (bars([0.2] * 3, [0.3] * 3, y=UNKNOWN, stacked=True), "30 percent of the plot's", "way up"),
    "falling cloud": (scatter([(n, 90 - n + n % 7) for n in range(80)]), "strong negative trend", "positive"),
    "lone outlier": (scatter([(n % 4, n // 4) for n in range(16)] + [(99, 99)]), "no clear", "strong"),
    "three points": (scatter([(1, 1), (20, 20), (40, 40)]), "3 points", "strong"),
    "arch": (scatter([(n, 90 * math.sin(n / 31.5)) for n in range(100)]), "no clear straight-line", "tends"),
    "level cloud": (scatter([(n, 5) for n in range(9)]), "Every value is 5.", "trend"),
    "category cloud": (scatter([("a", 1), ("b", 50)] * 9, x=categories("a", "b")), "Highest value: 50, at b", "trend"),
    "tied bars": (bars([30, 10, 30]), "Highest value: 30, for Apple and Mango. Lowest value: 10, for Banana.", "rises"),
    "equal bars": (bars([30, 30, 30]), "Every value is 30.", "Highest"),
    "stacked": (EXAMPLES["stacked"], "Highest total: 55, for Apple. Lowest total: minus 20, for Banana.", "rises"),
    "histogram": (EXAMPLES["histogram"], "Highest value: 70, for 20 to 40.", "Bar chart"),
    "sideways": (EXAMPLES["horizontal"], "Vertical axis: labelled Apple, Banana and Mango.", "reversed"),
    "second axis": (EXAMPLES["two axes"], "Share, line, on the second y axis.", "Rain, on the"),
    "same names": (chart(*[series("line", [], "A")] * 2), "A (series 2)", "A, line"),
    "ends that are the extremes": (line([(0, 10), (50, 20), (99, 80)]), "rises to 80 where x is 99.", "Highest"),
    "a wavering end": (
        line([(0, 90), (98, 9.8), (99, 10)], y=MEASURED),
        "falls to about 10 where x is 99.",
        "98",
    ),
    "a wavering trough": (
        line([(0, 90), (40, 9.9), (41, 9.7), (60, 10), (99, 70)], y=MEASURED),
        "Lowest value: about 10, from 40 to 60 along x.",
        "41",
    ),
    "equal markers in a row": (
        chart(series("line", [(0, 9), (1, 9), (2, 9), (50, 80), (99, 30)], markers=list(range(5)))),
        "Lowest value: 9, from 0 to 2 along x.",
        "0, 1 and 2",
    ),
    "a climb with dips": (line([(n * 5, n * 4 + n % 2 * 12) for n in range(20)]), "rises overall, with ups", "goes up"),
    "stairs": (line([(n // 2 * 20 + n % 2 * 19, 90 - n // 2 * 20) for n in range(10)]), "falls in stages", "goes"),
    "a weak trend": (
        scatter([(n / 4, 30 + n / 40 + n * 37 % 41) for n in range(400)]),
        "weak positive trend",
        "no clear",
    ),
    "a stretch at zero": (line([(0, 0), (30, 0), (60, 50), (99, 0)]), "zero where x is 99, and from 0 to 30", "runs"),
    "stretches between labels": (
        line([(0.2, 10), (1.4, 10), (2, 90)], x=categories("Jan", "Feb", "Mar")),
        "stays level until near Feb",
        "from between",
    ),
    "a note between labels": (
        chart(x=categories("a", "b"), annotations=[Annotation(kind="note", text="P,", x=0.5, y=5)]),
        "Note: P, between a and b on the x axis",
        "at between",
    ),
    "dates": (EXAMPLES["log by date"], "starts at 1 in 2018", "at 2018"),
    "control characters": (EXAMPLES["hostile"], "<script>", "\x1b"),
}


@pytest.mark.parametrize("case", CASES)
def test_it_says_what_is_true_and_not_what_is_false(case):
    subject, true, false = CASES[case]
    assert true in said(subject)
    assert false not in said(subject)


def test_a_chart_with_no_title_is_named_after_its_axes():
    assert title_of(EXAMPLES["rainfall"]) == "Rainfall"
    assert title_of(EXAMPLES["rainfall"].model_copy(update={"title": " "})) == "Line chart: Rainfall (mm) by Year"
    assert title_of(EXAMPLES["stacked"]) == "Stacked bar chart"
