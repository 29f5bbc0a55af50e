"""Cuts labels out of the picture, level and dark on white."""

import cv2
import numpy as np

from ..filters import dilated, row_percentiles, usual_color
from ..maps import Floats, Picture
from ..view import View, sample
from .labels import Label
from .readers import CROP_HEIGHT

# Cap heights: the crop's height, which takes in descenders, and the room at each end.
CROP_SPAN = 1.9
END_ROOM = 0.8
CAP = CROP_HEIGHT / CROP_SPAN  # crop pixels
# Crop pixels of plain ground added at each end. Readers drop a glyph that touches the edge.
BORDER = 12
INK = 150  # grey level


def level_view(view: View, label: Label, above: float = 0.0, after: float = 0.0) -> tuple[Picture, Floats]:
    """The label and its margins, widened by these cap heights, and the matrix from the crop to the view."""
    step = label.height / CAP
    width, top = round((label.length + 2 * END_ROOM * label.height) / step), round(above * CAP)
    turn = np.column_stack([label.direction, label.down]) * step
    to_view = np.vstack([np.column_stack([turn, label.centre - turn @ (width / 2, top + CROP_HEIGHT / 2)]), [0, 0, 1]])
    colors = sample(view.detail, view.to_detail @ to_view, (width + round(after * CAP), top + CROP_HEIGHT))
    ground = usual_color(colors[top::3, :width:3])
    ink = np.abs(colors - ground) @ np.array([0.3, 0.5, 0.2], np.float32)
    room = round(END_ROOM * CAP) - 2
    strongest = row_percentiles(
        ink[top + CROP_HEIGHT // 4 : -CROP_HEIGHT // 4, room : width - room].reshape(1, -1), 97
    )[0]
    return np.asarray(255 - np.minimum(ink * (255 / max(strongest, 20)), 255), np.uint8), to_view


def cut_out(view: View, label: Label) -> Picture:
    return erase_intruders(level_view(view, label)[0])


def erase_intruders(crop: Picture) -> Picture:
    """Without the tick marks, axis lines and neighbours' glyphs that reach into the crop, and trimmed at the ends.

    A tick mark beside a number would otherwise be read as a minus, and an axis line as a 1.
    """
    _, numbers, stats, _ = cv2.connectedComponentsWithStats((crop < INK).astype(np.uint8))
    left, top, width, height = stats[:, :4].T
    right, bottom, room = left + width, top + height, END_ROOM * CAP
    depth = np.minimum(right - room, crop.shape[1] - room - left)  # how far it reaches into the label's own span
    at_end = (left == 0) | (right == crop.shape[1])
    at_side = (top == 0) | (bottom == CROP_HEIGHT)
    off_band = (bottom < CROP_HEIGHT * 0.36) | (top > CROP_HEIGHT * 0.7)
    rule = (height == CROP_HEIGHT) & (width < CAP * 0.4)
    intruder = (depth < np.where(at_end | at_side, 0.3, -0.3) * CAP) | (at_side & off_band) | rule
    own = ~intruder[numbers] & (numbers > 0)
    if not own.any():
        return crop
    near_own, near_other = dilated(own, 5), dilated(~own & (numbers > 0), 5)
    columns = np.flatnonzero(near_own.any(0))
    start, end = min(columns[0], round(room)), max(columns[-1] + 1, crop.shape[1] - round(room))
    return np.where(near_other & ~near_own, np.uint8(255), crop)[:, start:end]


def bordered(crop: Picture) -> Picture:
    return np.pad(crop, ((0, 0), (BORDER, BORDER)), constant_values=255)
