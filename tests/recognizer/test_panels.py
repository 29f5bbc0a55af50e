"""Several charts in one picture."""

import numpy as np
import samples
from drawn import assert_points, picture_of, sample
from matplotlib.figure import Figure
from photographed import worksheet

from touchplot.recognizer.axes.area import find_plots
from touchplot.recognizer.geometry import bounds

X = [1, 2, 3, 4, 5]
VALUES = [[10, 30, 20, 45, 35], [40, 20, 25, 10, 15], [15, 18, 42, 30, 48], [45, 38, 12, 22, 8]]


def test_charts_side_by_side_come_in_reading_order(read):
    pictures = [sample(name) for name in ("heights", "rainfall")]
    points, lines = read(np.hstack(pictures))
    assert_points(points, points.series[0], samples.AGES, samples.HEIGHTS)
    assert (lines.title, [series.name for series in lines.series]) == ("Rainfall", ["Perth", "Hobart"])
    assert points.series[0].name not in ("Perth", "Hobart")


def test_panels_inherit_the_axes_that_they_share(read):
    panels = Figure(figsize=(9, 6.5), layout="constrained").subplots(2, 2, sharex=True, sharey=True)
    for axes, values, title in zip(panels.flat, VALUES, ["North", "East", "South", "West"], strict=True):
        axes.plot(X, values, "o-")
        axes.set(title=title, xlabel="Week", ylabel="Visitors", xticks=X)
        axes.label_outer()
    charts = read(picture_of(panels[0, 0]))
    assert [chart.title for chart in charts] == ["North", "East", "South", "West"]
    for chart, values in zip(charts, VALUES, strict=True):
        assert_points(chart, chart.series[0], X, values)
        assert (chart.x_axis.label, chart.y_axis.label) == ("Week", "Visitors")


def test_panels_inherit_one_legend_and_keep_their_own_scales(read):
    panels = Figure(figsize=(10, 4.2), layout="constrained").subplots(1, 2)
    for axes, factor in zip(panels, (1, 100), strict=True):
        axes.plot(X, np.multiply(VALUES[0], factor), "o-", label="Treated")
        axes.plot(X, np.multiply(VALUES[1], factor), "s--", label="Control")
    panels[0].figure.legend(handles=panels[0].lines, loc="outside lower center", ncols=2)
    for chart, factor in zip(read(picture_of(panels[0])), (1, 100), strict=True):
        assert ([series.name for series in chart.series], chart.y2_axis) == (["Treated", "Control"], None)
        assert_points(chart, chart.series[1], X, np.multiply(VALUES[1], factor))


def test_a_small_panel_of_sideways_bars_is_neither_dropped_nor_joined_to_its_neighbour(read):
    figure = Figure(figsize=(10, 4.6), layout="constrained")
    lines, bars = figure.subplots(1, 2, width_ratios=[2.6, 1])
    lines.plot(X, VALUES[0], "o-")
    bars.barh(["Bus", "Walk", "Car"], [12, 30, 21])
    _, chart = read(picture_of(lines))
    assert_points(chart, chart.series[0], ["Bus", "Walk", "Car"], [12, 30, 21], 0.02)


def test_panels_that_are_read_as_one_are_in_doubt(read, monkeypatch):
    monkeypatch.setattr("touchplot.recognizer.axes.layout.split_panels", lambda *given: [bounds(np.vstack(given[-1]))])
    panels = Figure(figsize=(10, 4.2), layout="constrained").subplots(1, 2)
    panels[0].bar(["Bus", "Walk", "Car"], [12, 30, 21])
    panels[1].bar(["Tea", "Milk", "Juice"], [250, 80, 170])
    [chart] = read(picture_of(panels[0]))
    assert "joined-panels" in [doubt.code for doubt in chart.doubts]


def two_figures():
    page = worksheet(sample("heights"), width=620)[0][300:950]
    return np.vstack([page, page])


def test_a_figure_that_fails_is_a_doubt_for_the_rest_of_its_page(read, monkeypatch):
    assert [chart.doubts for chart in read(two_figures())] == [[], []]
    finders = iter([find_plots, lambda *_: []])
    monkeypatch.setattr("touchplot.recognizer.pipeline.find_plots", lambda *given: next(finders)(*given))
    [chart] = read(two_figures())
    [doubt] = chart.doubts
    assert (doubt.code, doubt.where[1] > 650) == ("unread-figure", True)


def test_figures_past_the_limit_are_a_doubt(read, monkeypatch):
    for module in ("locating.figures", "checking.picture"):
        monkeypatch.setattr(f"touchplot.recognizer.{module}.MOST_FIGURES", 1)
    [chart] = read(two_figures())
    assert "Only the largest 1" in chart.doubts[0].message
