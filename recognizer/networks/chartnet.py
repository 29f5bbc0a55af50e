"""The chart network: a U-Net that gives the dense layers, and a small head that describes single cells."""

import torch
from torch import Tensor, nn

from ..maps import LAYERS, TRAITS
from .blocks import UNet

WIDTHS = (32, 64, 96, 128, 160)
BLOCKS = (1, 2, 2, 3)
# The head reads this many of the finest levels.
TRAIT_LEVELS = 4


class ChartNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = UNet(WIDTHS, BLOCKS, finest=0)
        self.layers = nn.Conv2d(WIDTHS[0], len(LAYERS), 1)
        self.head = nn.Sequential(
            nn.Linear(sum(WIDTHS[:TRAIT_LEVELS]), 192), nn.ReLU(inplace=True), nn.Linear(192, sum(TRAITS.values()))
        )
        assert self.layers.bias is not None
        nn.init.constant_(self.layers.bias, -4.0)  # nearly every cell is empty

    def forward(self, pictures: Tensor) -> tuple[Tensor, list[Tensor]]:
        """The layers' logits, and the features that `describe` reads."""
        levels = self.body(pictures)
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
