"""Runs the locator on a picture. It is all that the aiming process loads."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray

from .maps import Floats, Mask, Picture
from .networks.blocks import SIZE_MULTIPLE
from .networks.locator import CELL, REGIONS, SIDE, LocatorNet
from .networks.running import WEIGHTS, Runner, pick_device
from .view import shrink, transform

Complex = NDArray[np.complex64]
# A long picture is seen at most this many times longer than a square one.
LONGEST = 1.3


@dataclass(frozen=True)
class Scene:
    """The locator's answer for each cell, as `networks.locator` describes it. Positions count cells."""

    regions: dict[str, Floats]
    weave: Complex
    reading: Complex
    error: Floats
    light: Floats
    to_input: Floats

    @property
    def is_photo(self) -> bool:
        return bool(self.regions["camera"].mean() > 0.5)

    def input_pixels(self, cells: Mask) -> Floats:
        return transform(self.to_input, np.argwhere(cells)[:, ::-1] + 0.5)


@dataclass(frozen=True)
class Locator:
    runner: Runner[LocatorNet]

    def survey(self, picture: Picture, to_input: Floats | None = None) -> Scene:
        """`to_input` is given where the picture was cut from another."""
        whole = np.array(picture.shape[1::-1])
        factor = min(SIDE / math.sqrt(whole.prod()), LONGEST * SIDE / whole.max())
        size = np.maximum(np.round(whole * factor / SIZE_MULTIPLE), 2).astype(int) * SIZE_MULTIPLE
        small = cv2.resize(
            shrink(picture, factor), size.tolist(), interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
        )
        answer = self.runner.see(LocatorNet.__call__, np.asarray(small, np.uint8))
        regions = dict(zip(REGIONS, torch.sigmoid(answer["regions"][0]).contiguous().cpu().numpy(), strict=True))
        cells = {name: values[0].permute(1, 2, 0).contiguous().cpu().numpy() for name, values in answer.items()}
        to_picture = np.diag([*(whole / size * CELL), 1])
        return Scene(
            regions,
            cells["weave"].view(np.complex64),
            cells["reading"].view(np.complex64)[..., 0],
            np.exp(cells["error"][..., 0]),
            np.exp(cells["light"]),
            to_picture if to_input is None else to_input @ to_picture,
        )


def load_locator(device: str = "auto", weights: Path = WEIGHTS) -> Locator:
    return Locator(Runner(LocatorNet(), weights / "locator.pt", pick_device(device)))
