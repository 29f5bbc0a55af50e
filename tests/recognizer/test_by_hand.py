"""Reading within marked corners, and tracing a line that is pointed at."""

import numpy as np
import pytest
from drawn import assert_path, new_axes, picture_of
from photographed import photo, worksheet

from touchplot.recognizer.by_hand import look_within, read_within, trace_line
from touchplot.recognizer.errors import NoChart, TouchplotError
from touchplot.recognizer.view import transform

X = np.linspace(0, 10, 60)
WAVE, SLOPE = 50 + 30 * np.sin(X), 10 + 8 * X


@pytest.fixture(scope="module")
def taken():
    """A photo, and the function from the chart's values to its pixels."""
    axes = new_axes(xlim=(0, 10), ylim=(0, 100))
    axes.plot(X, WAVE, "--", X, SLOPE)
    flat = picture_of(axes)
    page, on_page = worksheet(flat)
    picture, in_photo = photo(page, 100, 0.3)
    return picture, lambda at: transform(in_photo @ on_page, axes.transData.transform(at) * (1, -1) + (0, len(flat)))


@pytest.fixture(scope="module")
def chart(models, taken):
    return read_within(taken[0], taken[1]([(0, 100), (10, 100), (10, 0), (0, 0)]).tolist(), models)


def test_a_chart_is_read_within_its_corners(chart):
    wave, slope = sorted(chart.series, key=lambda series: series.style.dash)
    assert_path(chart, wave, X, WAVE, 0.02)
    assert_path(chart, slope, X, SLOPE, 0.02)


def test_a_line_is_traced_through_its_crossings_from_one_point(models, taken, chart):
    sheet, bare = look_within(taken[0], chart.corners, models), chart.model_copy(update={"series": []})
    for values in (WAVE, SLOPE):
        assert_path(chart, trace_line(sheet, bare, tuple(taken[1]((X[9], values[9])) + 3)), X, values, 0.025)
    with pytest.raises(TouchplotError, match="No line"):
        trace_line(sheet, bare, tuple(taken[1]((4.5, 90))))


@pytest.mark.parametrize("order", [[0, 2, 1, 3], [0, 3, 2, 1], [0, 0, 0, 0]], ids=["crossed", "mirrored", "one point"])
def test_corners_that_enclose_no_plot_are_refused(models, taken, chart, order):
    with pytest.raises(NoChart, match="clockwise"):
        read_within(taken[0], [chart.corners[i] for i in order], models)
