"""The one network: a U-Net that gives the dense layers, and a small head that describes single cells."""

from itertools import pairwise
from typing import Any, cast

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .maps import LAYERS, TRAITS, Floats, Picture

# Channels at 1/2, 1/4, ... 1/32 of the picture's size, and the residual blocks at each.
WIDTHS = (32, 64, 96, 128, 128)
BLOCKS = (0, 1, 1, 1, 2)
SIZE_MULTIPLE = 2 ** len(WIDTHS)
# The head reads this many of the finest levels.
TRAIT_LEVELS = 3
# Grey levels of local contrast that count as clear ink. Pale markers and hairlines have little more.
FAINT_CONTRAST = 16.0


def network_input(picture: Picture) -> Floats:
    """Six channels, last: the colours, and their local contrast compressed so that faint ink shows."""
    colors = picture.astype(np.float32)
    contrast = colors - cv2.blur(colors, (7, 7))
    return np.asarray(cv2.merge([colors / 128 - 1, contrast / (np.abs(contrast) + FAINT_CONTRAST)]))


class Convolution(nn.Sequential):
    """A convolution with batch norm. In eval mode the norm is folded into the weights, which saves a pass."""

    def __init__(self, inputs: int, outputs: int, size: int = 3, stride: int = 1, relu: bool = True) -> None:
        super().__init__(nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False), nn.BatchNorm2d(outputs))
        self.relu = relu

    def forward(self, x: Tensor) -> Tensor:
        convolution, norm = cast(tuple[Any, Any], tuple(self))
        if self.training:
            x = norm(convolution(x))
        else:
            gain = norm.weight * (norm.running_var + norm.eps).rsqrt()
            weight, bias = convolution.weight * gain[:, None, None, None], norm.bias - norm.running_mean * gain
            x = functional.conv2d(x, weight, bias, convolution.stride, convolution.padding)
        return x.relu_() if self.relu else x


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = Convolution(width, width)
        self.second = Convolution(width, width, relu=False)

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu_(self.second(self.first(x)) + x)


class ChartNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        stem = nn.Sequential(Convolution(6, WIDTHS[0], 4, 2), Convolution(WIDTHS[0], WIDTHS[0]))
        deeper = (
            nn.Sequential(Convolution(finer, width, 3, 2), *(Residual(width) for _ in range(blocks)))
            for (finer, width), blocks in zip(pairwise(WIDTHS), BLOCKS[1:], strict=True)
        )
        self.down = nn.ModuleList([stem, *deeper])
        self.narrow = nn.ModuleList(nn.Conv2d(coarser, width, 1) for width, coarser in pairwise(WIDTHS))
        self.up = nn.ModuleList(Convolution(width, width) for width in WIDTHS[:-1])
        self.layers = nn.Conv2d(WIDTHS[0], len(LAYERS), 1)
        self.head = nn.Sequential(
            nn.Linear(sum(WIDTHS[:TRAIT_LEVELS]), 192), nn.ReLU(inplace=True), nn.Linear(192, sum(TRAITS.values()))
        )
        assert self.layers.bias is not None
        nn.init.constant_(self.layers.bias, -4.0)  # nearly every cell is empty

    def forward(self, pictures: Tensor) -> tuple[Tensor, list[Tensor]]:
        """The layers' logits, and the features that `describe` reads."""
        levels = []
        x = pictures
        for stage in self.down:
            x = stage(x)
            levels.append(x)
        for i in reversed(range(len(self.up))):
            coarse = functional.interpolate(self.narrow[i](levels[i + 1]), scale_factor=2.0)
            levels[i] = self.up[i](levels[i] + coarse)
        return self.layers(levels[0]), levels[:TRAIT_LEVELS]

    def describe(self, features: list[Tensor], cells: Tensor) -> dict[str, Tensor]:
        """The traits of the cells, given as rows of (picture, row, column)."""
        picture, row, column = cells.unbind(-1)
        gathered = []
        for i, level in enumerate(features):
            _, channels, height, width = level.shape
            index = (picture * height + (row >> i)) * width + (column >> i)
            gathered.append(level.permute(0, 2, 3, 1).reshape(-1, channels).index_select(0, index))
        traits = self.head(torch.cat(gathered, -1)).float()
        return dict(zip(TRAITS, traits.split(list(TRAITS.values()), -1), strict=True))
