"""How far the locator's answer is from a batch's targets."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...networks.blocks import with_contrast
from ...networks.locator import CELL, REGIONS
from ..camera import lighting, photographed
from ..pool import Batch

REGION_WEIGHTS = {"figure": 3.0, "plot": 1.5, "core": 2.0, "prose": 1.0, "page": 0.4, "cut": 4.0, "camera": 0.4}
LIGHT_WEIGHT = 3.0


def losses(network: nn.Module, batch: Batch, half: bool) -> dict[str, Tensor]:
    pictures, regions = (batch[name].permute(0, 3, 1, 2) / 255 for name in ("picture", "regions"))
    true = dict(zip(REGIONS, torch.split(regions, 1, 1), strict=True))
    white = torch.zeros_like(regions[:, :3])
    if len(photos := true["camera"][:, 0, 0, 0].nonzero()[:, 0]):
        light = lighting(white[photos])
        fine = functional.interpolate(light, scale_factor=CELL, mode="bilinear")
        pictures[photos] = photographed(pictures[photos].contiguous(), fine, 1.8)
        white[photos] = light.clamp(max=1).log()
    inputs = with_contrast(pictures)
    with torch.autocast(pictures.device.type, torch.bfloat16, enabled=half):
        logits, light = network(inputs)

    # Small figures count nearly as much as large ones.
    small = true["figure"] / (true["figure"].mean((2, 3), keepdim=True) + 0.05).sqrt()
    crossed = functional.binary_cross_entropy_with_logits(logits, regions, 0.8 + small / 4, reduction="none")
    parts = {name: one * REGION_WEIGHTS[name] for name, one in zip(REGIONS, crossed.mean((0, 2, 3)), strict=True)}
    return parts | {"light": LIGHT_WEIGHT * ((light - white).abs() * (small + 0.3 * true["page"])).mean()}
