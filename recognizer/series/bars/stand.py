"""Decides which way bars point, and finds the base that they stand on."""

from dataclasses import dataclass

import cv2
import numpy as np

from ...filters import closed, morphed
from ...maps import STRIDE, Floats, Ints, Maps, Mask, Picture

BAR_PROBABILITY = 0.4
# A patch whose colour is not the ground's needs less, if it has this many pixels.
FILLED_PROBABILITY = 0.17
SMALLEST_PATCH = 40
# Pixels: within which edges are in line, and across which a seam or a printed value does not end a bar.
ALIGNED = 3.0
BRIDGE = 11
# Levels, of 255, by which two fills differ at least.
COLOR_STEP = 14


@dataclass(frozen=True)
class Stand:
    """The picture and the bar map, turned so that bars stand side by side. `along` is the axis that they stand on."""

    along: int
    base: int
    picture: Ints
    cover: Floats
    ground: Floats

    def profile(self, left: float, right: float) -> Floats:
        """Each row's colour between two columns."""
        trim = (right - left) * 0.15
        start = round(left + trim)
        return np.asarray(np.median(self.picture[:, start : max(start + 1, round(right - trim))], axis=1))

    def rows(self, way: int) -> Ints:
        """The rows' numbers, outwards from the base."""
        return np.arange(self.base, len(self.picture)) if way > 0 else np.arange(self.base - 1, -1, -1)


def difference(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.abs(first - second).max(-1))


def find_base(mask: Mask, zero: float) -> tuple[float, int]:
    """The row at which most columns end, after the share of the mask's runs that end there."""
    solid = closed(mask, (BRIDGE, 1)).astype(np.int8)
    steps = np.diff(solid, axis=0, prepend=0, append=0)
    feet, heads = ((steps == sign).sum(1) for sign in (-1, 1))
    ends = np.roll(feet, 1) + np.roll(heads, -1)
    near = np.convolve(ends, np.ones(7), "same")
    # Where all bars are of one length, as in shares of a whole, both ends are in line.
    rows = np.flatnonzero(near > 0.9 * near.max())
    row = rows[np.abs(rows - zero).argmin()]
    around = np.arange(max(0, row - 6), min(len(ends), row + 7))
    return near.max() / max(1, feet.sum()), round(float(np.average(around, weights=ends[around] ** 2 + 1e-9)))


def flat_regions(picture: Ints) -> Ints:
    """A number from 1 for each patch of one colour, and 0 for the edges between them."""
    spread = morphed(cv2.MORPH_GRADIENT, picture.astype(np.uint8), 2)
    flat = np.maximum.reduce(cv2.split(spread)) < COLOR_STEP * 0.6
    return np.asarray(cv2.connectedComponents(flat.astype(np.uint8), connectivity=4)[1], int)


def snap_to_fills(cover: Floats, picture: Ints, ground: Floats) -> Floats:
    """The map wavers inside a wide bar, but a patch of one colour is a bar as a whole or not at all."""
    numbers = flat_regions(picture)
    sizes = np.maximum(np.bincount(numbers.ravel()), 1)
    means = np.bincount(numbers.ravel(), cover.ravel()) / sizes
    colors = np.column_stack([np.bincount(numbers.ravel(), picture[..., k].ravel()) for k in range(3)]) / sizes[:, None]
    filled = means > np.where(difference(colors, ground) > COLOR_STEP, FILLED_PROBABILITY, BAR_PROBABILITY)
    patch = (sizes > SMALLEST_PATCH) & (np.arange(len(sizes)) > 0)
    return np.where(patch[numbers], filled[numbers], cover).astype(np.float32)


def find_stand(image: Picture, maps: Maps, allowed: Mask, zeros: list[float], words: list[bool]) -> Stand | None:
    """For each axis, `zeros` is the place of its zero, and `words` whether it has categories."""
    if np.sum(maps.bar[allowed] > BAR_PROBABILITY) < SMALLEST_PATCH:
        return None
    cover, area = (
        np.asarray(cv2.resize(layer, None, fx=STRIDE, fy=STRIDE), np.float32)
        for layer in (maps.bar, allowed.astype(np.float32))
    )
    picture = image[: cover.shape[0], : cover.shape[1]].astype(np.int16)
    blank = (area[::4, ::4] > 0) & (cover[::4, ::4] < FILLED_PROBABILITY / 2)
    ground = np.median(picture[::4, ::4][blank], axis=0) if blank.any() else np.full(3, 255.0)
    cover = snap_to_fills(cover, picture, ground) * area
    mask = cover > BAR_PROBABILITY
    if not mask.any():
        return None
    (upright, floor), (sideways, wall) = find_base(mask, zeros[1]), find_base(mask.T, zeros[0])
    if sideways + 0.5 * words[1] > upright + 0.5 * words[0]:
        return Stand(1, wall, picture.transpose(1, 0, 2), cover.T, ground)
    return Stand(0, floor, picture, cover, ground)
