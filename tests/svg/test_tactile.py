"""The tactile PDF, measured on its rendered pages."""

from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from touchplot.recognizer.chart import Annotation, Chart
from touchplot.recognizer.errors import SetupError
from touchplot.svg.tactile import tactile_pdf
from touchplot.svg.tactile.braille import Braille
from touchplot.svg.tactile.graph import draw_graphs
from touchplot.svg.tactile.key import Key
from touchplot.svg.tactile.paper import Sheet

from .examples import EXAMPLES, categories, chart, line, linear, scatter, series, wave
from .swell import Print, prints, words_on

LONG = "Average daily rainfall at the weather station behind the school, measured each morning"
COUNTRIES = [f"The Republic of {letter * 3}" for letter in "BCDEFGHIJKLMNOPQRSTU"]
LEVELS = chart(*(series("line", [(0, 9 + 13 * n), (100, 9 + 13 * n)], f"Level {n + 1}") for n in range(7)))


def countries(**fields):
    values = series("bar", [(name, 5 * number + 3) for number, name in enumerate(COUNTRIES)])
    return chart(values, x=categories(*COUNTRIES, downwards=fields.get("horizontal", False), label=LONG), **fields)


HARD = {
    **{name: EXAMPLES[name] for name in ("rainfall", "two axes", "annotated", "stacked", "hostile", "2000 points")},
    **{name: EXAMPLES[name] for name in ("log by date", "histogram", "jagged", "outside", "unknown", "many bars")},
    "long labels": countries(title=f"{LONG}. {LONG}", y=linear(0, 100, label=LONG)),
    "sideways": countries(horizontal=True, y2_axis=linear(0, 5e-7, label="Share")),
    "many series": LEVELS,
    "symbols": chart(*(series("scatter", wave(12, phase=1.2 * n)) for n in range(5)), y=linear(-1e6, 1e6, 21)),
}


@pytest.mark.parametrize("name", HARD)
def test_braille_keeps_its_size_and_no_label_or_point_touches_anything(name):
    number = list(HARD).index(name)
    pages = pdfium.PdfDocument(tactile_pdf(HARD[name], ("a4", "letter", "braille")[number % 3], 1 + number % 2))
    for index in {len(pages) - 1, 0 if number % 3 == 0 else len(pages) - 1}:
        assert Print(pages[index]).faults() == []


def test_the_measure_notices_a_label_on_a_line(monkeypatch):
    monkeypatch.setattr("touchplot.svg.tactile.frame.REACH", 7)
    assert prints(tactile_pdf(chart()))[0].faults() == ["labels are 3 from every line"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_chart_gives_pages(name):
    assert len(pdfium.PdfDocument(tactile_pdf(EXAMPLES[name]))) >= 1


PLACES = st.floats(-30, 130) | st.sampled_from([0, 50, 100])
SERIES = st.builds(
    lambda kind, points, axis: series(kind, points, axis=axis, markers=[0] * (kind == "line" and bool(points))),
    st.sampled_from(["line", "scatter", "bar"]),
    st.lists(st.tuples(PLACES, st.none() | PLACES), max_size=6),
    st.sampled_from(["y", "y2"]),
)
AXES = st.sampled_from([linear(), linear(100, 0, 1), linear(-50, 1e5, 30), categories(*COUNTRIES), categories("A")])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(SERIES, max_size=7), AXES, AXES.filter(lambda axis: axis.scale == "linear"), st.booleans(), st.booleans()
)
def test_no_ink_of_any_chart_comes_near_a_label(all_series, x, y, horizontal, stacked):
    figure = chart(*all_series, x=x, y=y, y2_axis=linear(label=LONG), horizontal=horizontal, stacked=stacked)
    for page in draw_graphs(figure, Sheet.of("letter", horizontal), Key(Braille(2))):
        labels = shapely.union_all([label.box for label in page.labels])
        assert len(shapely.get_parts(labels.buffer(1.5))) == len(page.labels)
        for stroke in page.strokes:
            assert not shapely.dwithin(labels, stroke.path, 3 + stroke.width / 2 * stroke.rounded)
        assert not any(shapely.dwithin(labels, fill, 3) for fill in page.fills)


@pytest.mark.parametrize(
    ("paper", "size"), [("a4", (297, 210)), ("letter", (279.4, 215.9)), ("braille", (279.4, 292.1))]
)
def test_paper_is_true_to_size_and_must_not_be_scaled(paper, size):
    pdf = tactile_pdf(chart(), paper)
    assert np.array(pdfium.PdfDocument(pdf)[0].get_size()) * 25.4 / 72 == pytest.approx(size)
    assert b"/PrintScaling /None" in pdf


def test_a_finger_reads_true_values_against_the_labels():
    values = [(10, 25), (45, 80), (90, 52)]
    (page,) = prints(tactile_pdf(chart(series("scatter", values))))
    numbers = [(word, label) for word, label in zip(words_on(page), page.labels, strict=True) if word.isdigit()]
    middles = np.array([page.cells[label["cells"]].mean(axis=0) + (1.89, 3.06) for _, label in numbers])
    printed = np.array([int(word) for word, _ in numbers])
    under = middles[:, 1] > middles[:, 1].max() - 1
    assert printed[under].tolist() == printed[~under].tolist()[::-1] == [0, 20, 40, 60, 80, 100]

    x, y = page.centres[page.discs(3, 5)].T
    read = zip(
        np.interp(x, middles[under, 0], printed[under]), np.interp(y, middles[~under, 1], printed[~under]), strict=True
    )
    assert np.array(sorted(read)) == pytest.approx(np.array(values), abs=0.2)

    # The tick at 20: 6 to either side of its axis, and its label 3 to 6 from its end.
    (tick, level), axis = (middles[under][1, 0], middles[~under][-1, 1]), middles[under][0, 0]
    assert page.runs(x=tick + 0.45)[:, 1].max() > level
    start, end = next(run for run in page.runs(x=tick + 0.45) if run[0] < level < run[1])
    assert (level - start, end - level) == pytest.approx((6, 6), abs=0.15)
    assert 3 <= numbers[-1][1]["at"][1] - end <= 6
    # Data aside, the axis is the strongest line, and the grid's lines are 0.7 wide and 10 apart.
    lines = page.runs(y=level - 12)
    assert lines[0].mean() == pytest.approx(axis, abs=0.15)
    assert np.diff(lines).ravel() == pytest.approx([1.1] + [0.7] * 5, abs=0.11)
    assert np.diff(lines[:, 0]).min() >= 10


def test_more_than_five_series_are_split_and_each_has_its_own_line():
    key, first, _ = prints(tactile_pdf(LEVELS))
    names = [f"Level {n}" for n in range(1, 8)]
    assert words_on(key)[1:10] == ["Graph 1:", *names[:5], "Graph 2:", *names[5:]]
    assert "Graph 1 of 2." in words_on(first)

    ink = first.ink[:, 1000:2000].mean(axis=1) > 0.1
    bands = np.flatnonzero(np.diff(ink.astype(int), prepend=0, append=0)).reshape(-1, 2) / 10
    patterns = [
        first.runs(y=band.mean())[3:-2] for band in bands[::-1] if 1.5 < band[1] - band[0] < 2.2 and band[0] > 35
    ]
    patterns = [runs[runs[:, 0] > 60] for runs in patterns[-5:]]
    dashes = [sorted({round(end - start) for start, end in runs}) for runs in patterns]
    gaps = [sorted({round(b[0] - a[1]) for a, b in pairwise(runs)}) for runs in patterns]
    assert dashes == [[], [10], [2], [6], [2, 8]]
    assert [gaps[1], gaps[3], gaps[4]] == [[5], [3], [4]]


def test_a_circle_on_equal_scales_stays_round():
    (page,) = draw_graphs(EXAMPLES["loop"].model_copy(update={"aspect": 1}), Sheet.of("a4", False), Key(Braille(2)))
    left, top, right, bottom = next(stroke.path for stroke in page.strokes if stroke.width == 2).bounds
    assert right - left == pytest.approx(bottom - top, abs=0.5)


def test_a_scribble_becomes_an_area_and_not_thousands_of_strokes():
    scribble = line(np.random.default_rng(1).uniform(0, 100, (2000, 2)).tolist())
    (page,) = draw_graphs(scribble, Sheet.of("a4", False), key := Key(Braille(2)))
    assert "too fast to follow" in key.series[-1].text
    assert sum(stroke.path.length for stroke in page.strokes if stroke.width == 2) < 500


def test_lines_that_lie_on_one_another_get_a_graph_each():
    close = chart(series("line", [(0, 50), (100, 60)]), series("line", [(0, 51), (100, 59)]))
    assert len(pdfium.PdfDocument(tactile_pdf(close))) == 3


def test_every_long_label_has_a_code_on_a_graph_and_its_words_in_the_key():
    pages = prints(tactile_pdf(countries(), "braille", 1))
    keys, graphs = pages[:-2], pages[-2:]
    told = dict(line.strip().split(" ", 1) for page in keys for line in words_on(page, 1) if " " in line.strip())
    codes = [word for page in graphs for word in words_on(page, 1) if len(word) == 2 and word.isalpha()]
    assert [told[code] for code in codes] == COUNTRIES


def test_doubts_come_first_and_the_graph_points_to_them():
    key, graph = map(words_on, prints(tactile_pdf(EXAMPLES["rainfall"])))
    assert " ".join(key).startswith("Key: Rainfall Only two numbers could be read on the y axis.")
    assert graph[:3] == ["Rainfall", "Has doubts: see key.", "Rainfall (mm)"]


@pytest.mark.parametrize(
    ("figure", "words"),
    [
        (scatter([(50, 50), (51, 50), (10, 10), (90, 90)]), "no symbol for 1 point"),
        (EXAMPLES["2000 points"], "points crowd in such areas"),
        (EXAMPLES["many markers"], "joins 150 points"),
        (EXAMPLES["outside"], "far outside the axes"),
        (line([(0, 1), (9, 2)], title="=1+1 <script> ]]> \\x41"), "=1+1 <script> ]]> \\x41"),
        (chart(title="雨", annotations=[Annotation(kind="note", text="Draft")]), "no braille sign"),
        (Chart.blank(words_only=True).model_copy(update={"description": "A map of Perth."}), "A map of Perth."),
    ],
)
def test_the_key_tells_what_the_graph_cannot(figure, words):
    assert words in " ".join(words_on(Print(pdfium.PdfDocument(tactile_pdf(figure, grade=1))[0]), 1))


@pytest.mark.parametrize(
    ("text", "grade", "cells"),
    [
        ("the rain", 1, "⠞⠓⠑ ⠗⠁⠊⠝"),
        ("the rain", 2, "⠮ ⠗⠁⠔"),
        ("-3.5", 2, "⠐⠤⠼⠉⠲⠑"),
        ("10-14", 2, "⠼⠁⠚⠤⠼⠁⠙"),
        ("2 2019", 2, "⠼⠃ ⠼⠃⠚⠁⠊"),
        ("10³", 2, "⠼⠁⠚⠔⠼⠉"),
        ("10^-12", 2, "⠼⠁⠚⠔⠣⠐⠤⠼⠁⠃⠜"),
        ("cm⁻¹", 1, "⠉⠍⠔⠣⠐⠤⠼⠁⠜"),
        ("CO₂", 2, "⠠⠠⠉⠕⠰⠢⠼⠃"),
    ],
)
def test_braille(text, grade, cells):
    assert Braille(grade)(text) == cells


def test_without_liblouis_the_message_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SetupError, match="apt install liblouis-bin"):
        tactile_pdf(chart())
