"""Makes part of each batch look as a photo or scan does once the locator has straightened it and evened its light."""

import torch
from torch import Tensor
from torch.nn import functional

from ..camera import blotches, chance, lighting, photographed, places, softened, uniform
from ..pool import Batch

# The shares of a batch between which samples are photographed, and between which they are bent.
PHOTOGRAPHED, BENT = (0.0, 0.3), (0.06, 0.36)


def evened(pictures: Tensor) -> Tensor:
    """The locator's guess at the light is soft at a shadow's edge, a little off, and at times not used."""
    light = lighting(pictures)
    soft = torch.lerp(light, softened(light, 16), uniform(pictures, 0, 1))
    guess = soft * (blotches(pictures, 9) * uniform(pictures, 0, 0.03)).exp()
    used = torch.where(chance(pictures, 0.8) > 0, uniform(pictures, 0.85, 1), uniform(pictures, 0, 0.85))
    return (photographed(pictures, light, 1.9) / guess.clamp(max=1) ** used).clamp(0, 1)


def bend(batch: Batch, part: slice) -> None:
    """A small turn and curl, in place. The targets move with the picture."""
    pictures = batch["picture"][part]
    x, y = places(pictures)
    turn = uniform(pictures, -1, 1, 2) ** 3 * 0.025 + uniform(pictures, -1, 1) ** 3 * 0.045
    curl = blotches(pictures, 3, 2) * uniform(pictures, 0, 1.9) ** 2
    shift = curl + turn * torch.stack([y.expand(-1, len(x)), -x.expand(len(y), -1)])
    height, width = pictures.shape[2:]
    grid = torch.stack([(x + shift[:, 0]) * 2 / width, (y + shift[:, 1]) * 2 / height], 1)
    for name, grid_of, padding in (("picture", grid, "border"), ("layers", functional.avg_pool2d(grid, 2), "zeros")):
        moved = functional.grid_sample(batch[name][part], grid_of.permute(0, 2, 3, 1), "bicubic", padding, False)
        batch[name][part] = moved.clamp(0, 1)
    picture = torch.arange(len(pictures), device=pictures.device)[:, None]
    for group in ("ink", "text"):
        at = batch[f"{group}.at"][part]
        at -= shift[picture, :, at[..., 1].long(), at[..., 0].long()]
        before = at.clone()
        at[..., 0].clamp_(0, width - 1)
        at[..., 1].clamp_(0, height - 1)
        batch[f"{group}.weight"][part] *= (at == before).all(-1)


def as_seen(batch: Batch) -> Batch:
    """With the picture and layers channels first, from 0 to 1."""
    batch = batch | {name: batch[name].permute(0, 3, 1, 2) / 255 for name in ("picture", "layers")}
    dither = float(torch.rand(()))  # so that the shares hold for the smallest batch too
    lit, bent = (slice(*(int(end * len(batch["picture"]) + dither) for end in ends)) for ends in (PHOTOGRAPHED, BENT))
    if bent.stop > bent.start:
        bend(batch, bent)
    if lit.stop > lit.start:
        batch["picture"][lit] = evened(batch["picture"][lit])
    return batch
