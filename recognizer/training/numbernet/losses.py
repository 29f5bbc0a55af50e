"""How far the number reader is from a batch's texts."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..camera import blurred, chance, uniform
from ..pool import Batch


def losses(network: nn.Module, batch: Batch, half: bool) -> dict[str, Tensor]:
    ink, present = torch.split(batch["crop"].float(), 1, 1)
    photo = chance(ink, 0.45)
    grain = functional.interpolate(torch.randn_like(ink[..., ::2, ::2]), scale_factor=2.0, mode="bilinear")
    ink = blurred(ink, 0.2 + photo * uniform(ink, 0, 1.7)) + grain * photo * uniform(ink, 0, 0.65) ** 2
    ink = ink * present
    strength = (ink.square().sum((2, 3), keepdim=True) / present.sum((2, 3), keepdim=True)).sqrt()
    with torch.autocast(ink.device.type, torch.bfloat16, enabled=half):
        steps = network(torch.cat([ink / (strength + 0.05) * uniform(ink, 0.8, 1.3), present], 1))
    lengths = (batch["text"] > 0).sum(1)
    misses = functional.ctc_loss(
        steps.transpose(0, 1),
        batch["text"],
        torch.full_like(lengths, steps.shape[1]),
        lengths,
        reduction="none",
        zero_infinity=True,
    )
    return {"text": misses.mean()}
