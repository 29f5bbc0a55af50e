"""Reads a figure's caption, and the text around it, which is often the question."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from ..filters import dilated
from ..geometry import bounds, gap_between, grown, inside, parts, reading_order, regions
from ..locating.figures import Figure, view_of_part
from ..locating.light import evenly_lit
from ..locating.survey import Scene
from ..maps import Floats, Maps, Picture, Role, centres
from ..models import Models
from ..view import View, enlargement, resize_to, transform
from .crops import bordered, cut_out
from .labels import CAPTION, PROSE_LINE, Label, find_labels, join_pieces
from .readers import LEGIBLE

# The locator's cells in the smallest piece of prose that counts.
FEWEST_CELLS = 12
SHORTEST_LINE = 60  # working pixels
# Sizes of the figure: how near a paragraph must be, how far from the figure text is read, and the room around it.
NEAR, REACH, MARGIN = 0.45, np.array([2.5, 0.8]), np.array([0.1, 0.04])
# Pixels across the prose, as the chart network sees it.
PROSE_WIDTH = 900
# Cap heights of text that are read for one figure at most, the nearest first: about 500 letters.
MOST_TEXT = 330
# The reader is as sure of prose that is squeezed to this share of its width, and quicker.
SQUEEZE = 0.7


class Around(NamedTuple):
    caption: str | None = None
    text: str | None = None


def find_prose(scene: Scene, figure: Figure, view: View, maps: Maps) -> Floats:
    """Places on the figure's plane. Single lines are too thin for the locator, but show in the figure's own view."""
    text = centres(maps.text > 0.5)
    prose = np.zeros(maps.text.shape, bool)
    roles = (Role.PROSE, Role.OTHER, Role.X_TITLE, Role.TITLE)
    prose[maps.text > 0.5] = np.isin(maps.trait("role", text).argmax(1), roles)
    under = np.percentile(centres(maps.plot > 0.5)[:, 1], 99) if (maps.plot > 0.5).any() else 0
    lines = [
        view.input_pixels(cells[::7])
        for cells in regions(dilated(prose, (1, 9)))
        if np.ptp(cells[:, 0]) > SHORTEST_LINE and (cells[0, 1] > under or np.ptp(cells[:, 0]) > 0.6 * view.size[0])
    ]
    blocks = [scene.input_pixels(cells) for cells in parts(scene.regions["prose"] > 0.5, FEWEST_CELLS)]
    size = np.ptp(figure.box, axis=0).mean()
    on_page = (transform(np.linalg.inv(figure.plane), places) for places in blocks + lines)
    near = [places for places in on_page if gap_between(bounds(places), figure.box) < NEAR * size]
    return np.vstack([np.empty((0, 2)), *near])


def as_lines(maps: Maps, labels: list[Label]) -> list[Label]:
    joined = join_pieces(maps, [replace(label, role=Role.PROSE) for label in labels])
    return [line for line in joined if line.direction[0] > 0.9]


def paragraphs_of(lines: list[Label]) -> list[list[Label]]:
    """A line goes on from the one above it, unless a gap parts them or it starts a caption."""
    paragraphs: list[list[Label]] = []
    for line in (lines[i] for i in reading_order([line.box for line in lines])):
        above = (one for one in paragraphs if gap_between(one[-1].box, line.box) < 1.5 * line.height)
        if (paragraph := next(above, None)) and not CAPTION.match(line.text):
            paragraph.append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def joined(lines: list[Label]) -> str:
    return re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(line.text for line in lines)).replace("\n", " ")


def read_lines(view: View, lines: list[Label], models: Models) -> list[Label]:
    """As many of the first as there is time for, if they are legible."""
    lines = lines[: np.searchsorted(np.cumsum([line.length / line.height for line in lines]), MOST_TEXT)]
    crops = [cut_out(view, line) for line in lines]
    squeezed = [bordered(resize_to(crop, np.array([crop.shape[1] * SQUEEZE, len(crop)]))) for crop in crops]
    for line, reading in zip(lines, models.reader.read(squeezed), strict=True):
        line.text, line.confidence = reading
    return [line for line in lines if line.confidence > LEGIBLE]


def look_at_prose(
    picture: Picture, scene: Scene, figure: Figure, prose: Floats, models: Models
) -> tuple[View, list[Label]]:
    """A view of its own, and the lines in it. `prose` is from `find_prose`."""
    side = np.ptp(figure.box, axis=0).mean()
    box = np.clip(grown(bounds(prose), side * MARGIN), *grown(figure.box, side * REACH))
    box[:, 0] = bounds(np.vstack([box, figure.box]))[:, 0]
    size = np.maximum(np.ptp(box, axis=0), 1)
    factor = min(PROSE_WIDTH / max(size[0], size[1] / 1.5), 2.5 / enlargement(figure.plane, box.mean(0)))
    view = view_of_part(picture, figure, box, factor)
    view = evenly_lit(view, scene) if figure.is_photo else view
    maps = models.chartnet.glance(view.image).maps
    in_prose = KDTree(view.working_pixels(transform(figure.plane, prose)))
    lines = as_lines(maps, find_labels(maps))
    return view, [one for one in lines if in_prose.query(np.linspace(one.box[0], one.box[1], 5))[0].min() < one.height]


def read_paragraphs(view: View, lines: list[Label], own: Floats, models: Models) -> Around:
    """`own` is the figure's box."""

    def distance(line: Label) -> float:
        """A caption is most often below."""
        return gap_between(line.box, own) * (1 if line.centre[1] > own[0, 1] else 2)

    paragraphs = paragraphs_of(read_lines(view, sorted(lines, key=distance), models))
    caption = min(
        (one for one in paragraphs if CAPTION.match(one[0].text)), key=lambda one: distance(one[0]), default=[]
    )
    outside = [one for one in paragraphs if len(one) > 2 or not inside(one[0].centre, own, -one[0].height)]
    others = [joined(one) for one in outside if not CAPTION.match(one[0].text)]
    return Around(joined(caption) or None, "\n".join(others) or None)


def read_on_page(picture: Picture, scene: Scene, figure: Figure, view: View, maps: Maps, models: Models) -> Around:
    """For a figure that was cut from a page. The view and its maps are the figure's own."""
    if not len(prose := find_prose(scene, figure, view, maps)):
        return Around()
    view, lines = look_at_prose(picture, scene, figure, prose, models)
    return read_paragraphs(view, lines, bounds(view.working_pixels(transform(figure.plane, figure.box))), models)


def read_in_view(view: View, maps: Maps, labels: list[Label], plots: list[Floats], models: Models) -> Around:
    """For a view of the whole picture, which holds all that there is. A caption may have been taken for an axis' title."""
    long = [one for one in labels if one.role in (Role.OTHER, Role.X_TITLE) and one.length > PROSE_LINE * one.height]
    lines = as_lines(maps, long + [one for one in labels if one.role == Role.PROSE])
    titles = [grown(one.box, 2 * one.height) for one in long if one.role == Role.X_TITLE]
    return read_paragraphs(view, lines, bounds(np.vstack(plots + titles)), models) if lines else Around()
