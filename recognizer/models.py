"""Loads the shipped network and a text reader, and runs the network on a picture."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor

from .errors import SetupError
from .maps import LAYERS, STRIDE, TRAITS, Floats, Ints, Maps, Picture
from .network import SIZE_MULTIPLE, ChartNet, network_input
from .text.readers import PaddleReader, Reader, TesseractReader

WEIGHTS = Path(__file__).parent.parent / "models" / "chartnet.pt"
# Traits are computed where one of these layers passes its probability. Decoders look no further.
INKED = {"marker": 0.1, "line": 0.04, "bar": 0.5, "text": 0.3, "sample": 0.1}
# Traits that are lengths, and so hold for one size of picture only.
SIZED = ("log_height", "to_tick")


@dataclass(frozen=True)
class Models:
    network: ChartNet
    device: torch.device
    reader: Reader

    def run(self, picture: Picture) -> tuple[Floats, list[Tensor]]:
        """The layers, last, and the features that traits are read from."""
        height, width = picture.shape[:2]
        padded = cv2.copyMakeBorder(
            picture, 0, -height % SIZE_MULTIPLE, 0, -width % SIZE_MULTIPLE, cv2.BORDER_REPLICATE
        )
        batch = torch.from_numpy(network_input(np.asarray(padded, np.uint8)))[None].to(self.device)
        logits, features = self.network(batch.permute(0, 3, 1, 2))
        layers = logits[0, :, : height // STRIDE, : width // STRIDE].float().sigmoid()
        return layers.permute(1, 2, 0).cpu().numpy(), features

    def describe(self, features: list[Tensor], cells: Ints) -> dict[str, Floats]:
        traits = self.network.describe(features, torch.from_numpy(np.pad(cells, ((0, 0), (1, 0)))).to(self.device))
        return {name: values.cpu().numpy() for name, values in traits.items()}

    @torch.inference_mode()
    def perceive(self, picture: Picture, *resized: Picture) -> Maps:
        """The network errs differently at other sizes of the same picture, so its answers there are averaged in."""
        runs = [self.run(one) for one in (picture, *resized)]
        size = np.array(runs[0][0].shape[:2])
        stretches = [np.divide(one.shape[:2], picture.shape[:2]) for one in (picture, *resized)]
        mean = np.mean([regrid(layers, stretch, size) for (layers, _), stretch in zip(runs, stretches, strict=True)], 0)
        layers = dict(zip(LAYERS, np.ascontiguousarray(mean.transpose(2, 0, 1)), strict=True))
        inked = np.any([layers[name] > least for name, least in INKED.items()], axis=0)
        described = [
            self.describe(
                features, np.minimum((np.argwhere(inked) + 0.5) * stretch, np.array(own.shape[:2]) - 1).astype(int)
            )
            for (own, features), stretch in zip(runs, stretches, strict=True)
        ]
        tables = {
            name: np.pad(np.mean([one[name] for one in described[: 1 if name in SIZED else None]], 0), ((1, 0), (0, 0)))
            for name in TRAITS
        }
        return Maps(**layers, traits=tables, rows=np.cumsum(inked).reshape(inked.shape) * inked)


def regrid(layers: Floats, stretch: Floats, size: Ints) -> Floats:
    """Layers of a picture that was stretched by these factors, down and across, on the cells of the original."""
    matrix = np.column_stack([np.diag(stretch[::-1]), stretch[::-1] / 2 - 0.5])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    halves = [
        cv2.warpAffine(
            np.ascontiguousarray(half), matrix, size[::-1].tolist(), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        for half in np.split(layers, 2, axis=2)  # OpenCV takes four channels at most
    ]
    return np.asarray(np.clip(np.dstack(halves), 0, 1), np.float32)


def pick_device(name: str) -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        name = next(device for device, here in present.items() if here)
    if not present[name]:
        raise SetupError(f"This machine has no {name.upper()} device that torch can use. Try --device cpu.")
    return torch.device(name)


def load_models(device: str = "auto", ocr: str = "ppocr", lang: str = "eng", weights: Path = WEIGHTS) -> Models:
    """`lang` is for Tesseract."""
    chosen = pick_device(device)
    reader = TesseractReader(lang) if ocr == "tesseract" else PaddleReader(torch.get_num_threads())
    network = ChartNet().eval()
    network.load_state_dict(torch.load(weights, map_location="cpu"))
    return Models(network.to(chosen, memory_format=torch.channels_last), chosen, reader)  # type: ignore[call-overload]
