"""Finds the figures in a picture, and makes a view of each."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from ..filters import eroded, thin_ink
from ..geometry import bounds, grown, inside, reading_order
from ..maps import WORKING_SIDE, Floats, Mask, Picture
from ..networks.locator import SIDE
from ..view import View, cut, placing, sample, size_of, transform, view_of, view_through, whole_view, working_factor
from .light import evenly_lit
from .plane import plane_of
from .survey import Locator, Scene

MOST_FIGURES = 24
# Shares of a figure's size: around it in the second look, and in its view. The locator's outline may clip a word.
CLOSE_UP_MARGIN, MARGIN = 0.17, 0.09
# A flat figure that fills this share of the picture is the picture.
FILLING = 0.55
# The side of a figure in its view, as a share of the working side, and its power of the count of panels.
FIGURE_SIDE, PANEL_POWER = 0.96, 0.28
# Beyond this the network would see more blur than chart.
MOST_ENLARGED = 2.8
# How far a figure reaches from the cores of its plots at most, in their sizes.
FROM_CORES = 0.7
# With less prose than this share of the picture, the chart network has the last word on whether it holds a chart.
WORDY = 0.04
# Shares of a figure's width: how far to its side a legend may reach, and the widest gap on the way.
ASIDE, WIDEST_GAP = 0.5, 0.1


@dataclass(frozen=True)
class Figure:
    """`plane` takes positions on the page to the input. `cells` is the figure in the scene where it was last seen."""

    scene: Scene
    cells: Mask
    plane: Floats
    is_guess: bool = False  # the locator saw no figure, so the whole picture is tried as one

    @property
    def is_photo(self) -> bool:
        return self.scene.is_photo

    def on_page(self, cells: Mask, scene: Scene | None = None) -> Floats:
        return transform(np.linalg.inv(self.plane), (scene or self.scene).input_pixels(cells))

    @cached_property
    def box(self) -> Floats:
        places = self.on_page(self.cells)
        if self.is_guess:
            return bounds(places)
        half_cell = np.sqrt(np.ptp(places, axis=0).prod() / len(places)) / 2
        box = grown(np.percentile(places, [0.2, 99.8], axis=0), half_cell + 0.5)
        cores = bounds(self.on_page(np.any(self.cores, axis=0)))
        return np.asarray(np.clip(box, *grown(cores, FROM_CORES * np.ptp(cores, axis=0).max())))

    @cached_property
    def cores(self) -> list[Mask]:
        return self.scene.cores_in(self.cells)


def widened(box: Floats, share: float) -> Floats:
    size = np.ptp(box, axis=0)
    return grown(box, share * np.sqrt(size * size.mean()))


def close_up(picture: Picture, figure: Figure, locator: Locator) -> list[Figure]:
    """What the figure proves to be when it is seen straight and large: itself, several, or none."""
    box = widened(figure.box, CLOSE_UP_MARGIN)
    factor = working_factor(np.ptp(box, axis=0), SIDE)
    to_input = figure.plane @ placing(box[0], 1 / factor)
    scene = locator.survey(
        cut(picture, to_input, np.maximum(np.ptp(box, axis=0) * factor, 2)), to_input, figure.is_photo
    )
    earlier = sample(
        figure.cells.astype(np.uint8),
        np.linalg.inv(figure.scene.to_input) @ scene.to_input,
        scene.regions["figure"].shape[::-1],
        cv2.INTER_NEAREST,
    )
    own = [cells for cells in scene.figures if earlier[cells].mean() > 0.5]
    looks = ([(figure.scene, figure.cells), (scene, cells)] for cells in own)
    return [Figure(*both[1], plane_of(both, size_of(picture))) for both in looks]


def is_square_on(figure: Figure) -> bool:
    return not figure.is_photo and np.allclose(figure.plane[:2, :2], np.eye(2))


def view_of_part(picture: Picture, figure: Figure, box: Floats, factor: float) -> View:
    """A box on the figure's plane, so far as it is in the picture."""
    whole = np.array([[0, 0], size_of(picture)])
    if is_square_on(figure):
        return view_of(picture, np.clip(transform(figure.plane, box), whole[0], whole[1]), factor)
    return view_through(picture, figure.plane, box, factor, figure.is_photo)


def fills(picture: Picture, figure: Figure) -> bool:
    return is_square_on(figure) and np.ptp(figure.box, axis=0).prod() > FILLING * size_of(picture).prod()


def with_legend(scene: Scene, figure: Figure) -> Floats:
    """The figure's box, grown sideways over ink that soon ends. The locator can miss a legend that stands apart."""
    box, cells = figure.box.copy(), scene.regions["page"].shape[::-1]
    strokes = thin_ink(scene.grey, 5)
    paper = eroded(scene.regions["page"], 5) > 0.5
    ink = figure.on_page((cv2.resize(strokes, cells, interpolation=cv2.INTER_AREA) > 6) & paper, scene)
    width, ink = np.ptp(box[:, 0]), ink[(ink[:, 1] > box[0, 1]) & (ink[:, 1] < box[1, 1]), 0]
    for side, way in enumerate((-1, 1)):
        steps = np.concatenate([[0], np.sort(np.maximum(way * (ink - box[side, 0]) / width, 0)), [np.inf]])
        reach = steps[np.argmax(np.diff(steps) > WIDEST_GAP)]
        box[side, 0] += way * width * max(reach - MARGIN / 2, 0) * (reach < ASIDE)
    return box


def view_of_figure(picture: Picture, scene: Scene, figure: Figure) -> View:
    """`scene` is of the whole picture."""
    cores = figure.cores
    if figure.is_guess or (len(cores) == 1 and fills(picture, figure)):
        return whole_view(picture)
    side = WORKING_SIDE * FIGURE_SIDE * len(cores) ** PANEL_POWER
    factor = min(working_factor(np.ptp(figure.box, axis=0), side), MOST_ENLARGED)
    view = view_of_part(picture, figure, widened(with_legend(scene, figure), MARGIN), factor)
    panels = [bounds(view.working_pixels(figure.scene.input_pixels(core))) for core in cores]
    prose = view.working_pixels(figure.scene.input_pixels(figure.scene.regions["prose"] > 0.5))
    return replace(evenly_lit(view, figure.scene) if figure.is_photo else view, panels=panels, prose=prose)


def locate(picture: Picture, scene: Scene, locator: Locator) -> list[Figure]:
    """In reading order."""
    whole = size_of(picture)
    rough = [Figure(scene, cells, plane_of([(scene, cells)], whole)) for cells in scene.figures[:MOST_FIGURES]]
    if len(rough) == 1 and fills(picture, rough[0]):
        return rough
    figures = [one for figure in rough for one in close_up(picture, figure, locator)]
    if not figures and not scene.is_photo and np.mean(scene.regions["prose"] > 0.5) < WORDY:
        return [Figure(scene, np.ones(scene.light.shape[:2], bool), np.eye(3), is_guess=True)]
    boxes = [bounds(figures[0].on_page(figure.cells, figure.scene)) for figure in figures]
    # Two parts of one figure may each have grown into the whole.
    distinct = [i for i, box in enumerate(boxes) if not any(inside(box.mean(0), other) for other in boxes[:i])]
    return [figures[distinct[i]] for i in reading_order([boxes[i] for i in distinct])]
