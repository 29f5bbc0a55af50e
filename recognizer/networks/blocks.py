"""The parts that the networks are built of."""

from itertools import pairwise
from typing import Any, cast

import torch
from torch import Tensor, nn
from torch.nn import functional

# Every network halves a picture's size five times at most.
SIZE_MULTIPLE = 32
# The local contrast, of 1, that counts as clear ink. Pale markers and hairlines have little more.
FAINT_CONTRAST = 1 / 16
# Pixels across the square with whose mean a pixel is compared.
SURROUND = 7
Pair = tuple[int, int]


def with_contrast(colors: Tensor) -> Tensor:
    """From colours between 0 and 1, six channels: those, and their local contrast compressed so that faint ink shows."""
    box = colors.new_full((3, 1, SURROUND, SURROUND), 1 / SURROUND**2)
    contrast = colors - functional.conv2d(functional.pad(colors, (SURROUND // 2,) * 4, "replicate"), box, groups=3)
    contrast /= contrast.abs().add_(FAINT_CONTRAST)
    return torch.cat([(colors * 2).sub_(1), contrast], 1).contiguous(memory_format=torch.channels_last)


class Convolution(nn.Sequential):
    """A convolution with batch norm. In eval mode the norm is folded into the weights, which saves a pass."""

    def __init__(self, inputs: int, outputs: int, size: Pair = (3, 3), stride: Pair = (1, 1), relu: bool = True):
        padding = ((size[0] - 1) // 2, (size[1] - 1) // 2)
        super().__init__(nn.Conv2d(inputs, outputs, size, stride, padding, bias=False), nn.BatchNorm2d(outputs))
        self.relu = relu

    def folded(self) -> tuple[Tensor, Tensor]:
        convolution, norm = cast(tuple[Any, Any], tuple(self))
        gain = norm.weight * (norm.running_var + norm.eps).rsqrt()
        return convolution.weight * gain[:, None, None, None], norm.bias - norm.running_mean * gain

    def forward(self, x: Tensor) -> Tensor:
        if self.training or len(self) == 1:
            x = super().forward(x)  # type: ignore[no-untyped-call]
        else:
            convolution = cast(Any, self[0])
            x = functional.conv2d(x, *self.folded(), convolution.stride, convolution.padding)
        return x.relu_() if self.relu else x


def fold_norms(network: nn.Module) -> None:
    """For good: the network can then no longer be trained."""
    for block in [module for module in network.modules() if isinstance(module, Convolution)]:
        block[0].weight, block[0].bias = (nn.Parameter(values.detach()) for values in block.folded())
        del block[1]


class Residual(nn.Module):
    def __init__(self, width: int, size: Pair = (3, 3)) -> None:
        super().__init__()
        self.first = Convolution(width, width, size)
        self.second = Convolution(width, width, size, relu=False)

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu_(self.second(self.first(x)).add_(x))


class UNet(nn.Module):
    """`widths` are the channels at 1/2, 1/4, ... of the picture's size, and `blocks` the residual blocks from 1/4 on.

    It gives the features of each level, from `finest` on.
    """

    def __init__(self, widths: tuple[int, ...], blocks: tuple[int, ...], finest: int) -> None:
        super().__init__()
        stem = nn.Sequential(Convolution(6, widths[0], (4, 4), (2, 2)), Convolution(widths[0], widths[0]))
        deeper = (
            nn.Sequential(Convolution(finer, width, stride=(2, 2)), *(Residual(width) for _ in range(count)))
            for (finer, width), count in zip(pairwise(widths), blocks, strict=True)
        )
        self.finest = finest
        self.down = nn.ModuleList([stem, *deeper])
        self.narrow = nn.ModuleList(nn.Conv2d(coarser, width, 1) for width, coarser in pairwise(widths[finest:]))
        self.up = nn.ModuleList(Convolution(width, width) for width in widths[finest:-1])

    def forward(self, x: Tensor) -> list[Tensor]:
        levels = []
        for stage in self.down:
            x = stage(x)
            levels.append(x)
        levels = levels[self.finest :]
        for i in reversed(range(len(self.up))):
            coarse = self.narrow[i](levels[i + 1])
            with torch.autocast(x.device.type, enabled=False):  # it would repeat each value at twice the precision
                coarse = functional.interpolate(coarse, scale_factor=2.0)
            levels[i] = self.up[i](coarse.add_(levels[i]))
        return levels
