"""The whole path on the sample charts, and on pictures that hold no chart."""

import io

import numpy as np
import pytest
import samples
from drawn import assert_points, new_axes, picture_of, sample
from PIL import Image
from skimage import data

from touchplot.recognizer.errors import SetupError
from touchplot.recognizer.models import load_models
from touchplot.recognizer.overlay import draw_overlay
from touchplot.recognizer.pipeline import recognize


@pytest.mark.parametrize("ocr", ["ppocr", "tesseract"])
def test_either_reader_reads_the_line_sample(ocr):
    stages = []
    [chart] = recognize(sample("rainfall"), load_models("cpu", ocr), stages.append)
    assert stages == ["looking", "reading", "tracing", "checking"]
    assert (chart.title, chart.x_axis.label, chart.y_axis.label) == ("Rainfall", "Year", "Rainfall (mm)")
    assert [(s.name, s.style.color, s.style.dash, s.style.marker) for s in chart.series] == [
        ("Perth", "red", "solid", "circle"),
        ("Hobart", "blue", "dashed", "square"),
    ]
    for series in chart.series:
        assert_points(chart, series, samples.YEARS, samples.RAINFALL[series.name], 0.006)
    assert chart.doubts == []


def test_the_scatter_and_bar_samples(read):
    [points], [bars] = read(sample("heights")), read(sample("fruit"))
    assert_points(points, points.series[0], samples.AGES, samples.HEIGHTS, 0.006)
    assert_points(bars, bars.series[0], samples.FRUIT, samples.FRUIT.values(), 0.006)
    assert points.doubts == bars.doubts == []


@pytest.mark.parametrize("scale", [0.6, 4])
def test_pixels_are_those_of_the_input_at_any_size(read, scale):
    axes = new_axes()
    axes.scatter([1, 2, 3, 4], [5, 9, 6, 8])
    [chart] = read(picture_of(axes, dpi=100 * scale))
    true = axes.transData.transform([[1, 5], [2, 9], [3, 6], [4, 8]]) * [scale, -scale] + [0, 460 * scale]
    assert np.abs(np.array(chart.series[0].pixels) - true).max() < 2 * max(scale, 1)


def pie():
    axes = new_axes(title="Votes")
    axes.pie([35, 25, 22, 18], labels=["Tea", "Milk", "Juice", "Water"], autopct="%d%%")
    return picture_of(axes)


def table():
    axes = new_axes()
    axes.axis("off")
    axes.table([[year, year % 7 * 10, year % 5] for year in range(2001, 2012)], loc="center").scale(1, 1.8)
    return picture_of(axes)


@pytest.mark.parametrize(
    "picture",
    [
        pie,
        table,
        data.astronaut,
        lambda: np.full((600, 800, 3), 255, np.uint8),
        lambda: np.zeros((1, 1, 3), np.uint8),
        lambda: np.zeros((2, 9000, 3), np.uint8),
        lambda: np.random.default_rng(0).integers(0, 256, (500, 700, 3), np.uint8),
    ],
    ids=["pie", "table", "photo", "blank", "one pixel", "sliver", "noise"],
)
def test_other_pictures_hold_no_chart(read, picture):
    assert read(picture()) == []


def test_the_overlay_marks_what_was_found(read):
    picture = sample("heights")
    marked, bare = (np.asarray(Image.open(io.BytesIO(draw_overlay(picture, found)))) for found in (read(picture), []))
    changed = np.argwhere((marked[:760] != bare[:760]).any(2))
    x, y = np.array(read(picture)[0].series[0].pixels[0]) * marked.shape[1] / picture.shape[1]
    assert np.abs(changed - (y, x)).max(1).min() < 6


def test_a_missing_tesseract_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr("pytesseract.pytesseract.tesseract_cmd", "no-such-program")
    with pytest.raises(SetupError, match="apt install tesseract-ocr"):
        load_models("cpu", "tesseract")


def test_a_missing_tesseract_language_is_named():
    with pytest.raises(SetupError, match="'xyz'"):
        load_models("cpu", "tesseract", "eng+xyz")
