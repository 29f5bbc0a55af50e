"""How far the locator's answer is from a batch's targets."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...networks.blocks import with_contrast
from ...networks.locator import CELL, REGIONS
from ..camera import lighting, photographed
from ..pool import Batch

REGION_WEIGHTS = {"figure": 2.0, "plot": 2.0, "core": 2.0, "prose": 1.0, "page": 0.4, "cut": 4.0, "camera": 0.2}


def losses(network: nn.Module, batch: Batch, half: bool) -> dict[str, Tensor]:
    pictures, regions = (batch[name].permute(0, 3, 1, 2) / 255 for name in ("picture", "regions"))
    weave, reading = torch.split(batch["weave"].permute(0, 3, 1, 2).float(), [4, 2], 1)
    true = dict(zip(REGIONS, torch.split(regions, 1, 1), strict=True))
    white = torch.zeros_like(regions[:, :3])
    if len(photos := true["camera"][:, 0, 0, 0].nonzero()[:, 0]):
        light = lighting(white[photos])
        fine = functional.interpolate(light, scale_factor=CELL, mode="bilinear")
        pictures[photos] = photographed(pictures[photos].contiguous(), fine, 1.8)
        white[photos] = light.clamp(max=1).log()
    inputs = with_contrast(pictures)
    with torch.autocast(pictures.device.type, torch.bfloat16, enabled=half):
        answer = network(inputs)

    def mean(misses: Tensor, weights: Tensor) -> Tensor:
        """Small figures count nearly as much as large ones."""
        return ((misses * weights).mean((1, 2, 3)) / (weights.mean((1, 2, 3)) + 0.1)).mean()

    small = true["figure"] / (true["figure"].mean((2, 3), keepdim=True) + 0.05).sqrt()
    crossed = functional.binary_cross_entropy_with_logits(answer["regions"], regions, 0.7 + small / 2, reduction="none")
    printed = true["figure"] + 0.4 * true["prose"] + 0.05 * true["page"]
    error = ((answer["weave"] - weave).square().sum(1, keepdim=True) + 1e-5).sqrt()
    return {name: one * REGION_WEIGHTS[name] for name, one in zip(REGIONS, crossed.mean((0, 2, 3)), strict=True)} | {
        "weave": 5 * mean(error, printed),
        "reading": 2 * mean((answer["reading"] - reading).square(), printed),
        "error": 0.05 * mean((answer["error"] - error.detach().log()).abs(), printed + 0.05),
        "light": 3 * mean((answer["light"] - white).abs(), true["figure"] + 0.3 * true["page"]),
    }
