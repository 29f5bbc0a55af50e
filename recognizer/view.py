"""A picture at the network's scale, and the way back to the input's pixels."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from .maps import WORKING_SIDE, Floats, Picture

# Text is cut from a copy at most this many times finer than the working picture.
DETAIL = 2.5
# Pixels. A sliver of a picture would otherwise be stretched without bound.
LONGEST_SIDE = 3000


@dataclass(frozen=True)
class View:
    """`image` is what the network sees. The matrices are 3 by 3, from positions in it."""

    image: Picture
    to_input: Floats
    detail: Picture
    to_detail: Floats

    def input_pixels(self, points: Floats) -> Floats:
        return transform(self.to_input, points)

    def working_pixels(self, points: Floats) -> Floats:
        return transform(np.linalg.inv(self.to_input), points)

    @property
    def pixel(self) -> float:
        """The size here of the finest detail that can be measured: a working pixel or an input pixel."""
        return max(1.0, 1 / math.sqrt(abs(np.linalg.det(self.to_input))))

    def resized(self, zoom: float) -> Picture:
        """The image at another size, cut from the detailed copy."""
        size = [max(2, round(side * zoom)) for side in self.image.shape[1::-1]]
        to_detail = self.to_detail @ np.diag([*np.divide(self.image.shape[1::-1], size), 1])
        source = resize(self.detail, min(1.0, 1 / math.sqrt(abs(np.linalg.det(to_detail)))))
        return sample(source, scaling(self.detail, source) @ to_detail, (size[0], size[1]))

    def warped(self, to_here: Floats) -> "View":
        """The view whose positions `to_here` takes to this one's."""
        image = sample(self.image, to_here, (self.image.shape[1], self.image.shape[0]))
        return View(image, self.to_input @ to_here, self.detail, self.to_detail @ to_here)


def transform(matrix: Floats, points: Floats) -> Floats:
    return np.asarray(points @ matrix[:2, :2].T + matrix[:2, 2])


def sample(picture: Picture, to_picture: Floats, size: tuple[int, int]) -> Picture:
    """A new picture of this width and height, whose positions `to_picture` takes to the given one's."""
    matrix = to_picture[:2].copy()
    matrix[:, 2] += matrix[:, :2] @ (0.5, 0.5) - 0.5  # OpenCV counts from the first pixel's centre
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(picture, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE), np.uint8)


def resize(picture: Picture, factor: float) -> Picture:
    size = [max(2, round(side * factor)) for side in picture.shape[1::-1]]
    return np.asarray(
        cv2.resize(picture, size, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC), np.uint8
    )


def scaling(source: Picture, target: Picture) -> Floats:
    return np.diag([target.shape[1] / source.shape[1], target.shape[0] / source.shape[0], 1.0])


def view_of(picture: Picture) -> View:
    height, width = picture.shape[:2]
    factor = min(WORKING_SIDE / math.sqrt(height * width), LONGEST_SIDE / max(height, width))
    detail = resize(picture, factor * DETAIL) if factor * DETAIL < 1 else picture
    image = resize(detail, factor * width / detail.shape[1])
    return View(image, scaling(image, picture), detail, scaling(image, detail))
