"""Runs the locator on a picture. It is all that the aiming process loads."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from ..maps import Floats, Mask, Picture
from ..networks.blocks import SIZE_MULTIPLE
from ..networks.locator import CELL, REGIONS, SIDE, LocatorNet
from ..networks.running import WEIGHTS, Runner, pick_device
from ..view import shrink, transform

# A long picture is seen at most this many times longer than a square one.
LONGEST = 1.3
DARKEST_LIGHT = 0.06
# The sizes at which straight edges are looked for, in a photo and in a scan. At the smaller, a line of text is one edge.
EDGE_SCALES = {True: (0.8, 0.3), False: (0.5,)}


@dataclass(frozen=True)
class Scene:
    """The locator's answer for each cell, as `networks.locator` describes it. Positions count cells."""

    picture: Picture  # as the locator saw it
    regions: dict[str, Floats]
    light: Floats
    to_input: Floats
    is_photo: bool

    @cached_property
    def grey(self) -> Picture:
        """As if the light were even and bright."""
        grey = cv2.cvtColor(self.picture, cv2.COLOR_RGB2GRAY)
        light = cv2.resize(self.light[..., 1].clip(DARKEST_LIGHT, 1), grey.shape[::-1])
        return np.asarray(cv2.divide(grey, light, dtype=cv2.CV_8U) if self.is_photo else grey, np.uint8)

    @cached_property
    def edges(self) -> Floats:
        """The two ends of each straight edge, in pixels of `picture`."""
        found = (
            cv2.createLineSegmentDetector(scale=scale).detect(self.grey)[0] for scale in EDGE_SCALES[self.is_photo]
        )
        return np.vstack([np.empty((0, 2, 2)), *(one.reshape(-1, 2, 2) for one in found if one is not None)]) + 0.5

    def input_pixels(self, cells: Mask) -> Floats:
        return transform(self.to_input, np.argwhere(cells)[:, ::-1] + 0.5)


@dataclass(frozen=True)
class Locator:
    runner: Runner[LocatorNet]

    def survey(self, picture: Picture, to_input: Floats | None = None, is_photo: bool | None = None) -> Scene:
        """The options are given where the picture was cut from another."""
        whole = np.array(picture.shape[1::-1])
        factor = min(SIDE / math.sqrt(whole.prod()), LONGEST * SIDE / whole.max())
        size = np.maximum(np.round(whole * factor / SIZE_MULTIPLE), 2).astype(int) * SIZE_MULTIPLE
        small = cv2.resize(
            shrink(picture, factor), size.tolist(), interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
        )
        logits, light = self.runner.see(LocatorNet.__call__, np.asarray(small, np.uint8))
        to_picture = np.diag([*(whole / size * CELL), 1])
        regions = dict(zip(REGIONS, logits[0].sigmoid().contiguous().cpu().numpy(), strict=True))
        if is_photo is None:  # a camera never gives much of a picture one exact colour
            plain = np.bincount((small[::4, ::4] @ np.array([3, 19, 101])).ravel()).max() / small[::4, ::4, 0].size
            is_photo = bool(regions["camera"].mean() > 0.1 + 1.3 * plain)
        return Scene(
            np.asarray(small, np.uint8),
            regions,
            light[0].permute(1, 2, 0).exp().contiguous().cpu().numpy(),
            to_picture if to_input is None else to_input @ to_picture,
            is_photo,
        )


def load_locator(device: str = "auto", weights: Path = WEIGHTS) -> Locator:
    return Locator(Runner(LocatorNet(), weights / "locator.pt", pick_device(device)))
