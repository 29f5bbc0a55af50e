"""Loads the shipped networks and a text reader, and runs the chart network on a picture."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor

from .locating.survey import Locator, load_locator
from .maps import LAYERS, STRIDE, TRAITS, Floats, Ints, Maps, Picture, Role
from .networks.blocks import SIZE_MULTIPLE
from .networks.chartnet import ChartNet
from .networks.numbernet import NumberNet
from .networks.running import WEIGHTS, Runner, pick_device
from .text.numbers import NumberReader
from .text.readers import PaddleReader, Reader, TesseractReader

# Traits are computed where one of these layers passes its probability. Decoders look no further.
INKED = {"marker": 0.025, "line": 0.04, "bar": 0.5, "text": 0.3, "sample": 0.1}
# Traits that are lengths, and so hold for one size of picture only.
SIZED = ("log_height", "to_tick")


@dataclass(frozen=True)
class Glance:
    """One run of the network on a picture of this height and width: its layers, and the features that give traits."""

    size: Ints
    layers: dict[str, Floats]
    features: list[Tensor]

    def layer_like(self, name: str, other: "Glance") -> Floats:
        """A layer on the cells of a glance at another size of the same picture."""
        if self is other:
            return self.layers[name]
        stretch = (self.size / other.size)[::-1]
        matrix = np.column_stack([np.diag(stretch), stretch / 2 - 0.5])
        flags, size = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP, other.layers[name].shape[::-1]
        layer = cv2.warpAffine(self.layers[name], matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(layer.clip(0, 1), np.float32)


@dataclass(frozen=True)
class Models:
    locator: Locator
    chartnet: Runner[ChartNet]
    numbers: NumberReader
    reader: Reader

    def glance(self, picture: Picture) -> Glance:
        height, width = picture.shape[:2]
        padded = cv2.copyMakeBorder(
            picture, 0, -height % SIZE_MULTIPLE, 0, -width % SIZE_MULTIPLE, cv2.BORDER_REPLICATE
        )
        logits, features = self.chartnet.see(ChartNet.__call__, np.asarray(padded, np.uint8))
        layers = logits[0, :, : height // STRIDE, : width // STRIDE].float().sigmoid().contiguous().cpu().numpy()
        return Glance(np.array([height, width]), dict(zip(LAYERS, layers, strict=True)), features)

    def describe(self, glance: Glance, places: Floats) -> dict[str, Floats]:
        """The traits at places given in cells, row first."""
        cells = np.pad(np.minimum(places, glance.size // STRIDE - 1).astype(int), ((0, 0), (1, 0)))

        def traits(network: ChartNet, cells: Tensor) -> dict[str, Tensor]:
            return network.describe(
                [level.to(cells.device, self.chartnet.precision) for level in glance.features], cells
            )

        return {name: one.cpu().numpy() for name, one in self.chartnet.run(traits, torch.from_numpy(cells)).items()}

    def cap_height(self, glance: Glance) -> float:
        """Of the tick labels, in pixels, or 0 where there are none."""
        traits = self.describe(glance, np.argwhere(glance.layers["text"] > 0.4) + 0.5)
        heights = traits["log_height"][traits["role"].argmax(1) <= Role.Y_TICK]
        return 10 * float(np.exp(np.median(heights))) if len(heights) else 0.0

    def maps_from(self, first: Glance, *others: Glance) -> Maps:
        """The mean of glances at one picture, at the size of the first."""
        glances = (first, *others)
        layers = {name: np.mean([one.layer_like(name, first) for one in glances], axis=0) for name in LAYERS}
        inked = np.any([layers[name] > least for name, least in INKED.items()], axis=0)
        described = [self.describe(one, (np.argwhere(inked) + 0.5) * one.size / first.size) for one in glances]
        means = {name: np.mean([one[name] for one in described[: 1 if name in SIZED else None]], 0) for name in TRAITS}
        tables = {name: np.pad(values, ((1, 0), (0, 0))) for name, values in means.items()}
        return Maps(**layers, traits=tables, rows=np.cumsum(inked).reshape(inked.shape) * inked)


def load_models(device: str = "auto", ocr: str = "ppocr", lang: str = "eng", weights: Path = WEIGHTS) -> Models:
    """`lang` is for Tesseract, and `weights` is a folder."""
    chosen = pick_device(device)
    return Models(
        load_locator(device, weights),
        Runner(ChartNet(), weights / "chartnet.pt", chosen),
        NumberReader(Runner(NumberNet(), weights / "numbernet.pt", chosen)),
        TesseractReader(lang) if ocr == "tesseract" else PaddleReader(torch.get_num_threads()),
    )
