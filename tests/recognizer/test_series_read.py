"""Kinds of line, point and bar, through the shipped weights."""

import numpy as np
import pytest
from drawn import assert_path, assert_points, data_of, new_axes
from matplotlib import style

X = np.arange(1, 9)
Y = np.array([3.0, 5.2, 4.1, 7.5, 6.3, 8.8, 7.1, 9.4])
SMOOTH = np.linspace(0, 10, 200)
TURN = np.linspace(0, 2 * np.pi, 200)


def named(chart):
    return {series.name: series for series in chart.series}


def test_crossing_black_lines_are_told_apart_by_their_dashes(read_one):
    lines = {"Oak": ("solid", Y), "Elm": ("dashed", Y[::-1] + 0.4), "Ash": ("dotted", 12 - Y * 0.9)}
    axes = new_axes(title="Growth of trees", xlabel="Age (years)", ylabel="Height (m)", ylim=(0, 14))
    for name, (dash, ys) in lines.items():
        axes.plot(X, ys, "k", linestyle=dash, linewidth=2, label=name)
    axes.legend(ncols=3, loc="upper center")
    chart = read_one(axes)
    assert (chart.title, chart.x_axis.label, chart.y_axis.label) == ("Growth of trees", "Age (years)", "Height (m)")
    assert list(named(chart)) == list(lines)
    for name, (dash, ys) in lines.items():
        assert_path(chart, named(chart)[name], X, ys)
        assert (named(chart)[name].style.color, named(chart)[name].style.dash) == ("black", dash)


def test_lines_are_named_by_labels_at_their_ends(read_one):
    axes = new_axes(xlim=(1, 9.5))
    axes.spines[["top", "right"]].set_visible(False)
    for name, ys, color in (("Kenya", Y, "tab:red"), ("Chile", Y / 2, "tab:blue")):
        axes.plot(X, ys, color=color)
        axes.text(8.15, ys[-1], name, color=color, va="center")
    chart = read_one(axes)
    assert_path(chart, named(chart)["Chile"], X, Y / 2)
    assert named(chart)["Kenya"].style.color == "red"


@pytest.mark.parametrize(
    ("xs", "ys"),
    [
        (np.repeat(X, 2)[1:], np.repeat(np.sort(Y)[::-1], 2)[:-1]),
        (4 * np.cos(TURN), 2 * np.sin(TURN) + np.cos(TURN)),
        (SMOOTH, np.tanh(8 * (SMOOTH - 5))),
    ],
    ids=["steps", "loop", "steep"],
)
def test_lines_that_are_not_one_y_per_column(read_one, xs, ys):
    axes = new_axes()
    axes.plot(xs, ys, "k")
    chart = read_one(axes)
    [line] = chart.series
    assert_path(chart, line, xs, ys)


def test_a_gap_is_not_drawn_across(read_one):
    axes = new_axes()
    axes.plot(SMOOTH, np.where(np.abs(SMOOTH - 5) < 1, np.nan, np.sqrt(SMOOTH)))
    [line] = read_one(axes).series
    [gap] = [i for i, (_, y) in enumerate(line.points) if y is None]
    assert (line.points[gap - 1][0], line.points[gap + 1][0]) == pytest.approx((4, 6), abs=0.15)


def test_a_level_line_on_the_grid_is_data(read_one):
    axes = new_axes()
    axes.plot(X, np.full(8, 6), label="Plan")
    axes.plot(X, Y, label="Sales")
    axes.grid()
    axes.legend()
    chart = read_one(axes)
    assert_path(chart, named(chart)["Plan"], X, np.full(8, 6))


def test_a_reference_line_is_an_annotation(read_one):
    axes = new_axes()
    axes.plot(X, Y, "o-")
    axes.axhline(4.6, color="red", linestyle="--")
    chart = read_one(axes)
    assert len(chart.series) == 1
    assert [(one.kind, round(one.y, 1)) for one in chart.annotations] == [("reference-line", 4.6)]


def test_an_upright_reference_line_and_point_letters_are_annotations(read_one):
    axes = new_axes(ylim=(2, 11))
    axes.scatter(X, Y)
    axes.axvline(4.5, color="black", linestyle="--")
    for letter, i in (("A", 1), ("B", 5)):
        axes.annotate(letter, (X[i], Y[i]), (6, 6), textcoords="offset points", fontsize=13)
    chart = read_one(axes)
    assert_points(chart, chart.series[0], X, Y)
    found = {one.text: (one.kind, round(one.x, 1), one.y and round(one.y, 1)) for one in chart.annotations}
    assert found == {None: ("reference-line", 4.5, None), "A": ("note", 2, 5.2), "B": ("note", 6, 8.8)}


def test_a_grid_is_no_reference_line(read_one):
    axes = new_axes()
    axes.plot(X, Y)
    axes.grid(color="black")
    assert read_one(axes).annotations == []


def test_lines_are_named_by_notes_beside_them(read_one):
    axes = new_axes()
    for name, ys in (("Supply", 2 + SMOOTH * 0.6), ("Demand", 9 - SMOOTH * 0.7)):
        axes.plot(SMOOTH, ys, "k")
        axes.text(8.3, ys[165] + 0.3, name, ha="right" if name == "Supply" else "left")
    chart = read_one(axes)
    assert_path(chart, named(chart)["Supply"], SMOOTH, 2 + SMOOTH * 0.6)
    assert_path(chart, named(chart)["Demand"], SMOOTH, 9 - SMOOTH * 0.7)


def test_thick_black_lines_that_cross(read_one):
    lines = {"solid": Y, "dashed": Y[::-1] + 0.9, "dotted": 11.5 - Y}
    axes = new_axes()
    for dash, ys in lines.items():
        axes.plot(X, ys, "k", linestyle=dash, linewidth=3.5)
    chart = read_one(axes)
    assert len(chart.series) == 3
    for series in chart.series:
        assert_path(chart, series, X, lines[series.style.dash], 0.02)


def test_a_grid_in_the_colour_of_the_curve(read_one):
    axes = new_axes()
    axes.plot(SMOOTH, np.cos(SMOOTH * 0.8), "k", linewidth=1.8)
    axes.minorticks_on()
    axes.grid(which="both", color="k", linewidth=0.4)
    chart = read_one(axes)
    [line] = chart.series
    assert_path(chart, line, SMOOTH, np.cos(SMOOTH * 0.8))


@pytest.mark.parametrize(
    ("look", "transparent"), [("dark_background", False), ("dark_background", True), ("default", True)]
)
def test_dark_and_transparent_grounds(read_one, look, transparent):
    with style.context(look):
        axes = new_axes()
        axes.plot(X, Y)
        chart = read_one(axes, transparent=transparent)
    assert_path(chart, chart.series[0], X, Y)


def test_error_bars_are_not_points(read_one):
    axes = new_axes()
    axes.errorbar(X, Y, 0.7, 0.2, "ko", capsize=3)
    chart = read_one(axes)
    [points] = chart.series
    assert_points(chart, points, X, Y)


def test_points_are_split_by_shape(read_one):
    shapes = {"Rain": ("o", "circle"), "Snow": ("^", "triangle"), "Hail": ("s", "square")}
    axes = new_axes(ylim=(0, 24))
    for i, (name, (marker, _)) in enumerate(shapes.items()):
        axes.plot(X + i / 4, np.roll(Y, i * 3) * 1.7 + i, marker, color="k", fillstyle="none", markersize=8, label=name)
    axes.legend(loc="upper center", ncols=3)
    chart = read_one(axes)
    for i, (name, (_, word)) in enumerate(shapes.items()):
        assert_points(chart, named(chart)[name], X + i / 4, np.roll(Y, i * 3) * 1.7 + i)
        assert named(chart)[name].style.marker == word


def test_a_fitted_line_does_not_take_the_points(read_one):
    axes = new_axes()
    axes.scatter(X, Y)
    axes.plot(X, 3 + 0.75 * X, "r")
    chart = read_one(axes)
    by_kind = {series.kind: series for series in chart.series}
    assert chart.kind == "mixed"
    assert_points(chart, by_kind["scatter"], X, Y)
    assert by_kind["line"].markers == []


def test_stripes_behind_points_are_not_bars(read_one):
    axes = new_axes()
    for x in X[:5]:
        axes.axvspan(x - 0.3, x + 0.3, color="lightblue", linewidth=0, zorder=0)
    axes.axhline(5, color="grey", linewidth=0.8)
    axes.scatter(X, Y, color="navy")
    chart = read_one(axes)
    assert chart.kind == "scatter"
    assert "unread-bars" in [doubt.code for doubt in chart.doubts]


def test_a_crowd_of_points_carries_a_doubt(read_one):
    axes = new_axes()
    axes.scatter(*np.random.default_rng(0).normal(size=(2, 1500)), s=14)
    assert "crowded-points" in [doubt.code for doubt in read_one(axes).doubts]


def test_printed_values_replace_measured_ones(read_one):
    values = [412.7, 655.1, 238.4, 871.9]
    axes = new_axes()
    axes.bar_label(axes.bar(["North", "South", "East", "West"], values), padding=3)
    [bars] = read_one(axes).series
    assert [y for _, y in bars.points] == values
    assert bars.printed == [0, 1, 2, 3]


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("stacked", [False, True])
def test_grouped_and_stacked_bars(read_one, sideways, stacked):
    terms, first, second = ["Spring", "Summer", "Autumn", "Winter"], Y[:4], Y[4:] / 2
    axes = new_axes()
    draw, ticks = (axes.barh, axes.set_yticks) if sideways else (axes.bar, axes.set_xticks)
    shift, width = (0, 0.6) if stacked else (0.2, 0.4)
    draw(X[:4] - shift, first, width, 0, label="Boys")
    draw(X[:4] + shift, second, width, first * stacked, label="Girls")
    ticks(X[:4], terms)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    chart = read_one(axes)
    assert (chart.kind, chart.horizontal, chart.stacked) == ("bar", sideways, stacked)
    assert_points(chart, named(chart)["Boys"], terms, first)
    assert_points(chart, named(chart)["Girls"], terms, second)


@pytest.mark.parametrize("outline", ["black", "none"])
def test_a_histogram_carries_its_edges(read_one, outline):
    edges = np.arange(100, 190, 10)
    axes = new_axes()
    axes.bar(edges[:-1], Y * 3, 10, align="edge", edgecolor=outline)
    chart = read_one(axes)
    assert chart.edges == pytest.approx(edges, abs=0.5)
    assert [y for _, y in data_of(chart.series[0])] == pytest.approx(Y * 3, abs=0.3)
