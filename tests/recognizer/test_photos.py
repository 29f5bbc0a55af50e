"""Charts on pages and in photos, with the shipped weights."""

import numpy as np
import pytest
from drawn import assert_path, assert_points, new_axes, picture_of
from photographed import CAPTION, photo, worksheet
from PIL import Image

from touchplot.recognizer.errors import NoChart
from touchplot.recognizer.pipeline import recognize
from touchplot.recognizer.view import transform

TIMES, DEPTHS = [0, 2, 4, 6, 8, 10], [5, 30, 55, 55, 20, 10]


def tank_axes():
    return new_axes(xlabel="Time (min)", ylabel="Depth (cm)", xlim=(-0.5, 10.5), ylim=(0, 60))


@pytest.fixture(scope="module")
def tank():
    """The chart's picture, and its markers' pixels."""
    axes = tank_axes()
    axes.plot(TIMES, DEPTHS, "o-")
    picture = picture_of(axes, dpi=150)
    return picture, axes.transData.transform(np.column_stack([TIMES, DEPTHS])) * (1.5, -1.5) + (0, len(picture))


@pytest.mark.parametrize(
    "shot",
    [
        {"turn": 7, "slant": 0.35, "shadow": True},
        {"turn": 90, "light": 0.3},
        {"turn": 176, "slant": 0.2},
        {"turn": -50, "zoom": 0.9},
        {"turn": -4, "curl": 14},
        {"turn": 5, "zoom": 0.46, "size": (4000, 3000)},
    ],
    ids=["slanted, in shadow", "sideways and dim", "upside down", "askew", "curled", "a fifth of the width"],
)
def test_a_photo_gives_the_printed_values(read, tank, shot):
    page, on_page = worksheet(tank[0])
    picture, in_photo = photo(page, **shot)
    [chart] = read(picture)
    [line] = chart.series
    assert_points(chart, line, TIMES, DEPTHS, 0.015)
    assert (chart.x_axis.label, chart.y_axis.label, chart.title) == ("Time (min)", "Depth (cm)", None)
    if "curl" not in shot:
        assert np.abs(np.array(line.pixels)[line.markers] - transform(in_photo @ on_page, tank[1])).max() < 6


@pytest.mark.parametrize("taken", [lambda page: page, lambda page: photo(page, 6, 0.2)[0]], ids=["page", "photo"])
def test_the_caption_and_the_question_come_with_the_figure(read, tank, taken):
    [chart] = read(taken(worksheet(tank[0])[0]))
    assert chart.caption == CAPTION
    assert "how long the tank stays full" in chart.nearby_text
    assert "Figure" not in chart.nearby_text


def test_a_close_screenshot_keeps_its_caption_and_question_out_of_the_titles(read, tank):
    [chart] = read(np.ascontiguousarray(worksheet(tank[0], width=1000)[0][230:1170, 50:1190]))
    assert (chart.title, chart.x_axis.label, chart.caption) == (None, "Time (min)", CAPTION)
    assert "from a tap and later drained" in chart.nearby_text


@pytest.mark.parametrize("degrees", [-3, 10])
def test_a_tilted_chart_on_plain_white_is_straightened(read, tank, degrees):
    [chart] = read(np.array(Image.fromarray(tank[0]).rotate(degrees, Image.BICUBIC, True, fillcolor="white")))
    assert_points(chart, chart.series[0], TIMES, DEPTHS)


@pytest.mark.parametrize("fill", ["0.8", "tab:blue"])
def test_bars_are_not_taken_for_shadows(read, fill):
    axes = new_axes(ylabel="Pupils")
    axes.bar(["Bus", "Walk", "Car", "Bike"], [12, 30, 21, 7], color=fill)
    [chart] = read(photo(worksheet(picture_of(axes, dpi=150))[0], -8, 0.25, shadow=True)[0])
    assert_points(chart, chart.series[0], ["Bus", "Walk", "Car", "Bike"], [12, 30, 21, 7], 0.015)


def test_a_scan_that_lies_on_its_side(read, tank):
    [chart] = read(np.ascontiguousarray(np.rot90(worksheet(tank[0])[0])))
    assert_points(chart, chart.series[0], TIMES, DEPTHS)


def test_a_school_graph_with_guides_and_an_origin(read):
    axes = new_axes(xlim=(0, 9), ylim=(0, 140), xticks=[2, 5, 8], yticks=[40, 80, 120])
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=17)
    xs, ys = [0, 2, 5, 8], [0, 80, 120, 40]
    axes.plot(xs, ys, "k", lw=2.2)
    for x, y in zip(xs[1:], ys[1:], strict=True):
        axes.plot([0, x, x], [y, y, 0], "k--", lw=1)
    axes.plot(9, 0, ">k", 0, 140, "^k", clip_on=False, ms=9)
    axes.text(-0.12, -3, "O", size=17, style="italic", ha="right", va="top")
    [chart] = read(photo(worksheet(picture_of(axes), width=620)[0], -6, 0.2, 1.2)[0])
    [line] = chart.series
    assert_path(chart, line, xs, ys, 0.025)


def test_a_chart_that_the_frame_cuts_off_is_in_doubt(read, tank):
    [chart] = read(photo(worksheet(tank[0])[0], zoom=1.3, shift=(0.36, 0))[0])
    assert (chart.doubts[0].code, "right edge" in chart.doubts[0].message) == ("cut-off", True)


def test_empty_axes_are_announced_with_their_ranges(models):
    axes = tank_axes()
    axes.grid()
    with pytest.raises(NoChart, match=r"axes are empty.*Time \(min\), runs from 0 to 10\..*from 0 to 60\."):
        recognize(photo(worksheet(picture_of(axes))[0], 4)[0], models)


@pytest.mark.parametrize(
    ("shot", "words"), [({"light": 0.004}, "too dark"), ({"blur": 14}, "blurred"), ({"shift": (2, 0)}, "No page")]
)
def test_a_photo_that_cannot_be_read_says_what_to_do(models, tank, shot, words):
    with pytest.raises(NoChart, match=words):
        recognize(photo(worksheet(tank[0])[0], **shot)[0], models)


def test_a_blank_page_is_called_so(models):
    with pytest.raises(NoChart, match="page is blank"):
        recognize(photo(worksheet(question="")[0], 8, zoom=0.8)[0], models)
