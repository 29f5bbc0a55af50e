"""Runs the locator on a picture. It is all that the aiming process loads."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
from torch import Tensor

from ..filters import grey_of, plain_share
from ..geometry import parts
from ..maps import Floats, Mask, Picture, true_cells
from ..memory import tune_memory
from ..networks.blocks import SIZE_MULTIPLE
from ..networks.locator import CELL, REGIONS, SIDE, LocatorNet
from ..networks.running import WEIGHTS, Runner, pick_device
from ..view import shrink, size_of, transform

# A long picture is seen at most this many times longer than a square one.
LONGEST = 1.3
DARKEST_LIGHT = 0.06
# In cells, and as a share of its figure's largest. A smaller core is a speck, or a plot too small to read.
FEWEST_CORE_CELLS, LEAST_CORE = 20, 0.08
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
        grey = grey_of(self.picture)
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
        return transform(self.to_input, true_cells(cells)[:, ::-1] + 0.5)

    def cores_in(self, cells: Mask) -> list[Mask]:
        """One for each plot, the largest first."""
        cores = parts(cells & (self.regions["core"] > 0.5), FEWEST_CORE_CELLS)
        return [
            one for one in cores if one.sum() > LEAST_CORE * cores[0].sum() and self.regions["core"][one].max() > 0.7
        ]

    @cached_property
    def figures(self) -> list[Mask]:
        """The largest first."""
        return [cells for cells in parts(self.regions["figure"] > 0.5, FEWEST_CORE_CELLS) if self.cores_in(cells)]


def regions_and_light(network: LocatorNet, pictures: Tensor) -> list[tuple[Floats, Floats]]:
    logits, light = network(pictures)
    answers = (one.contiguous().cpu().numpy() for one in (logits.sigmoid(), light.permute(0, 2, 3, 1).exp()))
    return list(zip(*answers, strict=True))


class Locator:
    def __init__(self, runner: Runner[LocatorNet]) -> None:
        self.see = runner.viewer(regions_and_light)

    def survey(self, picture: Picture, to_input: Floats | None = None, is_photo: bool | None = None) -> Scene:
        """The options are given where the picture was cut from another."""
        whole = size_of(picture)
        factor = min(SIDE / math.sqrt(whole.prod()), LONGEST * SIDE / whole.max())
        size = np.maximum(np.round(whole * factor / SIZE_MULTIPLE), 2).astype(int) * SIZE_MULTIPLE
        small = cv2.resize(
            shrink(picture, factor), size.tolist(), interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
        )
        layers, light = self.see(np.asarray(small, np.uint8))
        to_picture = np.diag([*(whole / size * CELL), 1])
        regions = dict(zip(REGIONS, layers, strict=True))
        if is_photo is None:
            is_photo = bool(regions["camera"].mean() > 0.1 + 1.3 * plain_share(np.asarray(small, np.uint8)))
        return Scene(
            np.asarray(small, np.uint8),
            regions,
            light,
            to_picture if to_input is None else to_input @ to_picture,
            is_photo,
        )


def load_locator(device: str = "auto", weights: Path = WEIGHTS) -> Locator:
    tune_memory()
    return Locator(Runner(LocatorNet(), weights / "locator.pt", pick_device(device)))
