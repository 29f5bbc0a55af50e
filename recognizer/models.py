"""Loads the shipped networks and a text reader."""

from dataclasses import dataclass
from pathlib import Path

import torch

from .locating.survey import Locator, load_locator
from .looking.glance import Perceiver
from .networks.chartnet import ChartNet
from .networks.numbernet import NumberNet
from .networks.running import WEIGHTS, Runner, pick_device
from .text.numbers import NumberReader
from .text.readers import PaddleReader, Reader, TesseractReader


@dataclass(frozen=True)
class Models:
    device: torch.device
    locator: Locator
    chartnet: Perceiver
    numbers: NumberReader
    reader: Reader


def load_models(device: str = "auto", ocr: str = "ppocr", lang: str = "eng", weights: Path = WEIGHTS) -> Models:
    """`lang` is for Tesseract, and `weights` is a folder."""
    chosen = pick_device(device)
    return Models(
        chosen,
        load_locator(device, weights),
        Perceiver(Runner(ChartNet(), weights / "chartnet.pt", chosen)),
        NumberReader(Runner(NumberNet(), weights / "numbernet.pt", chosen)),
        TesseractReader(lang) if ocr == "tesseract" else PaddleReader(torch.get_num_threads(), chosen.type == "cuda"),
    )
