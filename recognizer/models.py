"""Loads the shipped network and a text reader, and runs the network on a picture."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch

from .errors import SetupError
from .maps import LAYERS, STRIDE, Maps, Picture
from .network import SIZE_MULTIPLE, ChartNet, network_input
from .text.readers import PaddleReader, Reader, TesseractReader

WEIGHTS = Path(__file__).parent.parent / "models" / "chartnet.pt"
# Traits are computed where one of these layers passes its probability. Decoders look no further.
INKED = {"marker": 0.1, "line": 0.08, "bar": 0.5, "text": 0.3, "sample": 0.1}


@dataclass(frozen=True)
class Models:
    network: ChartNet
    device: torch.device
    reader: Reader

    @torch.inference_mode()
    def perceive(self, picture: Picture) -> Maps:
        height, width = picture.shape[:2]
        padded = cv2.copyMakeBorder(
            picture, 0, -height % SIZE_MULTIPLE, 0, -width % SIZE_MULTIPLE, cv2.BORDER_REPLICATE
        )
        batch = torch.from_numpy(network_input(np.asarray(padded, np.uint8)))[None].to(self.device)
        logits, features = self.network(batch.permute(0, 3, 1, 2))
        probabilities = logits[0, :, : height // STRIDE, : width // STRIDE].float().sigmoid().contiguous().cpu().numpy()
        layers = dict(zip(LAYERS, probabilities, strict=True))
        inked = np.any([layers[name] > least for name, least in INKED.items()], axis=0)
        traits = self.network.describe(features, torch.from_numpy(np.argwhere(inked[None])).to(self.device))
        tables = {name: np.pad(values.cpu().numpy(), ((1, 0), (0, 0))) for name, values in traits.items()}
        return Maps(**layers, traits=tables, rows=np.cumsum(inked).reshape(inked.shape) * inked)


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
