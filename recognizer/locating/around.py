"""Reads a figure's caption, and the text around it, which is often the question."""

import re
from dataclasses import dataclass

import numpy as np

from ..geometry import bounds, gap_between, reading_order
from ..locator import Scene
from ..maps import Floats, Picture, Role
from ..models import Models
from ..text.crops import bordered, cut_out
from ..text.labels import CAPTION, Label, find_labels
from ..view import enlargement, resize_to, transform
from .figures import Figure, evenly_lit, parts, view_of_part

# The locator's cells in the smallest piece of prose that counts.
FEWEST_CELLS = 12
# Sizes of the figure: how near a paragraph must be, and how far from the figure text is read.
NEAR, REACH = 0.45, np.array([2.5, 0.8])
# Pixels across the prose, as the chart network sees it.
PROSE_WIDTH = 900
# Cap heights of text that are read for one figure at most, the nearest first: about 500 letters.
MOST_TEXT = 330
# The reader is as sure of prose that is squeezed to this share of its width, and quicker.
SQUEEZE = 0.7
LEGIBLE = 0.8


@dataclass(frozen=True)
class Around:
    caption: str | None = None
    text: str | None = None


def nearby_prose(scene: Scene, figure: Figure) -> Floats | None:
    """A box on the figure's plane."""
    box, size = figure.box, np.ptp(figure.box, axis=0)
    blocks = [bounds(figure.on_page(cells, scene)) for cells in parts(scene.regions["prose"] > 0.5, FEWEST_CELLS)]
    near = [block for block in blocks if gap_between(block, box) < NEAR * size.mean()]
    if not near:
        return None
    margins = np.array([[-1], [1]]) * size.mean()
    return np.asarray(np.clip(bounds(np.vstack(near)) + 0.04 * margins, *(box + margins * REACH)))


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


def read_around(picture: Picture, scene: Scene, figure: Figure, models: Models) -> Around:
    if (box := nearby_prose(scene, figure)) is None:
        return Around()
    size = np.ptp(box, axis=0)
    factor = min(PROSE_WIDTH / max(size[0], size[1] / 1.5), 2.5 / enlargement(figure.plane, box.mean(0)))
    view = view_of_part(picture, figure, box, factor)
    view = evenly_lit(view, scene) if figure.is_photo else view
    own = bounds(view.working_pixels(transform(figure.plane, figure.box)))
    in_prose = view.working_pixels(scene.input_pixels(scene.regions["prose"] > 0.5))
    lines = [
        label
        for label in find_labels(models.maps_from(models.glance(view.image)))
        if label.direction[0] > 0.9
        and (label.role == Role.PROSE or np.abs(in_prose - label.centre).max(1).min() < label.height / 2)
    ]
    # A caption is most often below.
    lines.sort(key=lambda line: gap_between(line.box, own) * (1 if line.centre[1] > own[0, 1] else 1.5))
    lines = lines[: np.searchsorted(np.cumsum([line.length / line.height for line in lines]), MOST_TEXT)]
    crops = [cut_out(view, line) for line in lines]
    squeezed = [bordered(resize_to(crop, np.array([crop.shape[1] * SQUEEZE, len(crop)]))) for crop in crops]
    for line, reading in zip(lines, models.reader.read(squeezed), strict=True):
        line.text, line.confidence = reading
    paragraphs = paragraphs_of([line for line in lines if line.confidence > LEGIBLE])

    def distance(paragraph: list[Label]) -> float:
        return min(gap_between(line.box, own) * (1 if line.centre[1] > own[0, 1] else 3) for line in paragraph)

    caption = min((one for one in paragraphs if CAPTION.match(one[0].text)), key=distance, default=[])
    others = [joined(one) for one in paragraphs if not CAPTION.match(one[0].text)]
    return Around(joined(caption) or None, "\n".join(others) or None)
