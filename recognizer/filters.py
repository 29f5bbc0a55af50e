"""Filters on pictures, maps and masks. Morphology has a box for its kernel, given as a side or as rows and columns."""

import math
from typing import Any, TypeVar, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from .maps import Floats, Picture

Image = TypeVar("Image", bound=NDArray[Any])
Size = int | tuple[int, int]


def morphed(operation: int, image: Image, size: Size) -> Image:
    kernel = np.ones((size, size) if isinstance(size, int) else size, np.uint8)
    levels = image.view(np.uint8) if image.dtype == bool else image
    return cast(Image, cv2.morphologyEx(levels, operation, kernel).view(image.dtype))


def dilated(image: Image, size: Size) -> Image:
    return morphed(cv2.MORPH_DILATE, image, size)


def eroded(image: Image, size: Size) -> Image:
    return morphed(cv2.MORPH_ERODE, image, size)


def opened(image: Image, size: Size) -> Image:
    return morphed(cv2.MORPH_OPEN, image, size)


def closed(image: Image, size: Size) -> Image:
    return morphed(cv2.MORPH_CLOSE, image, size)


def thin_ink(grey: Picture, size: Size) -> Picture:
    """How much darker than its ground each pixel is, in strokes that are thinner than the box."""
    return morphed(cv2.MORPH_BLACKHAT, grey, size)


def row_percentiles(values: NDArray[Any], percent: float) -> Floats:
    """As `np.percentile` along each row. It takes five times as long as this sort."""
    ordered, (rank, share) = np.sort(values), divmod((values.shape[1] - 1) * percent / 100, 1)
    return np.asarray(ordered[:, int(rank)] * (1 - share) + ordered[:, int(rank) + (share > 0)] * share)


def usual_color(pixels: NDArray[Any], percent: float = 50) -> Floats:
    """That percentile of each channel."""
    return row_percentiles(pixels.reshape(-1, 3).T.astype(np.float32, order="C"), percent)


def plain_share(picture: Picture) -> float:
    """The share that has the commonest colour. A camera never gives much of a picture one exact colour."""
    step = max(1, round(math.sqrt(picture[..., 0].size) / 128))
    colors = (picture[::step, ::step] @ np.array([3, 19, 101])).ravel()
    return float(np.bincount(colors).max() / len(colors))


def tint_of(picture: Picture) -> Picture:
    """The levels between each pixel's strongest and weakest channel."""
    channels = cv2.split(picture)
    return np.asarray(np.maximum.reduce(channels) - np.minimum.reduce(channels), np.uint8)


def grey_of(picture: Picture) -> Picture:
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), np.uint8)
