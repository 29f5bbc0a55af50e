"""What each network is taught."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from torch import Tensor, nn

from ..networks.chartnet import ChartNet
from ..networks.locator import LocatorNet
from ..networks.numbernet import NumberNet
from .chartnet import losses as chart_losses
from .chartnet import samples as chart_samples
from .locator import losses as locator_losses
from .locator import shots
from .numbernet import losses as number_losses
from .numbernet import samples as number_samples
from .pool import Batch, Source


@dataclass(frozen=True)
class Course:
    """`losses` takes the network, a batch, and whether to run in bfloat16."""

    network: Callable[[], nn.Module]
    samples: Source
    losses: Callable[[Any, Batch, bool], dict[str, Tensor]]
    gpu_batch: int
    cpu_batch: int
    cores: float  # its share of those that draw


COURSES = {
    "chartnet": Course(ChartNet, chart_samples.samples, chart_losses.losses, 48, 3, 0.6),
    "locator": Course(LocatorNet, shots.samples, locator_losses.losses, 32, 4, 0.28),
    "numbernet": Course(NumberNet, number_samples.samples, number_losses.losses, 384, 32, 0.12),
}
