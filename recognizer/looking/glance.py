"""Runs the chart network on a picture, and turns its answers into maps."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
import torch
from torch import Tensor

from ..maps import LAYERS, STRIDE, TRAITS, Floats, Ints, Maps, Picture, Role, cap_height_of, centres, true_cells
from ..networks.blocks import SIZE_MULTIPLE
from ..networks.chartnet import ChartNet
from ..networks.running import Runner

# Traits are computed where one of these layers passes its probability. Decoders look no further.
INKED = {"marker": 0.025, "line": 0.04, "bar": 0.5, "text": 0.3, "sample": 0.1}
# Traits that are lengths, and so hold for one size of picture only.
SIZED = ("log_height", "to_tick")
# The features of this many fit the processor's cache.
CELLS_AT_ONCE = 4096


@dataclass(frozen=True)
class Glance:
    """One run of the network on a picture of this height and width: its layers, and the features that give traits."""

    runner: Runner[ChartNet]
    size: Ints
    layers: dict[str, Floats]
    features: list[Tensor]

    def describe(self, places: Floats) -> dict[str, Floats]:
        """The traits at places given in cells, row first."""
        cells = np.pad(np.minimum(places, self.size // STRIDE - 1).astype(int), ((0, 0), (1, 0)))

        def traits(network: ChartNet, cells: Tensor) -> dict[str, Floats]:
            features = [level.to(cells.device, self.runner.precision) for level in self.features]
            parts = [network.describe(features, some) for some in torch.split(cells, CELLS_AT_ONCE)]
            return {name: torch.cat([part[name] for part in parts]).cpu().numpy() for name in TRAITS}

        return self.runner.run(traits, torch.from_numpy(cells))

    @cached_property
    def tick_text(self) -> tuple[Floats, dict[str, Floats]]:
        """The positions and traits of the cells of tick labels."""
        at = centres(self.layers["text"] > 0.4)
        traits = self.describe(at[:, ::-1] / STRIDE)
        ticks = traits["role"].argmax(1) <= Role.Y_TICK
        return at[ticks], {name: values[ticks] for name, values in traits.items()}

    def cap_height(self) -> float:
        """Of the tick labels, in pixels, or 0 where there are none."""
        logs = self.tick_text[1]["log_height"]
        return cap_height_of(logs) if len(logs) else 0.0

    def layer_like(self, name: str, other: "Glance") -> Floats:
        """A layer on the cells of a glance at another size of the same picture."""
        stretch = (self.size / other.size)[::-1]
        matrix = np.column_stack([np.diag(stretch), stretch / 2 - 0.5])
        flags, size = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP, other.layers[name].shape[::-1]
        layer = cv2.warpAffine(self.layers[name], matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(layer.clip(0, 1), np.float32)

    @cached_property
    def maps(self) -> Maps:
        return self.averaged_with([])

    def averaged_with(self, others: list["Glance"]) -> Maps:
        """The mean of this and glances at other sizes of the same picture."""
        layers = {name: mean([self.layers[name], *(one.layer_like(name, self) for one in others)]) for name in LAYERS}
        inked = np.logical_or.reduce([layers[name] > least for name, least in INKED.items()])
        places = true_cells(inked) + 0.5
        described = [one.describe(places * one.size / self.size) for one in (self, *others)]
        means = {name: mean([one[name] for one in described[: 1 if name in SIZED else None]]) for name in TRAITS}
        tables = {name: np.pad(values, ((1, 0), (0, 0))) for name, values in means.items()}
        rows = np.zeros(inked.shape, np.int32)
        rows[inked] = np.arange(1, len(places) + 1)
        return Maps(**layers, traits=tables, rows=rows)


def mean(arrays: list[Floats]) -> Floats:
    return arrays[0] if len(arrays) == 1 else sum(arrays[1:], arrays[0]) / len(arrays)


def layers_and_features(network: ChartNet, pictures: Tensor) -> list[tuple[Floats, list[Tensor]]]:
    logits, features = network(pictures)
    answers = logits.contiguous().float().sigmoid_().cpu().numpy()
    return [(layers, [level[i : i + 1] for level in features]) for i, layers in enumerate(answers)]


class Perceiver:
    def __init__(self, runner: Runner[ChartNet]) -> None:
        self.runner = runner
        self.see = runner.viewer(layers_and_features)

    def glance(self, picture: Picture) -> Glance:
        height, width = picture.shape[:2]
        padded = cv2.copyMakeBorder(
            picture, 0, -height % SIZE_MULTIPLE, 0, -width % SIZE_MULTIPLE, cv2.BORDER_REPLICATE
        )
        layers, features = self.see(np.asarray(padded, np.uint8))
        layers = np.ascontiguousarray(layers[:, : height // STRIDE, : width // STRIDE])
        return Glance(self.runner, np.array([height, width]), dict(zip(LAYERS, layers, strict=True)), features)
