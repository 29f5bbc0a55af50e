"""A known distortion is made, and has to be found again. No network runs."""

import cv2
import numpy as np
import pytest

from touchplot.recognizer.geometry import reading_order
from touchplot.recognizer.locating.curl import measure_curl
from touchplot.recognizer.locating.plane import plane_of
from touchplot.recognizer.locator import Scene
from touchplot.recognizer.maps import LAYERS, centres
from touchplot.recognizer.training.locator.shots import weave_of
from touchplot.recognizer.view import View, transform

CELLS = np.stack(np.meshgrid(np.arange(128), np.arange(96)), -1) + 0.5


@pytest.mark.parametrize("seed", range(20))
def test_the_page_is_found_from_its_weave_at_any_turn(seed):
    rng, whole = np.random.default_rng(seed), np.array([2048.0, 1536])
    pose = cv2.Rodrigues(np.append(rng.uniform(-0.5, 0.5, 2), 0))[0] @ cv2.Rodrigues(np.array([0, 0, seed / 3.2]))[0]
    true = np.array([[1950, 0, 1024], [0, 1950, 768], [0, 0, 1]]) @ np.column_stack([pose[:, :2], [0, 0, 1950]])
    on_page = transform(np.linalg.inv(true), CELLS * 16)
    weave = (weave_of(on_page) + rng.normal(0, 0.05, (96, 128, 6))).astype(np.float32).view(np.complex64)
    figure, nothing = (np.abs(on_page - (90, -40)) < (420, 300)).all(-1), np.zeros((96, 128))
    regions = {"prose": nothing, "page": nothing}
    scene = Scene(regions, weave[..., :2], weave[..., 2], nothing + 0.05, nothing, np.diag([16.0, 16, 1]))
    square = np.array([[0, 0], [300, 0], [300, 300], [0, 300]])
    found = transform(np.linalg.inv(plane_of(scene, figure, whole, True)) @ true, square)
    assert np.abs((found - found[0]) * 300 / (found[1, 0] - found[0, 0]) - square).max() < 4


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


def test_boxes_are_read_row_by_row_though_they_are_not_quite_level():
    corners = [(500, 395), (10, 400), (500, 0), (10, 12)]
    assert reading_order([np.array([corner, np.add(corner, (400, 300))]) for corner in corners]) == [3, 2, 1, 0]
