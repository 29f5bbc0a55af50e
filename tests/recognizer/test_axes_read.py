"""Kinds of axis that trip chart readers, through the shipped weights."""

from datetime import date, timedelta

import numpy as np
import pytest
from drawn import assert_path, assert_points, data_of, new_axes, picture_of
from matplotlib.dates import DateFormatter
from matplotlib.ticker import FuncFormatter
from PIL import Image

X = np.arange(1, 9)
Y = np.array([3.0, 5.2, 4.1, 7.5, 6.3, 8.8, 7.1, 9.4])


def swap_marks(text):
    return text.translate(str.maketrans(",.", ".,"))


@pytest.mark.parametrize(
    ("factor", "label", "unit"),
    [
        (0.25, lambda v: swap_marks(f"{v:.2f}"), None),
        (2e6, lambda v: f"{v:,.0f}", None),
        (250, lambda v: swap_marks(f"{v:,.0f}"), None),
        (3e4, lambda v: f"{v:,.0f}".replace(",", " "), None),
        (-4, lambda v: f"{v:.0f}%".replace("-", "−"), "%"),
        (2e5, lambda v: f"\\${v / 1e6:g}M" if v >= 1e6 else f"\\${v / 1e3:g}k", "$"),
    ],
    ids=["decimal commas", "thousands commas", "thousands points", "thousands spaces", "negative percent", "money"],
)
def test_numbers_are_read_as_printed(read_one, factor, label, unit):
    axes = new_axes()
    axes.plot(X, Y * factor, "o-")
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: label(value)))
    chart = read_one(axes)
    assert_points(chart, chart.series[0], X, Y * factor)
    assert chart.y_axis.unit == unit


@pytest.mark.parametrize(("factor", "as_power"), [(1e-19, True), (1e8, False)])
def test_an_axis_multiplier_is_applied(read_one, factor, as_power):
    axes = new_axes()
    axes.plot(X, Y * factor, "o-")
    axes.ticklabel_format(useMathText=as_power)
    chart = read_one(axes)
    assert_points(chart, chart.series[0], X, Y * factor)


def test_log_axes_with_raised_exponents(read_one):
    xs, ys = 10.0 ** (X * 0.6 - 3), 10 ** (Y * 0.6 - 2)
    axes = new_axes(xscale="log", yscale="log")
    axes.scatter(xs, ys)
    chart = read_one(axes)
    assert (chart.x_axis.scale, chart.y_axis.scale) == ("log", "log")
    assert_points(chart, chart.series[0], xs, ys)


def test_a_log_axis_of_negative_numbers(read_one):
    axes = new_axes(yscale="log", ylim=(10000, 1))
    axes.plot(X, 10 ** (Y * 0.4), "o-")
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"−{value:.0f}"))
    chart = read_one(axes)
    assert all(y < 0 for _, y in chart.series[0].points)
    assert_points(chart, chart.series[0], X, -(10 ** (Y * 0.4)))


def test_slanted_dates_across_a_leap_day(read_one):
    dates = [date(2028, 2, 10) + timedelta(days=5 * i) for i in range(8)]
    axes = new_axes()
    axes.plot(dates, Y, "o-")
    axes.xaxis.set_major_formatter(DateFormatter("%d %b %Y"))
    axes.figure.autofmt_xdate()
    chart = read_one(axes)
    assert chart.x_axis.scale == "date"
    assert_points(chart, chart.series[0], [day.isoformat() for day in dates], Y)


def test_categories_are_named(read_one):
    days = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
    axes = new_axes()
    axes.plot(days, Y[:7], "s-")
    assert [x for x, _ in read_one(axes).series[0].points] == days


@pytest.mark.parametrize(
    ("step", "labels"),
    [
        (np.pi / 2, ["0", "π/2", "π", "3π/2", "2π"]),
        (0.25, ["0", "1/4", "1/2", "3/4", "1"]),
        (1.5, ["0:00", "1:30", "3:00", "4:30", "6:00"]),
    ],
    ids=["multiples of pi", "fractions", "clock times"],
)
def test_labels_that_are_not_decimals(read_one, step, labels):
    xs = np.arange(5) * step
    axes = new_axes(xticks=xs, xticklabels=labels)
    axes.plot(xs, Y[:5], "o-")
    chart = read_one(axes)
    assert chart.x_axis.scale == "linear"
    assert_points(chart, chart.series[0], xs, Y[:5])


def test_upright_labels_with_no_zero_before_the_point(read_one):
    axes = new_axes(ylim=(0.15, 0.95))
    axes.scatter(X, Y / 10)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:.1f}".removeprefix("0")))
    axes.tick_params(axis="y", labelrotation=90, labelsize=12)
    chart = read_one(axes)
    assert_points(chart, chart.series[0], X, Y / 10)


def test_a_break_in_an_axis_keeps_the_values_beyond_it(read_one):
    axes = new_axes(yticks=range(6), yticklabels=[0, 100, 110, 120, 130, 140], ylim=(0, 5.3))
    axes.plot(X, 1 + Y * 0.4, "o-")
    chart = read_one(axes)
    assert [y for _, y in data_of(chart.series[0])] == pytest.approx(100 + Y * 4, abs=0.4)
    assert [doubt.code for doubt in chart.doubts] == ["uneven-axis"]


def test_printed_values_stand_in_for_a_missing_axis(read_one):
    values = [42, 65, 23, 87]
    axes = new_axes(yticks=[])
    axes.bar_label(axes.bar(["North", "South", "East", "West"], values), padding=3)
    chart = read_one(axes)
    assert (chart.y_axis.scale, chart.doubts) == ("linear", [])
    assert [y for _, y in chart.series[0].points] == values


def test_reversed_axes_on_the_top_and_right(read_one):
    axes = new_axes(xlim=(9, 0), ylim=(10, 2))
    axes.scatter(X, Y)
    axes.xaxis.tick_top()
    axes.yaxis.tick_right()
    chart = read_one(axes)
    assert_points(chart, chart.series[0], X, Y)


def test_unevenly_placed_ticks(read_one):
    xs = [0, 3, 8, 15, 25, 40, 55, 80]
    axes = new_axes(xticks=xs)
    axes.plot(xs, Y, "o-")
    chart = read_one(axes)
    assert_points(chart, chart.series[0], xs, Y)


def test_axes_through_the_origin(read_one):
    xs = np.linspace(-3, 5, 80)
    axes = new_axes()
    axes.plot(xs, 6 - (xs - 1) ** 2, "k")
    axes.spines[["left", "bottom"]].set_position("zero")
    axes.spines[["top", "right"]].set_visible(False)
    chart = read_one(axes)
    assert_path(chart, chart.series[0], xs, 6 - (xs - 1) ** 2)


def test_each_series_takes_the_axis_of_its_colour(read_one):
    axes = new_axes()
    axes.plot(X, Y, color="tab:green")
    axes.tick_params(axis="y", colors="tab:green")
    twin = axes.twinx()
    twin.plot(X, 900 - 9 * Y**2, color="tab:purple")
    twin.tick_params(axis="y", colors="tab:purple")
    chart = read_one(axes)
    by_axis = {series.axis: series for series in chart.series}
    assert_path(chart, by_axis["y"], X, Y)
    assert_path(chart, by_axis["y2"], X, 900 - 9 * Y**2)


def test_an_axis_without_numbers_gives_a_shape_and_a_doubt(read_one):
    axes = new_axes(yticks=[], ylim=(0, 10))
    axes.plot(X, Y, "o-")
    chart = read_one(axes)
    assert chart.y_axis.scale == "unknown"
    assert "no-scale" in [doubt.code for doubt in chart.doubts]
    assert_points(chart, chart.series[0], X, Y / 10, 0.02)


def test_a_tilted_picture_gives_the_same_values(read):
    axes = new_axes()
    axes.plot(X, Y, "o-")
    tilted = Image.fromarray(picture_of(axes)).rotate(3, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    [chart] = read(np.asarray(tilted))
    assert_points(chart, chart.series[0], X, Y)
