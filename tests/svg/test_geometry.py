"""Where shapes lie, and what a finger on them gets."""

import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchplot.svg.geometry.polylines import outline, simplify

from .examples import EXAMPLES, TP, at, categories, chart, line, linear, log, parse, scatter, series, shapes, words_of

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
inside = st.floats(0, 100)


@pytest.mark.parametrize(
    ("name", "id", "finger", "level", "words"),
    [
        ("rainfall", "line1-point3", at(0.5, 0.35), 0.35, "2005, about 480 millimetres"),
        ("rainfall", "line1", at(0.755, 0.4648), 0.465, "about 2007.55, about 570 millimetres"),
        ("log by date", "line1", at(0.5, 0.5), 0.5, "2020, 100"),
        ("category line", "line1", at(0.5, 0.5), 0.5, "Feb, 50"),
        ("unknown", "line1", at(0.9, 0.7), 0.7, "about 90 percent of the way across, about 70 percent of the way up"),
        ("reversed", "line1", at(0.1, 0.2), 0.8, "90, 80"),
        ("two axes", "line2", at(1, 0.9), 0.9, "100, 0.9 percent"),
        ("horizontal", "bar1-2", at(0.8, 0.57), 0.8, "Banana, 80"),
        ("stacked", "bar2-1", at(1 / 6, 0.9), 0.6, "Apple, 20"),
        ("histogram", "bar1-2", at(0.3, 0.7), 0.7, "20 to 40, 70"),
    ],
)
def test_a_finger_gets_the_pitch_and_words_of_the_value_under_it(name, id, finger, level, words):
    shape = shapes(EXAMPLES[name])[id]
    assert min(math.dist(stop[:2], finger) for stop in shape.stops) < 6
    assert shape.touch(finger) == (pytest.approx(level, abs=0.003), words)


def test_a_line_between_categories_names_both():
    assert shapes(EXAMPLES["category line"])["line1"].touch(at(1 / 3, 0.3))[1].startswith("between Jan and Feb, ")


@pytest.mark.parametrize("profile", ["full", "plain"])
def test_nothing_is_drawn_across_a_gap(profile):
    drawn = shapes(EXAMPLES["gaps"], profile)
    assert drawn["line1"].points.tolist() == [list(at(0, 0.1)), list(at(0.2, 0.3))]
    assert drawn["line1-2"].points.tolist() == [list(at(0.6, 0.2)), list(at(1, 0.9))]
    assert drawn["line1-point4"].block["text"] == "A, 40, 50"


@pytest.mark.parametrize(
    ("name", "id", "corner", "opposite"),
    [
        ("grouped", "bar1-1", (1 / 30, 0.7), (1 / 6, 0.4)),
        ("grouped", "bar2-1", (1 / 6, 0.9), (0.3, 0.4)),
        ("grouped", "bar1-2", (11 / 30, 0.4), (0.5, 0.2)),
        ("stacked", "bar2-1", (1 / 30, 0.9), (0.3, 0.7)),
        ("stacked", "bar3-2", (11 / 30, 0.2), (19 / 30, 0.1)),
        ("horizontal", "bar1-1", (0, 29 / 30), (0.3, 5 / 6)),
        ("log bars", "bar1-3", (0.7, 0.75), (29 / 30, 0)),
        ("histogram", "bar1-3", (0.4, 0.2), (1, 0)),
    ],
)
def test_a_bar_runs_from_its_base_to_its_value(name, id, corner, opposite):
    assert shapes(EXAMPLES[name])[id].box == pytest.approx((*at(*corner), *at(*opposite)), abs=0.1)


def test_a_bar_of_zero_can_be_touched_and_a_missing_one_cannot():
    drawn = shapes(EXAMPLES["grouped"])
    _, top, _, bottom = drawn["bar1-3"].box
    assert bottom - top == 12
    assert "bar2-3" not in drawn


def test_ticks_speak_their_value_where_it_lies():
    tick = shapes(EXAMPLES["log by date"])["y-tick3"]
    assert tick.block["text"] == "100, y axis"
    assert set(tick.points[:, 1]) == {at(0, 0.5)[1]}


def test_crowded_ticks_are_thinned_until_none_hides_another():
    xs = [shape.points[0, 0] for id, shape in shapes(EXAMPLES["many markers"]).items() if id.startswith("x-tick")]
    assert len(xs) > 40 and np.diff(xs).min() >= 20


def test_axes_carry_their_calibration():
    sideways, logarithmic = shapes(EXAMPLES["horizontal"])["X axis"], shapes(EXAMPLES["log by date"])["Y axis"]
    assert [sideways.element.get(TP + name) for name in ("axis", "scale", "range")] == ["y", "linear", "0 100"]
    assert [logarithmic.element.get(TP + name) for name in ("scale", "range")] == ["log", "0 4"]
    assert shapes(EXAMPLES["two axes"])["Y2 axis"].points.tolist() == [list(at(1, 0)), list(at(1, 1))]


def test_annotations_can_be_touched():
    drawn = shapes(EXAMPLES["annotated"])
    assert tuple(drawn["annotation1"].points.mean(axis=0)) == at(0.3, 0.4)
    assert drawn["annotation2"].box == (*at(0, 0.6), *at(1, 0.6))
    assert drawn["annotation2"].block["text"] == "Reference line: Target, at 60 on the y axis"


def test_a_value_far_outside_the_axes_is_still_spoken_truly():
    assert "50, 900" in [words_of(stop) for stop in shapes(EXAMPLES["outside"])["line1"].stops]
    assert parse(EXAMPLES["outside"])[2][0].text.endswith("are drawn at the edge.")


def test_ids_survive_a_correction():
    corrected = EXAMPLES["rainfall"].model_copy(deep=True)
    corrected.series[0].name, corrected.series[0].points[2], corrected.doubts = "Darwin", (2005, 900), []
    assert list(shapes(corrected)) == list(shapes(EXAMPLES["rainfall"]))


def test_recognised_text_stays_text():
    root = parse(EXAMPLES["hostile"])
    assert root[0].text == '<script>alert("x")</script> ]]> &amp;'
    assert not root.xpath("//*[local-name()='script']")


def test_ten_traced_lines_stay_small():
    assert sum(len(shape.stops) for shape in shapes(EXAMPLES["10 lines"]).values()) < 4000


def test_plain_regions_count_every_point_and_spare_the_outlier():
    texts = [s.block["text"] for id, s in shapes(EXAMPLES["2000 points"], "plain").items() if id[:2] in ("re", "sc")]
    assert sum(int(text.split()[1]) if "points" in text else text.count("A, ") for text in texts) == 2000
    assert "A, 98, 98" in texts


@pytest.mark.parametrize(
    ("name", "loss"),
    [
        ("2000 points", "merged into regions"),
        ("many bars", "merged into regions"),
        ("many markers", "markers are left out"),
        ("many gaps", "no room for 28 of"),
        ("jagged", "lost some of their turns"),
    ],
)
def test_plain_says_what_it_lost(name, loss):
    assert loss in parse(EXAMPLES[name], "plain")[2][0].text
    assert "drawing" not in parse(EXAMPLES[name], "full")[2][0].text


def test_plain_keeps_a_short_line_beside_a_much_broken_one():
    broken = chart(*EXAMPLES["many gaps"].series, series("line", [(0, 0), (0.4, 0)]))
    assert "line2" in shapes(broken, "plain")


@quick
@given(inside, inside, st.booleans(), st.booleans())
def test_a_point_is_drawn_where_its_value_lies(across, up, flipped, logarithmic):
    x, y = linear(100, 0) if flipped else linear(), log() if logarithmic else linear()
    point = (100 - across if flipped else across, 10 ** (up / 25) if logarithmic else up)
    circle = shapes(scatter([point], x=x, y=y))["scatter1-1"]
    assert tuple(circle.points[0]) == pytest.approx(at(across / 100, up / 100), abs=0.06)


@quick
@given(st.lists(st.tuples(inside, inside), min_size=2, max_size=5))
def test_stops_are_close_together_and_say_the_value_at_their_place(points):
    stops = shapes(line([(0, 0), (50, 50), *points]))["line1"].stops
    length = sum(math.dist(a[:2], b[:2]) for a, b in pairwise(stops))
    assert max(math.dist(a[:2], b[:2]) for a, b in pairwise(stops)) <= max(12, length / 300) + 0.3
    for x, y, level, *rest in stops:
        across, up = (float(word.replace("about", "")) / 100 for word in rest[:2])
        assert rest[2:4] == pytest.approx([100 * across, 100 * up], abs=0.051)
        assert (x, y) == pytest.approx(at(across, up), abs=0.7)
        assert level == pytest.approx(up, abs=0.002)


@quick
@given(
    st.sampled_from(["line", "scatter", "bar"]),
    st.lists(st.tuples(st.floats(-50, 50), st.none() | st.floats(-1e6, 1e6)), max_size=12),
    st.booleans(),
    st.sampled_from(["full", "plain"]),
)
def test_shapes_stay_on_the_canvas_wherever_the_points_lie(kind, points, variant, profile):
    one = series(kind, points)
    drawn = shapes(chart(one, one, x=categories("a", "b"), horizontal=variant, stacked=variant), profile)
    corners = np.concatenate([shape.points for shape in drawn.values()])
    assert (corners >= 16).all() and (corners <= (1360 - 16, 960 - 16)).all()


@quick
@given(st.lists(inside, min_size=2, max_size=60), st.integers(2, 20))
def test_an_outline_keeps_its_ends_and_reports_how_far_it_strays(ys, most):
    path = np.column_stack([np.arange(len(ys)) * 1000.0, ys])
    kept, stray = outline(path, most)
    assert len(kept) <= most and (kept[0], kept[-1]) == (0, len(ys) - 1)
    assert stray == pytest.approx(abs(np.interp(path[:, 0], *path[kept].T) - ys).max(), rel=0.01, abs=1e-6)


@quick
@given(st.lists(inside, min_size=2, max_size=12), st.integers(1, 40), st.floats(0.1, 30))
def test_a_simplified_line_strays_no_further_than_it_may(ys, repeats, tolerance):
    path = np.column_stack([np.arange(len(ys) * repeats) * 1000.0, ys * repeats])
    kept = simplify(path, tolerance)
    assert abs(np.interp(path[:, 0], *path[kept].T) - path[:, 1]).max() <= 1.01 * tolerance
