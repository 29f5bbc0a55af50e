"""A known distortion is made, and has to be found again. No network runs."""

import cv2
import numpy as np
import pytest

from touchplot.recognizer.geometry import corners_of, reading_order
from touchplot.recognizer.locating.plane import plane_of
from touchplot.recognizer.locating.survey import Scene
from touchplot.recognizer.looking.curl import measure_curl
from touchplot.recognizer.maps import LAYERS, centres
from touchplot.recognizer.view import View, placing, transform


@pytest.mark.parametrize("seed", range(12))
def test_the_page_is_found_from_its_edges_at_any_turn_and_among_data(seed):
    rng, page = np.random.default_rng(seed), np.full((600, 800, 3), 255, np.uint8)
    cv2.rectangle(page, (100, 80), (700, 520), 0, 3)
    cv2.polylines(page, [np.column_stack([np.arange(120, 700, 80), rng.integers(100, 500, 8)])], False, 0, 3)
    pose = cv2.Rodrigues(np.append(rng.uniform(-0.4, 0.4, 2), 0))[0] @ cv2.Rodrigues(np.array([0, 0, seed / 1.9]))[0]
    true = placing((288, 224), 550) @ np.column_stack([pose[:, :2], [0, 0, 1300]]) @ placing((-400, -300))
    picture = cv2.warpPerspective(cv2.blur(page, (3, 3)), true, (576, 448), borderValue=(255, 255, 255))
    figure = cv2.warpPerspective(page[..., 0] * 0 + 1, placing((0, 0), 0.25) @ true, (144, 112)) > 0
    regions = {"page": figure * 1.0, "core": figure * 0.0, "prose": figure * 0.0}
    scene = Scene(picture, regions, np.ones((112, 144, 3), np.float32), placing((0, 0), 4), is_photo=True)
    frame = corners_of(np.array([[100, 80], [700, 520]]))
    found = transform(np.linalg.inv(plane_of([(scene, figure)], np.array([576.0, 448]))) @ true, frame)
    sides = np.abs(np.roll(found, 1, 0) - found)
    assert (sides.min(1) / sides.max(1)).max() < 0.015
    assert sides.max(1).max() / sides.max(1).min() == pytest.approx(600 / 440, rel=0.06)


def ruled(lift):
    """The layers of a plot with three level rules, each displaced by `lift(x)`."""
    x, y = centres(np.ones((300, 400), bool)).T
    layers = {name: np.zeros((300, 400), np.float32) for name in LAYERS}
    layers["plot"][50:250, 40:360] = 1
    ridges = [np.exp(-0.5 * ((y - row - lift(x)) / 1.7) ** 2) * (abs(x - 400) < 320) for row in (101, 300, 499)]
    return layers | {"level": np.max(ridges, axis=0).reshape(300, 400).astype(np.float32)}


def test_a_curl_is_measured_and_undone():
    curl, x = measure_curl(ruled(lambda x: 9 * np.sin(x / 130)), is_photo=True), np.linspace(90, 710, 30)
    blank = np.zeros((600, 800, 3), np.uint8)
    view, curled = View(blank, blank, np.eye(3), curl), np.column_stack([x, 200 + 9 * np.sin(x / 130)])
    assert np.ptp(view.working_pixels(curled)[:, 1]) < 1
    assert np.abs(view.input_pixels(view.working_pixels(curled)) - curled).max() < 0.1


@pytest.mark.parametrize("is_photo", [False, True])
def test_a_flat_chart_is_left_alone(is_photo):
    assert measure_curl(ruled(lambda x: 0 * x), is_photo) is None


def test_a_plot_with_nothing_straight_in_it_is_left_alone():
    layers = ruled(lambda x: 0 * x)
    assert measure_curl({name: layer * (name == "plot") for name, layer in layers.items()}, is_photo=True) is None


def test_boxes_are_read_row_by_row_though_they_are_not_quite_level():
    corners = [(500, 395), (10, 400), (500, 0), (10, 12)]
    assert reading_order([np.array([corner, np.add(corner, (400, 300))]) for corner in corners]) == [3, 2, 1, 0]
