"""Turns labels level, cuts them out and has them read."""

import re
from dataclasses import replace

import cv2
import numpy as np

from ..maps import Picture, Role
from ..view import View, sample
from .labels import TICK_ROLES, Label
from .readers import CROP_HEIGHT, Reader

# Cap heights: the crop's height, which takes in descenders and exponents, and the room at each end.
CROP_SPAN = 1.9
END_ROOM = 0.8
CAP = CROP_HEIGHT / CROP_SPAN  # crop pixels
# Crop pixels of plain ground added at each end. Readers drop a glyph that touches the edge.
BORDER = 12
# A page of prose is no chart, so reading stops at this many labels of one role.
MOST_PER_ROLE = 80
UNSURE = 0.85
SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
# What a power looks like to a reader that misses the raising.
POWER = re.compile(r"(.*?(?:10|1[oO]|^2|^e))\s*\S{1,4}")


def cut_out(view: View, label: Label) -> Picture:
    """The label level, dark on white."""
    step = label.height * CROP_SPAN / CROP_HEIGHT
    size = (round((label.length + 2 * END_ROOM * label.height) / step), CROP_HEIGHT)
    turn = np.column_stack([label.direction, label.down]) * step
    to_view = np.vstack([np.column_stack([turn, label.centre - turn @ size / 2]), [0, 0, 1]])
    colors = sample(view.detail, view.to_detail @ to_view, size)
    ground = np.median(colors[::3, ::3].reshape(-1, 3), axis=0)
    ink = np.abs(colors - ground).astype(np.float32) @ np.float32([0.3, 0.5, 0.2])
    room = round(END_ROOM * CAP)
    strongest = np.percentile(ink[CROP_HEIGHT // 4 : -CROP_HEIGHT // 4, room - 2 : 2 - room], 97)
    return erase_intruders(np.asarray(255 - np.minimum(ink * (255 / max(strongest, 20)), 255), np.uint8))


def erase_intruders(crop: Picture) -> Picture:
    """Without the tick marks, axis lines and neighbours' glyphs that reach into the crop, and trimmed at the ends.

    A tick mark beside a number would otherwise be read as a minus, and an axis line as a 1.
    """
    _, numbers, stats, _ = cv2.connectedComponentsWithStats((crop < 150).astype(np.uint8))
    left, top, width, height = stats[:, :4].T
    right, bottom, room = left + width, top + height, END_ROOM * CAP
    depth = np.minimum(right - room, crop.shape[1] - room - left)  # how far it reaches into the label's own span
    at_end = (left == 0) | (right == crop.shape[1])
    at_side = (top == 0) | (bottom == CROP_HEIGHT)
    off_band = (bottom < CROP_HEIGHT * 0.36) | (top > CROP_HEIGHT * 0.64)
    rule = (height == CROP_HEIGHT) & (width < CAP * 0.4)
    intruder = (depth < np.where(at_end | at_side, 0.3, -0.3) * CAP) | (at_side & off_band) | rule
    own = ~intruder[numbers] & (numbers > 0)
    if not own.any():
        return crop
    halo = np.ones((5, 5), np.uint8)
    near_own, near_other = (cv2.dilate(mask.astype(np.uint8), halo) > 0 for mask in (own, ~own & (numbers > 0)))
    columns = np.flatnonzero(near_own.any(0))
    start, end = min(columns[0], round(room)), max(columns[-1] + 1, crop.shape[1] - round(room))
    return np.where(near_other & ~near_own, np.uint8(255), crop)[:, start:end]


def bordered(crop: Picture) -> Picture:
    return np.pad(crop, ((0, 0), (BORDER, BORDER)), constant_values=255)


def cut_exponent(crop: Picture) -> Picture | None:
    """The raised glyphs at the crop's end, enlarged, if it has any."""
    _, _, stats, _ = cv2.connectedComponentsWithStats((crop < 128).astype(np.uint8))
    left, top, width, height = stats[1:][stats[1:, 4] > 6, :4].T
    tall = np.flatnonzero(height > CAP * 0.6)
    if not len(tall):
        return None
    baseline, cap = (top + height)[tall].max(), height[tall].max()
    seated = tall[(top + height)[tall] > baseline - 0.2 * cap]
    start = (left + width)[seated].max()
    raised = (left >= start - 3) & (top + height < baseline - 0.22 * cap)
    if not (raised & (height > 0.4 * cap)).any():
        return None
    digits = raised & (height > 0.4 * cap)
    upper, lower = top[digits].min(), (top + height)[digits].max()
    part = crop[upper:lower, max(start, left[raised].min() - 1) : (left + width)[digits].max() + 1]
    part = np.pad(part, round(len(part) * (CROP_SPAN - 1) / 2), constant_values=255)
    size = (round(part.shape[1] * CROP_HEIGHT / len(part)), CROP_HEIGHT)
    return np.asarray(cv2.resize(part, size, interpolation=cv2.INTER_CUBIC), np.uint8)


def read_labels(view: View, labels: list[Label], reader: Reader) -> list[Label]:
    """The labels that say something. Footers and other text with no role on the chart are not read."""
    roles = [role for role in Role if role != Role.OTHER]
    labels = [one for role in roles for one in [label for label in labels if label.role == role][:MOST_PER_ROLE]]
    crops = [cut_out(view, label) for label in labels]
    readings = reader.read([bordered(crop) for crop in crops])

    # Upright text may read upwards or downwards, and the network can be wrong about which.
    unsure = [i for i, label in enumerate(labels) if abs(label.direction[1]) > 0.9 and readings[i].confidence < UNSURE]
    for i, turned in zip(unsure, reader.read([bordered(crops[i][::-1, ::-1]) for i in unsure]), strict=True):
        if turned.confidence > max(UNSURE, readings[i].confidence + 0.1):
            readings[i] = turned
    labels = [replace(one, text=text, confidence=sure) for one, (text, sure) in zip(labels, readings, strict=True)]

    powers = [
        (label, power[1], exponent)
        for label, crop in zip(labels, crops, strict=True)
        if label.role in (*TICK_ROLES, Role.NOTE)
        and (power := POWER.fullmatch(label.text))
        and (exponent := cut_exponent(crop)) is not None
    ]
    for (label, base, _), reading in zip(powers, reader.read([crop for *_, crop in powers]), strict=True):
        exponent_text = re.sub("[−–—_~]", "-", reading.text.replace(" ", "")).translate(str.maketrans("OolI|", "00111"))
        if re.fullmatch(r"-?\d+", exponent_text):
            label.text = base.lower().replace("1o", "10") + exponent_text.translate(SUPERSCRIPTS)
    return [label for label in labels if label.text]
