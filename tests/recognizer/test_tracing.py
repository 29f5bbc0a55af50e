"""The tracer on perfect maps of known lines, with no network."""

import numpy as np
import pytest

from touchplot.recognizer.geometry import distances, resample
from touchplot.recognizer.maps import LAYERS, STRIDE, Maps, centres
from touchplot.recognizer.series.lines.strokes import find_strokes
from touchplot.recognizer.series.lines.tracer import trace_lines

SHAPE = (200, 300)
PLOT = np.array([[0.0, 0.0], [600.0, 400.0]])


def traced(paths, styles):
    cells = centres(np.ones(SHAPE, bool))
    gaps = np.array([distances(cells, [path]) for path in paths])
    layers = {name: np.zeros(SHAPE, np.float32) for name in LAYERS}
    layers["line"] = np.exp(-(gaps.min(0) ** 2) / (2 * 1.7**2)).reshape(SHAPE).astype(np.float32)
    rows = np.array(styles)[gaps.argmin(0)].reshape(SHAPE)
    maps = Maps(**layers, traits={"embedding": np.eye(12), "color": np.zeros((12, 3))}, rows=rows)
    return trace_lines(maps, find_strokes(maps, maps.line), PLOT, [])


def assert_recovered(lines, paths):
    assert len(lines) == len(paths)
    for path in paths:
        assert min(np.percentile(distances(resample(path), line.paths), 98) for line in lines) < 2 * STRIDE


@pytest.mark.parametrize("seed", range(8))
def test_random_lines_of_different_styles_are_recovered(seed):
    rng = np.random.default_rng(seed)
    xs = np.linspace(30, 570, 7)
    paths = [np.column_stack([xs, rng.uniform(30, 370, len(xs))]) for _ in range(3)]
    assert_recovered(traced(paths, [0, 1, 2]), paths)


@pytest.mark.parametrize("rise", [60, 150, 340])
def test_lines_of_one_style_go_straight_through_their_crossing(rise):
    paths = [np.array([[30, 200 - way * rise / 2], [570, 200 + way * rise / 2]]) for way in (1, -1)]
    assert_recovered(traced(paths, [0, 0]), paths)


def test_a_line_goes_on_under_the_one_that_hides_it():
    paths = [np.array([[30, 300], [570, 300]]), np.array([[30, 300], [300, 300], [570, 120]])]
    assert_recovered(traced(paths, [0, 1]), paths)


def test_a_needle_of_a_peak_keeps_its_height():
    [line] = traced([np.array([[30, 350], [298, 350], [300, 60], [302, 350], [570, 350]])], [0])
    assert np.vstack(line.paths)[:, 1].min() == pytest.approx(60, abs=4)
