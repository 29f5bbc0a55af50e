"""Finds by their shape what readers miss in a number: a raised exponent, its minus, and a leading point."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..geometry import bounds
from ..maps import Floats, Ints, Picture
from ..view import View, transform
from .crops import CAP, END_ROOM, INK, level_view
from .labels import Label
from .readers import CROP_HEIGHT

# Cap heights above and after a label within which its exponent lies, even where the network took it for another label.
HEADROOM = 0.7
REACH = 1.6


@dataclass(frozen=True)
class Exponent:
    """`crop` shows the base with the exponent's digits enlarged and brought down beside it. `box` is in the view."""

    crop: Picture
    negative: bool
    box: Floats


def glyph_boxes(crop: Picture, ink: int = INK) -> Ints:
    """Rows of left, top, right and bottom, from left to right."""
    stats = cv2.connectedComponentsWithStats((crop < ink).astype(np.uint8))[2][1:].astype(int)
    stats = stats[stats[:, 4] > 5]
    return np.asarray(np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]])[np.argsort(stats[:, 0])])


def starts_with_point(crop: Picture) -> bool:
    left, top, right, bottom = glyph_boxes(crop).T
    tall = np.flatnonzero(bottom - top > 0.65 * CAP)
    if not len(tall):
        return False
    small = np.maximum(right - left, bottom - top) < 0.36 * CAP
    seated = np.abs(bottom - bottom[tall[0]]) < 0.15 * CAP
    return bool(np.any(small & seated & (right <= left[tall[0]] + 1) & (right > left[tall[0]] - 0.5 * CAP)))


def in_cap_band(part: Picture) -> Picture:
    size = (max(1, round(part.shape[1] * CAP / len(part))), round(CAP))
    room = CROP_HEIGHT - size[1]
    stretched = cv2.normalize(cv2.resize(part, size, interpolation=cv2.INTER_CUBIC), part, 0, 255, cv2.NORM_MINMAX)
    return np.asarray(np.pad(stretched, ((room // 2, room - room // 2), (3, 3)), constant_values=255), np.uint8)


def find_exponent(view: View, label: Label) -> Exponent | None:
    crop, to_view = level_view(view, label, HEADROOM, REACH)
    dark = crop < INK + 30
    crop[dark.mean(1) > 0.8], crop[:, dark.mean(0) > 0.85] = 255, 255  # an axis line may touch the exponent
    boxes = glyph_boxes(crop, INK + 25)
    left, top, right, bottom = boxes.T
    middle, end = len(crop) - CROP_HEIGHT / 2, crop.shape[1] - (REACH + END_ROOM) * CAP
    own = (bottom - top > 0.65 * CAP) & (bottom - top < 1.45 * CAP) & (top < middle) & (bottom > middle) & (left < end)
    if not own.any():
        return None
    baseline = bottom[own].max()
    seated = np.flatnonzero(own & (bottom > baseline - 0.18 * CAP))
    cap = baseline - top[seated].min()
    edge, digits, negative = right[seated].max(), [], False
    for i in np.flatnonzero((left > edge - 0.2 * cap) & (bottom < baseline - 0.22 * cap) & (top > 0)):
        width, height = right[i] - left[i], bottom[i] - top[i]
        if left[i] > edge + (0.35 if digits else 0.6) * cap:
            break
        if 0.38 * cap < height < 0.9 * cap and bottom[i] > baseline - 1.25 * cap:
            digits.append(i)
        elif not digits and height < 0.3 * cap and width > 1.2 * height and bottom[i] < baseline - 0.55 * cap:
            negative = True
        else:
            continue
        edge = right[i]
    if not digits:
        return None
    base, raised = (bounds(boxes[some].reshape(-1, 2).astype(float)) for some in (seated[-2:], digits))
    parts = [crop[y0:y1, x0:x1].copy() for (x0, y0), (x1, y1) in (base.astype(int), raised.astype(int))]
    return Exponent(np.hstack([in_cap_band(part) for part in parts]), negative, bounds(transform(to_view, raised)))
