"""Crossings, stretches, clusters and outliers: found where they are, and withheld in a test."""

import math
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchplot.recognizer.chart import Axis, Chart
from touchplot.svg.formats import MEDIA_TYPES, render, title_of
from touchplot.svg.geometry import point_clouds
from touchplot.svg.geometry.intersections import Path, meetings
from touchplot.svg.geometry.polylines import sample
from touchplot.svg.imports import read_table

from .examples import DOUBT, EXAMPLES, bars, chart, line, linear, parse, reading, scatter, series, shapes, words_of

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
MEASURED = {"x": linear(precision=0.3), "y": linear(precision=0.3)}
CENTRED = {"x": linear(-5, 5, 11, precision=0.02), "y": linear(-5, 5, 11, precision=0.02)}
XS = np.linspace(0, 100, 400)


def traced(function, xs=XS, noise=0.1):
    return np.column_stack([xs, function(xs) + np.random.default_rng(len(xs)).normal(0, noise, len(xs))]).tolist()


def pair(a, b, **fields):
    return chart(series("line", a, "A"), series("line", b, "B"), **MEASURED | fields)


def curve(function):
    return line(traced(function, np.linspace(-3, 3, 301), noise=0), **CENTRED)


def blobs(*centres, size=30):
    rng = np.random.default_rng(3)
    return [point for centre in centres for point in rng.normal(centre, 4, (size, 2)).tolist()]


CIRCLE = [(50 + 25 * math.cos(turn), 50 + 25 * math.sin(turn)) for turn in np.linspace(0.3, 0.3 + math.tau, 200)]
CASES = {
    "a crossing": (pair([(0, 0), (100, 80)], [(0, 80), (100, 0)]), "cross at about 40 where x is about 50.", "meet"),
    "at a shared vertex": (pair([(0, 9), (40, 50), (99, 70)], [(0, 70), (40, 50), (99, 9)]), "cross once", "meet"),
    "a touch": (
        pair([(0, 9), (40, 50), (99, 9)], [(0, 70), (40, 50), (99, 70)]),
        "meet at about 50 where x is 40",
        "cross",
    ),
    "a shared start": (pair([(0, 0), (100, 80)], [(0, 0), (100, 30)]), "meet at about 0 where x is 0", "cross"),
    "a shallow, noisy crossing": (
        pair(traced(lambda x: 40 + x / 5), traced(lambda x: 50 + 0 * x, XS[1:])),
        "B cross at",
        "meet",
    ),
    "overlap": (
        pair([(0, 0), (40, 50), (60, 50), (99, 99)], [(0, 50), (99, 50)]),
        "run together from 40 to 60 along x",
        "cross",
    ),
    "apart": (pair([(0, 0), (100, 30)], [(0, 5), (100, 35)]), "The lines do not cross.", "meet"),
    "through a gap": (
        pair([(0, 0), (40, 40), (50, None), (60, 60), (99, 99)], [(0, 50), (99, 50)]),
        "do not cross",
        "meet",
    ),
    "a loop": (pair(CIRCLE, [(0, 50), (100, 50)]), "where x is about 25, and at about 50 where x is about 75", "meet"),
    "two axes": (
        chart(series("line", [(0, 0), (99, 99)]), series("line", [(0, 99), (99, 0)], axis="y2"), y2_axis=linear()),
        "rises",
        "cross",
    ),
    "the end": (pair([(0, 90), (100, 30)], [(100, 60), (0, 5)]), "B ends highest, at about 60.", "A ends highest"),
    "ends apart": (pair([(0, 90), (50, 70)], [(0, 5), (99, 60)]), "They end at different places", "cross at"),
    "one line on another": (pair([(0, 9), (99, 70)], [(0, 9), (99, 70)]), "run together in 1 place", "meet"),
    "a fitted line": (
        chart(series("scatter", [(n * 9, n * 9 + n % 3) for n in range(9)]), series("line", [(0, 0), (99, 99)])),
        "The scatter shows a strong positive trend. The line rises.",
        "The series are",
    ),
    "a rest": (
        line(traced(lambda x: np.interp(x, [0, 20, 60, 100], [0, 40, 40, 90])), **MEASURED),
        "then stays level until x is 60, then rises",
        "falls",
    ),
    "a hook": (line([(0, 0), (30, 80), (99, 80), (100, 77)]), "The line rises, then stays level.", "falls"),
    "a flat top": (
        line([(0, 0), (20, 40), (60, 40), (100, 10)]),
        "Highest value: 40, from 20 to 60 along x.",
        "20 and 60",
    ),
    "a smooth turn": (curve(lambda x: x * x / 8 - 1), "The line falls, then rises.", "level"),
    "intercepts": (
        curve(lambda x: x * x - 4),
        "zero where x is minus 2 and 2. Where x is 0, it is about minus 4.",
        "gap",
    ),
    "a tangent": (curve(lambda x: (x - 1) ** 2 / 2), "It is zero where x is 1.", "along zero"),
    "an asymptote": (line([(0, 40), (45, 0), (50, None), (55, 99), (99, 60)]), "resumes after a gap at 99", "rises"),
    "an outlier": (scatter([*((n, n) for n in range(5, 99, 8)), (70, 20)]), "1 outlier: 20 where x is 70.", "cluster"),
    "clusters": (scatter(blobs((20, 30), (75, 70))), "They form 2 clusters: 30 points around", "outlier"),
    "columns": (scatter([(x, y) for x in (10, 50, 90) for y in range(30, 60, 3)]), "30 points", "cluster"),
    "a steepening cloud": (scatter([(n * 8, 1.45**n) for n in range(13)]), "strong positive", "outlier"),
    "empty axes": (
        chart(),
        "Empty axes with no title. No data is drawn on them.\nX axis: marked from 0 to 100",
        "Line",
    ),
    "units by their quantity": (
        line([(1, 2)], x=linear(label="Time / s"), y=linear(label="Height (m)")),
        "1 second, 2 metres",
        "(m)",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_it_says_what_is_true_and_not_what_is_false(case):
    subject, true, false = CASES[case]
    said = reading(subject)["brief"] + render(subject, "txt")
    assert true in said
    assert false not in said


@quick
@given(*[st.lists(st.integers(0, 20), min_size=6, max_size=6)] * 2)
def test_lines_cross_as_often_as_they_change_sides(first, second):
    a, b = (np.column_stack([np.linspace(0, 1, 6), np.array(ys) / 20]) for ys in (first, second))
    found = meetings(Path(a), Path(b), 1e-4)
    sides = np.sign(a[:, 1] - b[:, 1])
    if not ((sides[1:] == 0) & (sides[:-1] == 0)).any():
        assert sum(one.kind == "crosses" for one in found) == np.count_nonzero(np.diff(sides[sides != 0]))
    assert bool(found) == (abs(sides.sum()) < 6)
    for _, on_a, on_b in found:
        assert sample(a, np.array([on_a])) == pytest.approx(sample(b, np.array([on_b])), abs=2e-4)


@pytest.mark.parametrize("count", [12, 30, 200])
def test_chance_seldom_makes_an_outlier_or_a_cluster(count):
    rng = np.random.default_rng(count)
    xs = rng.uniform(0.05, 0.95, (40, count))
    plain = [
        *rng.uniform(0.05, 0.95, (40, count, 2)),
        *rng.normal(0.5, 0.15, (40, count, 2)),
        *np.stack([xs, xs + rng.normal(0, 0.05, xs.shape)], axis=2),
    ]
    assert sum(bool(point_clouds.outliers(points)) for points in plain) <= 0.1 * len(plain)
    assert sum(bool(point_clouds.clusters(points)) for points in plain) <= 0.1 * len(plain)


@pytest.mark.parametrize("count", [8, 12, 20])
def test_points_strewn_along_a_line_are_seldom_clusters(count):
    rng = np.random.default_rng(count)
    xs = rng.uniform(0.05, 0.95, (200, count))
    trials = np.stack([xs, xs + rng.normal(0, 0.02, xs.shape)], axis=2)
    assert sum(bool(point_clouds.clusters(points)) for points in trials) <= 0.04 * len(trials)


@pytest.mark.parametrize(
    "centres", [[(20, 20), (80, 70)], [(15, 20), (85, 25), (50, 85)], [(10, 10), (50, 50), (90, 90)]]
)
def test_small_groups_with_wide_gaps_are_clusters(centres):
    assert len(point_clouds.clusters(np.array(blobs(*centres, size=8)) / 100)) == len(centres)


def test_scribbles_are_drawn_without_looking_for_their_crossings():
    scribbles = pair(*np.random.default_rng(1).uniform(0, 100, (2, 1500, 2)).tolist())
    told = reading(scribbles)
    assert "double back too often" in told["brief"] and "do not cross" not in told["brief"]
    assert len(told["series"][0]["stops"]) < 3000


def test_countless_crossings_are_counted_and_some_are_marked():
    told = reading(read_table("x,A,B\n" + "\n".join(f"{n},{n % 2},{1 - n % 2}" for n in range(3001))))
    assert "The lines cross 3000 times." in told["brief"]
    assert "Only some of these places are marked" in " ".join(told["details"])
    assert sum("crossing" in tags for stop in told["series"][0]["stops"] for tags in stop[7:]) == 1500


def test_doubts_come_first_and_then_what_people_wrote():
    words = {"caption": "Figure 3.2 Rain", "description": "Look at 2005", "nearby_text": "When is it driest?"}
    subject = EXAMPLES["rainfall"].model_copy(update={**words, "checked": True})
    said = render(subject, "txt").splitlines()
    opening = ["A caregiver has checked this figure.", "Line chart titled Rainfall. It has 1 series."]
    assert said[:5] == [DOUBT.message, *opening, "Caption: Figure 3.2 Rain.", "Look at 2005."]
    assert said[-1] == "Text near the figure: When is it driest?"
    assert reading(subject)["brief"].startswith(" ".join(said[1:5]))
    assert title_of(subject.model_copy(update={"title": None})) == "Figure 3.2 Rain"


def test_a_picture_that_is_no_chart_has_no_axes_in_any_output():
    picture = Chart.blank(words_only=True).model_copy(update={"description": "A cell."})
    assert render(picture, "txt") == "Picture with no title.\nA cell.\n"
    assert shapes(picture) == shapes(picture, "plain") == reading(picture)["axes"] == {}
    assert "A cell." in render(picture, "csv")


@pytest.mark.parametrize("case", ["a crossing", "intercepts", "an outlier", "clusters", "a rest"])
@pytest.mark.parametrize(("format", "profile"), [("svg", "full"), ("svg", "plain"), ("txt", "full")])
def test_a_test_gets_no_conclusions(case, format, profile):
    told = render(CASES[case][0], format, profile, conclusions=False).replace(
        "trends, extremes and crossings are not", ""
    )
    conclusions = [
        "rise",
        "fall",
        "highest",
        "lowest",
        "cross",
        "trend",
        "outlier",
        "cluster",
        "trough",
        " zero",
        "level",
    ]
    assert [word for word in conclusions if word in told.lower()] == []
    assert "Test mode is on" in told


def test_a_test_keeps_every_value():
    told, withheld = (reading(EXAMPLES["rainfall"], conclusions)["series"][0]["stops"] for conclusions in (True, False))
    assert [stop[:7] for stop in withheld] == [stop[:7] for stop in told]


def test_a_line_has_a_stop_at_each_round_value():
    said = [words_of(stop) for stop in reading(curve(lambda x: x * x - 4))["series"][0]["stops"]]
    assert {"1.5, about minus 1.75", "about 2.45, about 2", "minus 2, 0"} <= set(said)


def test_a_circle_stays_round_and_axes_cross_where_they_are_printed():
    axes = {"x": linear(-2, 8, crosses_at=0.25), "y": linear(-2, 6, crosses_at=0.2)}
    equal, stretched = (line([(0, 0), (4, 4)], aspect=aspect, **axes) for aspect in (1.27, 1.6))
    drawn = shapes(equal, "plain")
    assert np.ptp(drawn["line1"].points, axis=0).tolist() == [400, 400]
    assert (drawn["Y axis"].points[0, 0], drawn["X axis"].points[0, 1]) == tuple(drawn["line1"].points[0])
    assert [parse(one).get("viewBox") for one in (equal, stretched)] == ["0 0 1160 960", "0 0 1360 960"]
    assert [reading(one)["equal"] for one in (equal, stretched)] == [True, False]


def test_a_shape_keeps_its_id_when_another_series_is_deleted():
    both = CASES["a crossing"][0]
    assert shapes(both.model_copy(update={"series": both.series[1:]}))["line2"].box == shapes(both)["line2"].box


@pytest.mark.parametrize("kind", ["line", "scatter", "bar"])
@pytest.mark.parametrize("huge", [1e30, 1e200, -1.7e308])
def test_a_huge_value_is_told_truly_and_overflows_nothing(kind, huge):
    points = [(n * 10, huge if n == 4 else n / 1e4) for n in range(9)]
    subject = chart(series(kind, points), series("line", [(0, 0.0005), (huge, 0.0005)]), y=linear(0, 0.001))
    with warnings.catch_warnings(action="error"):
        outputs = [render(subject, format) for format in MEDIA_TYPES] + [render(subject, "svg", "plain")]
    assert "Infinity" not in outputs[0] and "NaN" not in outputs[0]
    assert f"10 to the power {int(math.log10(abs(huge)))}" in render(subject, "txt")
    assert huge in [stop[6] for stop in reading(subject)["series"][0]["stops"]]


def test_the_last_date_and_a_total_beyond_all_numbers_are_no_trouble():
    ever = Axis(scale="date", range=("0001-01-01", "9999-12-31"))
    assert "9999" in render(line([("0001-01-01", 1), ("9999-12-31", 2)], x=ever), "svg")
    assert "Infinity" not in render(bars([1e308, 1, 1], [1e308, 1, 1], stacked=True), "svg")


@pytest.mark.parametrize(
    ("name", "cells"),
    [("horizontal", "⣀⣿⣶"), ("log by date", "⣀" * 8 + "⠤" * 8 + "⠒" * 8 + "⠉" * 8), ("annotated", f"⡀{'⠀' * 30}⠈")],
)
def test_a_braille_line_shows_the_shape(name, cells):
    (first, *_) = reading(EXAMPLES[name])["series"]
    assert first["braille"] == cells
    assert first["cells"] == sorted(first["cells"]) and len(first["cells"]) == len(cells)
