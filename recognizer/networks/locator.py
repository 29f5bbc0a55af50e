"""The locator: sees a whole page or photo, small, and says where the figures are, how they lie and how they are lit."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .blocks import UNet

WIDTHS = (16, 40, 64, 112, 160)
BLOCKS = (1, 1, 2, 3)
# Pixels: the side of the picture that it sees, and of the cells that it answers for.
SIDE = 512
CELL = 4
# The grain of a picture is averaged over five times so many cells. An edge this strong counts half.
GRAIN_STEPS = (2, 8)
FAINT_EDGE = 1.5

REGIONS = (
    "figure",  # a chart, or its panels, with titles, labels and legend
    "plot",
    "core",  # the middle of a plot, which stays apart from the next panel's
    "prose",
    "page",
    "cut",  # a figure, near an edge of the picture that cuts its plot or its numbers
    "camera",  # everywhere in a photo
)
# The share of a plot's shorter side by which its core is drawn in.
CORE_INSET = 0.15
OUTPUTS = {
    "regions": len(REGIONS),
    # The page's rows and columns run along the unit complex numbers a and b. This is a²b² and a² + b², which
    # stay the same when the page is turned a quarter, and so can be learnt where no one can tell which way is up.
    "weave": 4,
    "reading": 2,  # a itself, shorter where it is unsure
    "error": 1,  # the logarithm of the weave's likely error
    "light": 3,  # the logarithm of the colour of white paper
}


def grain(grey: Tensor) -> Tensor:
    """For each cell and each reach, which way the edges around it run: twice and four times their angle, as vectors.

    A network would take long to learn angles that can simply be worked out.
    """
    half = functional.pad(functional.avg_pool2d(grey, 2), (1, 1, 1, 1), "replicate")
    across, down = half[..., 2:] - half[..., :-2], half[..., 2:, :] - half[..., :-2, :]
    x = 3 * (across[..., 2:, :] + across[..., :-2, :]) + 10 * across[..., 1:-1, :]
    y = 3 * (down[..., 2:] + down[..., :-2]) + 10 * down[..., 1:-1]
    square = x * x + y * y + 1e-6
    cos, sin, strength = (x * x - y * y) / square, 2 * x * y / square, square / (square + FAINT_EDGE**2)
    cells = functional.avg_pool2d(torch.cat([cos, sin, cos * cos - sin * sin, 2 * cos * sin], 1) * strength, CELL // 2)
    reaches = [cells]
    for step in GRAIN_STEPS:
        mean = torch.unflatten(functional.avg_pool2d(functional.avg_pool2d(cells, step), 5, 1, 2), 1, (2, 2))
        way = mean / (mean.square().sum(2, keepdim=True) + 1e-5).sqrt()
        reaches.append(functional.interpolate(way.flatten(1, 2), size=cells.shape[2:], mode="bilinear"))
    return torch.cat(reaches, 1).contiguous(memory_format=torch.channels_last)


class LocatorNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = UNet(WIDTHS, BLOCKS, finest=1)
        self.hint = nn.Conv2d(4 + 4 * len(GRAIN_STEPS), WIDTHS[1], 1)
        self.layers = nn.Conv2d(WIDTHS[1], sum(OUTPUTS.values()), 1)

    def forward(self, pictures: Tensor) -> dict[str, Tensor]:
        hint = self.hint(grain(pictures[:, 1:2].float()).to(pictures.dtype))
        features = self.body(pictures, hint)[0]
        with torch.autocast(pictures.device.type, enabled=False):  # angles need more digits than bfloat16 has
            weight, bias = (values.float() for values in self.layers.parameters())
            answer = functional.conv2d(features.float(), weight, bias)
        return dict(zip(OUTPUTS, torch.split(answer, list(OUTPUTS.values()), 1), strict=True))
