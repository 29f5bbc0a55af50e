"""Tells a photographer who cannot see the screen what to do. The page is taken to lie on a desk, under the tablet."""

from dataclasses import dataclass

import cv2
import numpy as np

from .filters import eroded, grey_of, thin_ink
from .geometry import bounds, window
from .locating.plane import plane_of
from .locating.survey import Locator, Scene
from .maps import Floats, Mask, Picture
from .view import resize, size_of, transform

# The grey level that the brightest twentieth of a picture must reach.
DIMMEST = 40
# The locator's cells at an edge of the picture that show a chart to be cut off there.
FEWEST_CUT_CELLS = 12
# Shares of the picture: that a figure must span one way, by which it may be off the middle, and that a page covers.
SMALLEST, OFF_MIDDLE, PAGE = 0.42, 0.17, 0.12
# How much nearer one end of a figure may be than the other.
STEEPEST = 1.35
# Pixels across a figure at which its sharpness is judged, and the least sharpness of a readable one.
JUDGED_SIDE, SHARP = 400, 1.6
# Noise's 99.7th percentile over its 35th.
NOISE_PEAK = 6.6
# The picture's edges, in the order of a box's numbers, and the way to move for each.
EDGES = ("left", "top", "right", "bottom")
MOVES = ("Move left", "Move forward", "Move right", "Move towards you")


@dataclass(frozen=True)
class Advice:
    """`advice` is short, for a live view. `fault` is for a photo that was taken, and empty where nothing is amiss."""

    advice: str
    fault: str = ""
    capture: bool = False


def cut_edges(scene: Scene, figure: Mask) -> list[int]:
    """The edges of the scene that cut the figure off, as indices of EDGES."""
    cut = (scene.regions["cut"] > 0.5) & figure
    depth = 3
    strips = (cut[:, :depth], cut[:depth], cut[:, -depth:], cut[-depth:])
    counts = np.array([strip.sum() for strip in strips])
    return [i for i in range(4) if counts[i] >= max(FEWEST_CUT_CELLS, 0.4 * counts.max())]


def cut_off(edges: list[int]) -> str:
    *others, last = (EDGES[i] for i in edges)
    sides = f"{', '.join(others)} and {last} edges" if others else f"{last} edge"
    return f"The chart is cut off at the {sides} of the picture."


def sharpness(picture: Picture, box: Floats) -> float:
    """How much of the strongest ink is lost to a slight blur. What is blurred already loses little."""
    part = picture[window(np.maximum(box, 0) + [[0], [2]])]
    grey = grey_of(resize(part, min(1, JUDGED_SIDE / max(part.shape)))).astype(np.float32)
    fine, coarse = (np.abs(cv2.Laplacian(cv2.GaussianBlur(grey, (0, 0), sigma), cv2.CV_32F)) for sigma in (0.7, 1.6))
    (noise, ink), (_, spread) = (np.percentile(edges, (35, 99.7)) for edges in (fine, coarse))
    return float(np.sqrt(max(ink**2 - (NOISE_PEAK * noise) ** 2, 0)) / (spread + 0.3))


def way_to(cells: Mask) -> str | None:
    """The move that brings these cells to the middle, if they are far from it."""
    off = np.argwhere(cells).mean(0)[::-1] / cells.shape[::-1] - 0.5
    along = int(np.abs(off).argmax())
    return MOVES[along + 2 * int(off[along] > 0)] if abs(off[along]) > OFF_MIDDLE else None


def without_figure(picture: Picture, scene: Scene) -> Advice:
    page, prose = scene.regions["page"] > 0.5, scene.regions["prose"] > 0.5
    if not (page.mean() > PAGE or prose.any()):
        return Advice("No page in view. Higher", "No page is in the picture. Hold the tablet higher, over the page.")
    small = grey_of(resize(picture, min(1, JUDGED_SIDE / max(picture.shape))))
    paper = eroded(cv2.resize(page.astype(np.uint8), small.shape[::-1]), 15) > 0
    ink = thin_ink(small, 7) > 0.07 * small.mean() + 6
    if paper.any() and ink[paper].mean() < 0.001 and not prose.any():
        return Advice(way_to(page) or "The page is blank", "The page is blank. The chart may be on its other side.")
    if sharpness(picture, np.array([[0, 0], size_of(picture)])) < SHARP:
        return Advice(
            "Blurred. Hold still, a little higher", "The picture is blurred. Hold the tablet still, a little higher."
        )
    return Advice(way_to(page | prose) or "No chart in view. Higher")


def judge(picture: Picture, scene: Scene) -> Advice:
    if np.percentile(picture[::8, ::8].max(2), 95) < DIMMEST:
        return Advice("Too dark", "The picture is too dark. Turn on a light, and check that nothing covers the camera.")
    if not scene.figures:
        return without_figure(picture, scene)
    figure, whole = scene.figures[0], size_of(picture)
    box = bounds(scene.input_pixels(figure))
    if len(edges := cut_edges(scene, figure)) == len(EDGES):  # a wall or a cloth can look so too
        return Advice("Higher", "No whole chart is in the picture. Hold the tablet higher, and try again.")
    if edges:
        roomy = np.ptp(box, axis=0)[edges[0] % 2] < 0.88 * whole[edges[0] % 2] and (edges[0] + 2) % 4 not in edges
        move = MOVES[edges[0]] if roomy else "Higher"
        return Advice(move, f"{cut_off(edges)} {move if roomy else 'Hold the tablet higher'}, and try again.")
    if (np.ptp(box, axis=0) / whole).max() < SMALLEST:
        return Advice(way_to(figure) or "Closer", "The chart is too small in the picture. Move closer.")
    plane = plane_of([(scene, figure)], whole)
    depths = transform(np.linalg.inv(plane), scene.input_pixels(figure)) @ plane[2, :2] + plane[2, 2]
    if depths.max() > STEEPEST * depths.min():
        return Advice("Hold the tablet level", "The picture is taken at a slant. Hold the tablet level, over the page.")
    if sharpness(picture, box) < SHARP:
        return Advice("Hold still", "The picture is blurred. Hold the tablet still, a little higher.")
    return Advice("Hold still", capture=True)


def advise(picture: Picture, locator: Locator) -> Advice:
    """For one frame of a live view."""
    return judge(picture, locator.survey(picture, is_photo=True))
