"""The locator: sees a whole page or photo, small, and says where the figures are and how they are lit."""

from torch import Tensor, nn

from .blocks import UNet

WIDTHS = (16, 40, 64, 112, 160)
BLOCKS = (1, 1, 2, 3)
# Pixels: the side of the picture that it sees, and of the cells that it answers for.
SIDE = 512
CELL = 4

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


class LocatorNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = UNet(WIDTHS, BLOCKS, finest=1)
        self.layers = nn.Conv2d(WIDTHS[1], len(REGIONS) + 3, 1)

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """The regions' logits, and the logarithm of the colour that white paper has."""
        answer: Tensor = self.layers(self.body(pictures)[0]).float()
        return answer[:, : len(REGIONS)], answer[:, len(REGIONS) :]
