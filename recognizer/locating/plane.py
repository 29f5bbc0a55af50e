"""Works out how the page lies. Most straight edges on it, of rules, of text and of the paper, run along or across it.

Each of those two families of edges points to one vanishing point. A family is given as its angle at the figure's
middle, and its convergence: at a place p it runs along (cos, sin) - convergence * p.
"""

import math
from dataclasses import astuple, dataclass

import cv2
import numpy as np

from ..filters import dilated
from ..maps import Floats, Mask
from ..networks.locator import CELL
from ..view import enlargement, placing, transform
from .survey import Scene

SHORTEST_EDGE = 9  # pixels of the scene
MOST_EDGES = 160
# A tablet's focal length, in lengths of the picture's longer side.
FOCAL_LENGTH = 0.95
# The usual convergence in a photo, per focal length, and the radians by which its families are off square.
USUAL_CONVERGENCE, USUAL_SHEAR = 0.5, 0.2
# A cropped photo misleads about the lens, so foreshortening is undone by this factor at most.
MOST_STRETCH = 1.3
# Radians by which an edge may be off: in the search, and then as a family is refined.
SLACKS = (0.04, 0.025, 0.015, 0.015)
# Radians. A scan that is turned less is read as it lies; its rules then tell its tilt more exactly.
LEAST_TURN = 0.02
# How much better a turn must suit a scan than none does. Hatching and slanted labels suggest turns too.
CLEARLY = 1.5
# The support that is granted to the way a scan lies, for a chart that has no rules at all.
FEW_EDGES = 14.0


@dataclass(frozen=True)
class Edges:
    """Places are in focal lengths from the figure's middle."""

    middles: Floats
    directions: Floats
    weights: Floats
    in_prose: Floats  # the part of each weight that is of a line of text

    def misses(self, families: Floats) -> Floats:
        """For each family, the sine of the angle by which each edge is off it."""
        angle, convergence = families[..., :1], families[..., 1:]
        x, y = np.cos(angle) - convergence * self.middles[:, 0], np.sin(angle) - convergence * self.middles[:, 1]
        return np.asarray((x * self.directions[:, 1] - y * self.directions[:, 0]) / np.sqrt(x * x + y * y + 1e-9))

    def support(self, families: Floats, slack: float) -> Floats:
        """A root, so that the few edges across a page are not drowned by the many along it."""
        return np.asarray(np.sqrt(np.maximum(1 - (self.misses(families) / slack) ** 2 / 4, 0) @ self.weights))


def find_edges(scene: Scene, figure: Mask, to_middle: Floats) -> Edges:
    ends = scene.edges
    lengths = np.hypot(*(ends[:, 1] - ends[:, 0]).T)
    at = tuple(np.clip(ends.mean(1)[:, ::-1] // CELL, 0, np.array(figure.shape) - 1).astype(int).T)
    off = cv2.distanceTransform((~figure).astype(np.uint8), cv2.DIST_L2, 3)[at] / math.sqrt(figure.sum())
    on_page = np.maximum(dilated(scene.regions["page"], 3)[at], off == 0)
    # The middle of a plot holds data as well as grid.
    weights = lengths**1.3 * (lengths > SHORTEST_EDGE) * (1 - 0.6 * scene.regions["core"][at]) * on_page / (1 + off**2)
    best = np.argsort(-weights)[: min(MOST_EDGES, np.count_nonzero(weights))]
    start, end = transform(to_middle @ scene.to_input, ends[best] / CELL).transpose(1, 0, 2)
    directions = (end - start) / np.hypot(*(end - start).T)[:, None]
    return Edges((start + end) / 2, directions, weights[best], (weights * scene.regions["prose"][at])[best])


def refined(edges: Edges, family: Floats) -> Floats:
    """By Gauss and Newton. Edges that are far off count for nothing."""
    for slack in SLACKS[1:]:
        misses, *moved = edges.misses(family + np.array([[0, 0], [1e-4, 0], [0, 1e-4]]))
        slopes = (np.array(moved) - misses) / 1e-4
        trust = edges.weights * np.maximum(1 - (misses / slack) ** 2 / 9, 0) ** 2
        trusted = slopes * trust / (trust.sum() + 1e-9)
        backing = trust.sum() / edges.weights.sum() + 1e-3
        pull = np.diag([1e-6, (0.03 * slack / USUAL_CONVERGENCE) ** 2 / backing])
        family = family - np.linalg.solve(trusted @ slopes.T + pull, trusted @ misses + pull @ (family * (0, 1)))
    return family


def families_in_photo(edges: Edges) -> Floats:
    angles, convergences = np.radians(np.arange(-45, 135, 2.0)), np.linspace(-2.4, 2.4, 25) * USUAL_CONVERGENCE
    families = np.stack(np.meshgrid(angles, convergences, indexing="ij"), -1)
    support = edges.support(families, SLACKS[0])
    support -= 0.015 * support.max() * (convergences / USUAL_CONVERGENCE) ** 2  # a few edges fit any slant by chance
    best, most = families[np.arange(len(angles)), support.argmax(1)], support.max(1)
    shears = (angles - angles[:, None] - math.pi / 2) / USUAL_SHEAR
    merits = np.where(np.abs(shears) < 2.5, (most[:, None] + most) * (1 - 0.02 * shears**2), -1)
    return np.array([refined(edges, best[i]) for i in np.unravel_index(merits.argmax(), merits.shape)])


def families_in_scan(edges: Edges) -> Floats:
    turns = np.radians(np.arange(-45, 45, 0.25))
    pairs = np.pad((turns[:, None] + (0, math.pi / 2))[..., None], ((0, 0), (0, 0), (0, 1)))
    # A slanting line of data has no edges across it.
    each, square = edges.support(pairs, SLACKS[-1]), np.abs(turns) < LEAST_TURN
    support = np.where(square, np.sqrt((each + FEW_EDGES).prod(1)), np.sqrt(each.prod(1)))
    return np.asarray(pairs[support.argmax() if support.max() > CLEARLY * support[square].max() else len(turns) // 2])


def plane_of(looks: list[tuple[Scene, Mask]], whole: Floats) -> Floats:
    """The matrix from the page's plane to the input, whose size is `whole`, from looks at one figure on it.

    The plane's origin is the figure's middle, where a unit is about a pixel of the input. Its x runs along any prose,
    and otherwise most nearly as the picture's does. So it may yet be upside down or sideways.
    """
    (scene, figure), focal = looks[-1], FOCAL_LENGTH * whole.max()
    from_middle = placing(scene.input_pixels(figure).mean(0), focal)
    found = (astuple(find_edges(*look, np.linalg.inv(from_middle))) for look in looks)
    edges = Edges(*map(np.concatenate, zip(*found, strict=True)))
    families = families_in_photo(edges) if scene.is_photo and len(edges.weights) else families_in_scan(edges)
    x, y = np.column_stack([np.cos(families[:, 0]), np.sin(families[:, 0]), families[:, 1]]).round(12)
    rows, columns = (np.abs(edges.misses(families)) < SLACKS[0]) @ edges.in_prose
    if columns > 2 * rows + 0.1 * edges.weights.sum() or (abs(y[0]) > x[0] and rows < 2 * columns):
        x, y = (y, -x) if y[0] >= 0 else (-y, x)
    to_input = from_middle @ np.column_stack([x, y, [0, 0, 1]])
    # Steps along x and y are equally long in the camera's space, as far as a guessed lens tells.
    lengths = np.linalg.norm(np.linalg.solve(placing(whole / 2, focal), to_input)[:, :2], axis=0)
    to_input[:, 1] *= np.clip(lengths[0] / lengths[1], 1 / MOST_STRETCH, MOST_STRETCH)
    return np.asarray(to_input @ placing(np.zeros(2), 1 / enlargement(to_input, np.zeros(2))))
