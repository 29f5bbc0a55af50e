"""Works out how the page lies, from the directions of its rows and columns."""

import math

import numpy as np

from ..locator import Complex, Scene
from ..maps import Floats, Mask
from ..view import enlargement, placing, transform

# The locator's error is never taken to be less than this, so that no few cells outweigh the rest.
LEAST_ERROR = 0.015
# A tablet's focal length, in lengths of the picture's longer side.
FOCAL_LENGTH = 0.95
# Radians. A scan that is turned less is read as it lies; its rules then tell its tilt more exactly.
LEAST_TURN = 0.02


def threads(weave: Complex) -> Complex:
    """The two directions of each weave, in either order and either way along."""
    product, total = weave[..., 0], weave[..., 1]
    root = np.sqrt(total**2 - 4 * product)
    return np.asarray(np.exp(0.5j * np.angle(np.stack([total + root, total - root], -1))))


def nearest(directions: Complex, wanted: complex) -> Complex:
    """Of each pair of directions and their opposites, the one most like the wanted one."""
    both = np.concatenate([directions, -directions], -1)
    return np.take_along_axis(both, (both * np.conj(wanted)).real.argmax(-1)[..., None], -1)[..., 0]


def vanishing_point(places: Complex, directions: Complex, weights: Floats, converging: bool) -> Floats:
    """(x, y, k), such that the direction at each place p is (x, y) - k p."""
    mean = np.average(directions, weights=weights)
    turned, across = directions / mean, (places / mean * abs(mean)).imag
    slopes, design = turned.imag / turned.real, np.column_stack([np.ones(len(places)), -across * converging])
    fit = np.zeros(2)
    for _ in range(3):  # cells that disagree count less each time
        trust = np.sqrt(weights / (1 + ((slopes - design @ fit) / 0.04) ** 2))
        fit = np.linalg.lstsq(design * trust[:, None], slopes * trust)[0]
    way = mean / abs(mean) * (1 + 1j * fit[0])
    return np.array([way.real, way.imag, fit[1]])


def true_to_shape(to_input: Floats, whole: Floats) -> Floats:
    """With equal steps along rows and columns equally long on the page, as far as a guessed lens tells."""
    lens = placing(whole / 2, FOCAL_LENGTH * whole.max())
    return np.asarray(to_input / np.append(np.linalg.norm(np.linalg.solve(lens, to_input)[:, :2], axis=0), 1))


def plane_of(scene: Scene, figure: Mask, whole: Floats, is_photo: bool) -> Floats:
    """The matrix from the page's plane to the input, whose size is `whole`.

    The plane's origin is the figure's middle, where a unit is about a pixel of the input. Its x runs as the text does.
    """
    cells = np.argwhere(np.ones_like(figure)[::2, ::2]) * 2
    middle = np.argwhere(figure).mean(0)
    places = (cells - middle) @ np.array([1j, 1])
    near = np.abs(places) < 1.2 * math.sqrt(figure.sum())
    at = (cells[:, 0], cells[:, 1])
    printed = figure[at] + 0.5 * scene.regions["prose"][at] * near + 0.02 * scene.regions["page"][at] * near
    weights = printed / np.maximum(scene.error[at], LEAST_ERROR) ** 2
    used = weights > 1e-3 * weights.max()
    places, weights, directions = places[used], weights[used], threads(scene.weave[at][used])
    usual = threads(np.average(scene.weave[figure], 0, 1 / np.maximum(scene.error[figure], LEAST_ERROR)))
    along = complex(nearest(usual, scene.reading[figure].mean()))
    down = complex(nearest(usual, along * 1j))
    points = [vanishing_point(places, nearest(directions, way), weights, is_photo) for way in (along, down)]
    to_input = scene.to_input @ placing(middle[::-1] + 0.5) @ np.column_stack([*points, [0, 0, 1]])
    if is_photo:
        to_input = true_to_shape(to_input, whole)
    else:  # a scan is only turned
        origin, steps = transform(to_input, np.zeros(2)), to_input[:2, :2].T @ np.array([1, 1j])
        turn = np.angle(steps[0] / abs(steps[0]) + steps[1] / abs(steps[1]) / 1j)
        square = round(turn / (math.pi / 2)) * math.pi / 2
        turn = square if abs(turn - square) < LEAST_TURN else turn
        cos, sin = round(math.cos(turn), 9), round(math.sin(turn), 9)
        to_input = np.array([[cos, -sin, origin[0]], [sin, cos, origin[1]], [0, 0, 1]])
    return np.asarray(to_input @ placing(np.zeros(2), 1 / enlargement(to_input, np.zeros(2))))
