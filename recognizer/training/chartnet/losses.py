"""How far the network's answer is from a batch's targets."""

from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from ...maps import LAYERS, STRIDE, Role
from ...networks.blocks import with_contrast
from ...networks.chartnet import ChartNet
from ..pool import Batch
from .photos import as_seen
from .targets import MISSING

# Each layer's weight, and the mass of its target in a usual crop. A crop's loss is divided by nearly its
# own mass, so that one dense scatter does not outweigh ten sparse ones.
LAYER_WEIGHTS = {
    "marker": (3.2, 110),
    "line": (3.2, 900),
    "bar": (1.6, 2400),
    "text": (2.0, 700),
    "x_tick": (0.5, 40),
    "y_tick": (0.5, 40),
    "sample": (0.55, 70),
    "plot": (1.0, 22000),
    "level": (0.5, 1000),
    "upright": (0.5, 1000),
}
MASS_POWER = 0.9
SEAM_WEIGHT = 5.0
TRAIT_WEIGHTS = {"embedding": 1.5, "color": 1.0, "dash": 0.15, "shape": 0.15}
TRAIT_WEIGHTS |= {"role": 0.4, "direction": 0.4, "log_height": 0.6, "to_tick": 0.4}


@cache
def layer_weights(device: torch.device) -> Tensor:
    return torch.tensor([LAYER_WEIGHTS[name] for name in LAYERS], device=device).T


def layer_losses(logits: Tensor, targets: Tensor) -> Tensor:
    """A soft focal loss for each layer. Both tensors have the layers last."""
    weight, usual = layer_weights(logits.device)
    focus = (logits.detach().sigmoid() - targets).abs_().add_(0.02)
    # Touching bars are parted by a seam one cell wide, which would count for nothing beside their areas.
    bars = targets[..., LAYERS.index("bar")]
    focus[..., LAYERS.index("bar")] *= 1 + SEAM_WEIGHT * (functional.max_pool2d(bars, 3, 1, 1) - bars)
    cells = functional.binary_cross_entropy_with_logits(logits, targets, focus, reduction="none")
    mass = targets.flatten(1, 2).sum(1)
    per_crop: Tensor = cells.flatten(1, 2).sum(1) / (usual * ((mass / usual + 1) / 2) ** MASS_POWER) * weight
    return per_crop.mean(0)


def average(losses: Tensor, weights: Tensor) -> Tensor:
    return (losses * weights).sum() / (weights.sum() + 20)


def embedding_loss(embedding: Tensor, style: Tensor, weight: Tensor) -> Tensor:
    """Within each crop, two cells are of one style with the probability sigmoid(4 - 8 * distance)."""
    square = embedding.square().sum(-1)
    distance = (square[:, :, None] + square[:, None] - 2 * embedding @ embedding.mT).clamp_min(1e-4).sqrt()
    same = (style[:, :, None] == style[:, None]).float()
    pairs = functional.binary_cross_entropy_with_logits(4 - 8 * distance, same, reduction="none")
    weights = weight[:, :, None].expand_as(pairs)
    return (average(pairs, weights * same) + average(pairs, weights * (1 - same))) / 2


def class_loss(logits: Tensor, classes: Tensor, weight: Tensor) -> Tensor:
    losses = functional.cross_entropy(logits.mT, classes, ignore_index=MISSING, reduction="none")
    return average(losses, weight * (classes != MISSING))


def losses(network: ChartNet, batch: Batch, half: bool) -> dict[str, Tensor]:
    batch = as_seen(batch)
    inputs = with_contrast(batch["picture"])
    at = torch.cat([batch["ink.at"], batch["text.at"]], 1).long() // STRIDE
    picture = torch.arange(len(at), device=at.device)[:, None].expand(at.shape[:2])
    with torch.autocast(at.device.type, torch.bfloat16, enabled=half):
        logits, features = network(inputs)
        traits = network.describe(features, torch.stack([picture, at[..., 1], at[..., 0]], -1).flatten(0, 1))
    inked = batch["ink.at"].shape[1]
    ink = {name: values.view(*at.shape[:2], -1)[:, :inked] for name, values in traits.items()}
    text = {name: values.view(*at.shape[:2], -1)[:, inked:] for name, values in traits.items()}
    on_ink, on_text, role = batch["ink.weight"], batch["text.weight"], batch["text.role"]
    tick_axis = torch.stack([role == Role.X_TICK, role == Role.Y_TICK], -1) * on_text[..., None]
    parts = {
        "embedding": embedding_loss(ink["embedding"], batch["ink.style"], on_ink),
        "color": average((ink["color"] - batch["ink.color"]).abs().mean(-1), on_ink),
        "dash": class_loss(ink["dash"], batch["ink.dash"], on_ink),
        "shape": class_loss(ink["shape"], batch["ink.shape"], on_ink),
        "role": class_loss(text["role"], role, on_text),
        "direction": average((text["direction"] - batch["text.direction"]).abs().sum(-1), on_text),
        "log_height": average((text["log_height"] - batch["text.log_height"]).abs().sum(-1), on_text),
        "to_tick": average((text["to_tick"] - batch["text.to_tick"]).abs(), tick_axis),
    }
    dense = layer_losses(logits.permute(0, 2, 3, 1).float(), batch["layers"].permute(0, 2, 3, 1))
    return dict(zip(LAYERS, dense, strict=True)) | {name: part * TRAIT_WEIGHTS[name] for name, part in parts.items()}
