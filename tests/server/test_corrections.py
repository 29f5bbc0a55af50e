"""What follows from each correction, on hand-made charts."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from touchplot.recognizer.chart import Annotation, Axis, Chart, Doubt, Series, Tick
from touchplot.recognizer.errors import TouchplotError
from touchplot.server.corrections.edits import AnyEdit, corrected
from touchplot.server.corrections.pictured import to_fill_in
from touchplot.server.corrections.placement import Placement
from touchplot.svg.imports import read_table

UPRIGHT = ((100, 100), (600, 100), (600, 500), (100, 500))
# Upside down, and in perspective.
ASKEW = ((900, 700), (250, 760), (300, 200), (800, 260))
EDITS = TypeAdapter(AnyEdit)


def axis(*values, scale="linear"):
    return Axis(scale=scale, ticks=[Tick(value=v, text=f"{v}") for v in values], range=(values[0], values[-1]))


def categories(*labels):
    ticks = [Tick(value=index, text=text) for index, text in enumerate(labels)]
    return Axis(scale="category", ticks=ticks, range=(-0.5, len(labels) - 0.5))


def pictured(*points, kind="line", x=None, y=None, corners=UPRIGHT, **fields):
    """A series for each list of points, with their pixels."""
    series = [Series(kind=kind, name=name, points=own) for name, own in zip("ABC", points, strict=False)]
    axes = {"x_axis": x or axis(0, 5, 10), "y_axis": y or axis(0, 10, 20, 30, 40)}
    chart = Chart(kind=kind, series=series, corners=corners, **axes, **fields)
    for one in chart.series:
        places = [(chart.x_axis.position(x), chart.y_axis.position(y or chart.y_axis.range[0])) for x, y in one.points]
        one.pixels = [Placement(chart).pixel(place) for place in places]
    return chart


def edit(chart, op, **fields):
    return corrected(chart, EDITS.validate_python({"op": op, **fields}))


def ys(chart, index=0):
    return [y for _, y in chart.series[index].points]


def ticks(axis):
    return [tick.value for tick in axis.ticks]


@pytest.mark.parametrize(
    ("read", "typed", "true"),
    [
        pytest.param([10, 200], {1: "20"}, [10, 20], id="one of two"),
        pytest.param([10, 20, 30], {2: "3"}, [1, 2, 3], id="a lost decimal point"),
        pytest.param([0, 1, 2], {1: "1e6"}, [0, 1e6, 2e6], id="a lost multiplier"),
        pytest.param([1, 2, 3], {0: "−1"}, [-1, -2, -3], id="lost minus signs"),
        pytest.param([-2, 0, 2], {2: "2,5"}, [-2.5, 0, 2.5], id="zero holds"),
        pytest.param([1090, 1091, 1092], {0: "1990"}, [1990, 1991, 1992], id="a shift"),
        pytest.param([1090, 1091, 1092], {2: "1992", 0: "1990"}, [1990, 1991, 1992], id="a second tick settles it"),
    ],
)
def test_every_value_follows_a_corrected_tick(read, typed, true):
    middle = (read[0] + read[-1]) / 2
    line = [Annotation(kind="reference-line", y=middle)]
    chart = before = pictured([(0, read[0]), (5, middle), (6, None), (10, read[-1])], y=axis(*read), annotations=line)
    for index, text in typed.items():
        chart = edit(chart, "tick", axis="y", index=index, text=text)
    assert ticks(chart.y_axis) == true
    assert ys(chart) == [true[0], (true[0] + true[-1]) / 2, None, true[-1]]
    assert (chart.annotations[0].y, chart.series[0].pixels) == (ys(chart)[1], before.series[0].pixels)


def test_a_tick_on_a_log_axis_or_a_date_axis():
    years = axis("2001-01-01", "2011-01-01", scale="date")
    chart = pictured([("2001-01-01", 1), ("2011-01-01", 10)], x=years, y=axis(1, 100, scale="log"))
    chart = edit(edit(chart, "tick", axis="y", index=1, text="10000"), "tick", axis="x", index=1, text="2021")
    assert chart.series[0].points == [("2001-01-01", 1), ("2021-01-01", 100)]


def test_stacked_bars_and_bin_edges_follow_their_axes():
    chart = pictured([("a", 15)], [("a", 5)], kind="bar", x=categories("a"), y=axis(10, 30), stacked=True)
    shifted = edit(chart, "scale", axis="y", scale="linear", values=["110", "130"])
    assert (ys(shifted), ys(shifted, 1)) == ([115], [5])
    histogram = edit(pictured([(2.5, 1), (7.5, 2)], kind="bar", edges=[0, 5, 10]), "tick", axis="x", index=2, text="1")
    assert (histogram.edges, histogram.series[0].points) == ([0, 0.5, 1], [(0.25, 1), (0.75, 2)])


def test_a_scale_changes_with_its_end_ticks_held():
    chart = pictured([(0, 1), (5, 50.5), (10, 100)], y=axis(1, 100))
    chart.y_axis.precision = 0.5
    logarithmic = edit(chart, "scale", axis="y", scale="log", values=["1", "100"])
    assert (ys(logarithmic), logarithmic.y_axis.precision) == ([1, 10, 100], 0.02)
    assert ys(edit(logarithmic, "scale", axis="y", scale="linear", values=["1", "100"])) == ys(chart)


def test_points_follow_a_category_that_is_renamed_even_to_a_twin():
    chart = pictured([("Jan", 1), ("Fed", 2), (1.5, 3)], x=categories("Jan", "Fed", "Mar"))
    renamed, twinned = (edit(chart, "tick", axis="x", index=1, text=text) for text in ("Feb", "Jan"))
    assert [x for x, _ in renamed.series[0].points] == ["Jan", "Feb", 1.5]
    assert [x for x, _ in twinned.series[0].points] == [0, 1, 1.5]


def test_a_failed_picture_is_drawn_by_hand():
    chart = edit(to_fill_in(words_only=False), "corners", corners=UPRIGHT)
    with pytest.raises(TouchplotError, match="nothing in this figure"):
        edit(chart, "approve")
    chart = edit(edit(chart, "add-series", kind="bar"), "scale", axis="x", scale="category", values=["Cats", "Dogs"])
    for at in ((500, 200), (200, 400)):
        chart = edit(chart, "add-point", series=1, at=at)
    assert [doubt.code for doubt in edit(chart, "approve").doubts] == ["no-scale"]
    chart = edit(edit(chart, "scale", axis="y", scale="linear", values=["0", "8"]), "approve")
    assert (chart.kind, chart.series[0].points, chart.doubts) == ("bar", [("Cats", 2), ("Dogs", 6)], [])


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.floats(0, 1), st.floats(0, 1), st.booleans())
def test_a_point_takes_the_value_of_its_place_in_a_photo(along, up, horizontal):
    chart = pictured([(5, 10)], kind="scatter", y=axis(1, 100, scale="log"), corners=ASKEW, horizontal=horizontal)
    at = Placement(chart).pixel((along, up))
    ((x, y),) = edit(chart, "move-point", series=1, index=0, at=at).series[0].points
    assert (x, math.log10(y)) == pytest.approx((10 * along, 2 * up), abs=0.01)


def test_on_a_curled_page_a_new_point_is_measured_from_its_neighbour():
    chart = pictured([(0, 0), (5, 20), (10, 0)])
    chart.series[0].pixels[1] = (350, 280)
    assert edit(chart, "add-point", series=1, at=(400, 280)).series[0].points == [(0, 0), (5, 20), (6, 20), (10, 0)]


def test_moving_a_segments_tip_leaves_the_top_of_its_pile_in_place():
    chart = pictured([("a", 10)], [("a", 20)], kind="bar", x=categories("a", "b"), stacked=True)
    moved = edit(chart, "move-point", series=1, index=0, at=(590, 350))
    assert (moved.series[0].points, ys(moved, 1), moved.series[0].pixels) == ([("a", 15)], [15], [(225, 350)])


def test_markers_pixels_and_exact_values_stay_with_their_points():
    chart = pictured([(0, 0), (4, 4), (8, 8)])
    chart.series[0].markers = [0, 2]
    chart = edit(edit(chart, "row", series=1, x="6", y="12.345"), "delete-point", series=1, index=0)
    (series,) = chart.series
    assert (series.points, series.markers, series.printed) == ([(4, 4), (6, 12.345), (8, 8)], [1, 2], [1])
    assert series.pixels[1] == pytest.approx((400, 376.5), abs=0.1)


def test_a_tables_axes_grow_to_hold_a_new_row():
    chart = edit(read_table("Pet,Votes\nCat,3\nDog,5"), "row", series=1, x="Fish", y="42")
    assert chart.series[0].points[-1] == ("Fish", 42)
    assert 0.5 < chart.x_axis.position("Fish") < 1
    assert ticks(chart.y_axis)[-1] >= 42


def test_a_tables_values_stay_when_its_axis_is_changed():
    chart = read_table("x,y\n1,3\n2,12.345\n3,40")
    for scale, ends in (("linear", ["0", "200"]), ("log", ["1", "100"])):
        changed = edit(chart, "scale", axis="y", scale=scale, values=ends)
        assert (ys(changed), changed.y_axis.range) == ([3, 12.345, 40], tuple(map(float, ends)))
    assert ys(edit(chart, "tick", axis="y", index=len(chart.y_axis.ticks) - 1, text="80")) == [3, 12.345, 40]
    with pytest.raises(TouchplotError, match="the value 40, which would lie off"):
        edit(chart, "scale", axis="y", scale="linear", values=["0", "20"])


def test_a_bar_is_not_put_on_another_of_its_series():
    chart = read_table("Pet,Votes\nCat,3\nDog,5")
    assert ys(edit(chart, "row", series=1, index=0, x="Cat", y="4")) == [4, 5]
    with pytest.raises(TouchplotError, match="a bar there already"):
        edit(chart, "row", series=1, index=0, x="Dog")


def test_a_line_that_doubles_back_takes_a_new_point_on_its_way():
    chart = pictured([(0, 20), (10, 0), (10, -20), (0, -20)], y=axis(-20, 20))
    assert ys(edit(chart, "row", series=1, x="9", y="0.5")) == [20, 0.5, 0, -20, -20]


def test_series_are_split_merged_and_swapped():
    chart = pictured([(0, 0), (5, 20), (10, 0)], [(0, 40), (5, 21), (10, 40)])
    split = edit(chart, "split-series", series=1, index=1)
    assert [(one.id, len(one.points)) for one in split.series] == [(1, 1), (3, 2), (2, 3)]
    assert edit(split, "merge-series", series=1, other=3) == chart
    crossed = edit(chart, "swap-series", series=1, other=2, index=2)
    assert (ys(crossed), ys(crossed, 1), crossed.series[0].pixels[2]) == ([0, 20, 40], [40, 21, 0], (600, 100))
    assert [one.name for one in edit(chart, "swap-series", series=1, other=2).series] == ["B", "A"]
    assert edit(chart, "series-kind", series=2, kind="scatter").kind == "mixed"


def test_a_piece_that_is_merged_into_a_gap_closes_it():
    chart = pictured([(0, 0), (2, 2), (5, None), (8, 8)], [(4, 4), (6, 6)])
    assert ys(edit(chart, "merge-series", series=1, other=2)) == [0, 2, 4, 6, 8]


def test_a_series_on_the_other_axis_takes_its_values():
    chart = pictured([(0, 10), (10, 40)], y2_axis=axis(0, 2))
    assert ys(edit(chart, "series-axis", series=1, axis="y2")) == [0.5, 2]


def test_a_picture_that_is_no_chart_keeps_only_its_words():
    chart = edit(pictured([(0, 1)], title="A cell", doubts=[Doubt(code="x", message="Odd.")]), "words-only")
    with pytest.raises(TouchplotError, match="description first"):
        edit(chart, "approve")
    chart = edit(edit(chart, "text", field="description", text="Round.\nGreen.\0"), "approve")
    assert (chart.title, chart.description, chart.series, chart.doubts) == ("A cell", "Round.\nGreen.", [], [])


@pytest.mark.parametrize(
    ("op", "fields", "reason"),
    [
        ("tick", {"axis": "y", "index": 0, "text": "ten"}, "not a number"),
        ("tick", {"axis": "y", "index": 9, "text": "1"}, "no such tick"),
        ("tick", {"axis": "y2", "index": 0, "text": "1"}, "no second y axis"),
        ("scale", {"axis": "y", "scale": "log", "values": ["0", "40"]}, "cannot reach zero"),
        ("scale", {"axis": "y", "scale": "linear", "values": ["4", "4"]}, "same value"),
        ("scale", {"axis": "y", "scale": "date", "values": ["2020", "2021"]}, "Only the x axis"),
        ("row", {"series": 1, "index": 0, "y": "4000"}, "far outside"),
        ("add-point", {"series": 1, "at": (5000, 0)}, "outside the plot"),
        ("merge-series", {"series": 1, "other": 1}, "two different"),
        ("corners", {"corners": UPRIGHT[::-1]}, "clockwise"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_reason(op, fields, reason):
    with pytest.raises(TouchplotError, match=reason):
        edit(pictured([(0, 1), (10, 2)]), op, **fields)
