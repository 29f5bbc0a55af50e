"""What light and a camera do to pictures. It runs on the training device, so that one drawing gives many photos.

Pictures here are batches, channels first, from 0 to 1.
"""

import math
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

BLUR_REACH = 4  # pixels


def uniform(like: Tensor, low: float, high: float, channels: int = 1) -> Tensor:
    """A number for each picture."""
    return torch.empty(len(like), channels, 1, 1, device=like.device).uniform_(low, high)


def chance(like: Tensor, probability: float) -> Tensor:
    return (uniform(like, 0, 1) < probability).float()


def blotches(like: Tensor, across: int, channels: int = 1) -> Tensor:
    """Smooth noise of about unit strength."""
    coarse = torch.randn(len(like), channels, across, across, device=like.device)
    fine = functional.interpolate(coarse, size=(64, 64), mode="bicubic", align_corners=True)
    return functional.interpolate(fine, size=like.shape[2:], mode="bilinear")


def places(like: Tensor) -> tuple[Tensor, Tensor]:
    """Each pixel's x and y, from the middle of the picture."""
    y, x = (torch.arange(side, device=like.device) - (side - 1) / 2 for side in like.shape[2:])
    return x, y[:, None]


def lighting(like: Tensor) -> Tensor:
    """The colour that white paper takes: dim, tinted and uneven, with the shadows of a hand or of the tablet."""
    shade = (blotches(like, 3) * uniform(like, 0, 0.2)).exp()
    for across, share in ((3, 0.45), (5, 0.3)):
        edge = (blotches(like, across) - uniform(like, 0, 1.2)) * uniform(like, 1, 4.2).exp()
        shade = shade * (1 - edge.sigmoid() * uniform(like, 0.1, 0.62) * chance(like, share))
    level = torch.where(chance(like, 0.85) > 0, uniform(like, 0.55, 1.1), uniform(like, 0.15, 0.55))
    return shade * (level * (uniform(like, -0.3, 0, 3) * uniform(like, 0, 1.2)).exp())


def softened(pictures: Tensor, step: int) -> Tensor:
    return functional.interpolate(functional.avg_pool2d(pictures, step), size=pictures.shape[2:], mode="bilinear")


def blurred(pictures: Tensor, sigma: Tensor) -> Tensor:
    """Out of focus by `sigma` pixels, and at times shaken one way."""
    x, y = places(pictures.new_empty(1, 1, 2 * BLUR_REACH + 1, 2 * BLUR_REACH + 1))
    angle, shake = uniform(pictures, 0, math.pi), 1 + chance(pictures, 0.25) * uniform(pictures, 0, 1)
    along, across = x * angle.cos() + y * angle.sin(), y * angle.cos() - x * angle.sin()
    kernels = (-((along / shake) ** 2 + across**2) / (2 * sigma**2)).exp()
    kernels = (kernels / kernels.sum((2, 3), keepdim=True)).repeat_interleave(pictures.shape[1], 0)
    padded = functional.pad(pictures.contiguous(), (BLUR_REACH,) * 4, "replicate")
    return functional.conv2d(padded.flatten(0, 1)[None], kernels, groups=len(kernels)).view(pictures.shape)


@cache
def cosines(device: torch.device) -> tuple[Tensor, Tensor]:
    """JPEG's transform of a block of 64 pixels, and how coarsely it keeps each coefficient."""
    steps = torch.arange(8, device=device)
    waves = functional.normalize(torch.cos((steps + 0.5) * steps[:, None] * math.pi / 8), dim=1)
    return torch.kron(waves, waves), 1 + (steps + steps[:, None]).flatten() * 0.45


def compressed(pictures: Tensor, step: Tensor) -> Tensor:
    """As by JPEG: the greys are rounded in blocks, and the colours kept at half the size."""
    transform, coarseness = cosines(pictures.device)
    grey = pictures.mean(1, keepdim=True)
    steps = step * coarseness
    blocks = functional.pixel_unshuffle(grey, 8).permute(0, 2, 3, 1)
    rounded = ((blocks @ transform.T / steps).round() * steps @ transform).permute(0, 3, 1, 2)
    tints = functional.interpolate(functional.avg_pool2d(pictures - grey, 2), scale_factor=2.0, mode="bilinear")
    return functional.pixel_shuffle(rounded, 8) + tints


def moire(like: Tensor) -> Tensor:
    x, y = places(like)
    phase = x * uniform(like, -0.8, 0.8) + y * uniform(like, -0.8, 0.8) + blotches(like, 3) * uniform(like, 0, 25)
    bands = (phase + uniform(like, 0, 2.5, 3)).sin() - 1
    return 1 + bands * uniform(like, 0.02, 0.11) * chance(like, 0.15)


def photographed(pictures: Tensor, light: Tensor, most_blur: float) -> Tensor:
    overleaf = softened(pictures[:, 1:2].roll(1, 0).flip(3), 4)
    printed = 1 - (1 - pictures) * uniform(pictures, 0.62, 1.1).clamp(max=1)
    printed = printed * (1 - (1 - overleaf) * uniform(pictures, 0, 0.12) * chance(pictures, 0.2))
    lit = printed * moire(pictures) * light
    glare = ((blotches(pictures, 4) - 1.2) * 4).sigmoid() * uniform(pictures, 0.2, 0.7) * chance(pictures, 0.12)
    soft = blurred(lit + (1 - lit) * glare, 0.3 + uniform(pictures, 0, 1) ** 2 * (most_blur - 0.3))
    edges = soft[:, 1:2] - softened(soft[:, 1:2], 2)
    sharpened = soft + edges * 1.5 * uniform(pictures, 0, 1.2) * chance(pictures, 0.3)
    noise = torch.randn_like(pictures[:, :1]) * uniform(pictures, 0, 0.16) ** 2
    return compressed(sharpened + noise, uniform(pictures, 0.05, 0.22) ** 2).clamp(0, 1)
