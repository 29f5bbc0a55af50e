"""The number reader: reads a tick label, with its minus, decimal mark and exponent, and without the tick beside it."""

import string

import numpy as np
import torch
from torch import Tensor, nn

from ..maps import Floats, Picture
from .blocks import Convolution, Residual

# Pixels: a crop's height and greatest width, the height of its capitals, and the row of their middle.
HEIGHT, WIDEST, CAP, MIDDLE = 32, 160, 13.0, 18.0
END_ROOM = 1.0  # cap heights
UNKNOWN = "\ufffd"
# It learns letters so as to tell words from numbers. The first class is no character.
ALPHABET = ("", *string.digits, *".,-+%$€£/:'()×π° ⁰¹²³⁴⁵⁶⁷⁸⁹⁻", *string.ascii_letters, UNKNOWN)


def standardised(crop: Picture, width: int) -> Floats:
    """A grey crop with its ground at 0 and its ink of one strength. The second channel is 1 where it is not padding."""
    ink = crop.astype(np.float32) - np.float32(np.median(crop[::2, ::2]))
    channels = np.zeros((2, HEIGHT, width), np.float32)
    channels[0, :, : crop.shape[1]], channels[1, :, : crop.shape[1]] = ink / (ink.std() + 2), 1
    return channels


class NumberNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.glyphs = nn.Sequential(
            Convolution(2, 32, (4, 4), (2, 2)),
            Convolution(32, 48, stride=(2, 1)),
            Residual(48),
            Convolution(48, 80, stride=(2, 1)),
            Residual(80),
        )
        self.row = nn.Sequential(Convolution(80 * HEIGHT // 8, 128, (1, 1)), *(Residual(128, (1, 5)) for _ in range(3)))
        self.layers = nn.Conv2d(128, len(ALPHABET), 1)

    def forward(self, crops: Tensor) -> Tensor:
        """For each crop and each two pixels along it, the logarithm of each class' probability."""
        glyphs = self.glyphs(crops.contiguous(memory_format=torch.channels_last))
        columns = glyphs.flatten(1, 2)[:, :, None].contiguous(memory_format=torch.channels_last)
        logits: Tensor = self.layers(self.row(columns))
        return logits[:, :, 0].mT.float().log_softmax(-1)
