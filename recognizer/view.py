"""A figure at the chart network's scale, and the way back to the input's pixels."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from .filters import usual_color
from .geometry import bounds, corners_of, grown
from .maps import WORKING_SIDE, Floats, Picture

# Text is cut from a copy at most this many times finer than the working picture.
DETAIL = 2.5
# Pixels. A sliver of a picture would otherwise be stretched without bound.
LONGEST_SIDE = 3000
# Pixels between the places at which a bend is worked out.
BEND_STEP = 8
# For positions on a curled page, how far each lies from where it would on a flat one.
Bend = Callable[[Floats], Floats]


@dataclass(frozen=True)
class View:
    """`image` is what the network sees, and `detail` the same, finer.

    A position in the image is moved by `bend`, and `to_input` then takes it to the input.
    """

    image: Picture
    detail: Picture
    to_input: Floats
    bend: Bend | None = None
    is_photo: bool = False
    lighting: tuple[Picture, Floats] | None = None  # in a photo, the detail as it was taken, and the gains put on it
    panels: list[Floats] = field(default_factory=list)  # a box well inside each plot that the locator saw
    prose: Floats = field(default_factory=lambda: np.empty((0, 2)))  # places where it saw paragraphs

    def input_pixels(self, points: Floats) -> Floats:
        return transform(self.to_input, self.bent(points))

    def working_pixels(self, points: Floats) -> Floats:
        curled = transform(np.linalg.inv(self.to_input), points)
        return curled - self.bend(curled) if self.bend else curled

    def bent(self, points: Floats) -> Floats:
        return points + self.bend(points + self.bend(points)) if self.bend else points

    @property
    def is_whole(self) -> bool:
        """Whether the figure is the picture, and was not cut from a page."""
        return not self.panels

    @property
    def size(self) -> Floats:
        return size_of(self.image)

    @property
    def to_detail(self) -> Floats:
        return scaling(self.image, self.detail)

    @property
    def pixel(self) -> float:
        """The size here of the finest detail that can be measured: a working pixel or an input pixel."""
        return max(1.0, 1 / enlargement(self.to_input, self.size / 2))

    def resized(self, zoom: float) -> Picture:
        """The image at another size, cut from the detailed copy."""
        return resize(self.detail, zoom * self.image.shape[1] / self.detail.shape[1])

    def shrunk(self, zoom: float) -> "View":
        image = self.resized(zoom)
        step: Floats = self.size / image.shape[1::-1]
        panels: list[Floats] = [box / step for box in self.panels]
        to_input = self.to_input @ placing(np.zeros(2), step)
        return replace(self, image=image, to_input=to_input, panels=panels, prose=self.prose / step)

    def flattened(self, bend: Bend) -> "View":
        view, fine = replace(self, bend=bend), np.array(self.detail.shape[1::-1])
        steps = [(np.arange(count) + 0.5) / count for count in np.ceil(self.size / BEND_STEP).astype(int)]
        places = np.stack(np.meshgrid(*steps), -1) * self.size
        shifts = cv2.resize(((view.bent(places) - places) * fine / self.size).astype(np.float32), fine.tolist())
        columns, rows = (np.arange(side, dtype=np.float32) for side in fine)
        across, down = shifts[..., 0] + columns, shifts[..., 1] + rows[:, None]
        detail = np.asarray(cv2.remap(self.detail, across, down, cv2.INTER_CUBIC, None, cv2.BORDER_REPLICATE), np.uint8)
        return replace(view, image=resize_to(detail, self.size), detail=detail)


def size_of(picture: Picture) -> Floats:
    """Its width and height."""
    return np.array(picture.shape[1::-1], float)


def transform(matrix: Floats, points: Floats) -> Floats:
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def enlargement(matrix: Floats, at: Floats) -> float:
    """The length that the matrix gives a unit step at this position."""
    return math.sqrt(abs(np.linalg.det(matrix) / (matrix[2, :2] @ at + matrix[2, 2]) ** 3))


def placing(corner: Floats, step: Floats | float = 1.0) -> Floats:
    """The matrix that stretches positions by `step`, and puts their origin at `corner`."""
    matrix = np.diag([*np.broadcast_to(step, 2), 1.0])
    matrix[:2, 2] = corner
    return matrix


def sample(
    picture: Picture,
    to_picture: Floats,
    size: tuple[int, int],
    method: int = cv2.INTER_CUBIC,
    beyond: list[float] | None = None,
) -> Picture:
    """A new picture of this width and height, whose positions `to_picture` takes to the given one's.

    Outside the given one it has the colour `beyond`, or else that of the nearest edge.
    """
    half = np.full(2, 0.5)  # OpenCV counts from the first pixel's centre
    matrix, flags = placing(-half) @ to_picture @ placing(half), method | cv2.WARP_INVERSE_MAP
    border = cv2.BORDER_CONSTANT if beyond else cv2.BORDER_REPLICATE
    return np.asarray(cv2.warpPerspective(picture, matrix, size, None, flags, border, beyond or 0))


def cut(picture: Picture, to_picture: Floats, size: Floats) -> Picture:
    """The same, from a picture that may be many times finer."""
    whole = size_of(picture)
    reach = grown(bounds(transform(to_picture, corners_of(np.array([[0, 0], size])))), 4)
    (left, top), (right, bottom) = np.clip(reach, [[0, 0], [2, 2]], [whole - 2, whole]).clip(0).astype(int)
    part = picture[top:bottom, left:right]
    factor = min(1.0, 1.3 / enlargement(to_picture, size / 2))
    reduced = resize(part, factor) if factor < 0.8 else part
    to_reduced = scaling(part, reduced) @ placing(np.array([-left, -top])) @ to_picture
    paper = usual_color(reduced[::4, ::4], 70).tolist()
    return sample(reduced, to_reduced, (round(size[0]), round(size[1])), beyond=paper)


def shrink(picture: Picture, factor: float) -> Picture:
    """Halved for as long as it stays larger than this. OpenCV does that several times faster than any other size."""
    while factor < 0.4 and min(picture.shape[:2]) > 400:
        even = picture[: len(picture) // 2 * 2, : picture.shape[1] // 2 * 2]
        picture, factor = np.asarray(cv2.resize(even, None, None, 0.5, 0.5, cv2.INTER_AREA), np.uint8), factor * 2
    return picture


def resize_to(picture: Picture, size: Floats) -> Picture:
    width, height = np.maximum(np.round(size), 2).astype(int).tolist()
    method = cv2.INTER_AREA if width < picture.shape[1] else cv2.INTER_CUBIC
    return np.asarray(
        cv2.resize(shrink(picture, width / picture.shape[1]), (width, height), interpolation=method), np.uint8
    )


def resize(picture: Picture, factor: float) -> Picture:
    return resize_to(picture, size_of(picture) * factor)


def scaling(source: Picture, target: Picture) -> Floats:
    return np.diag([*(size_of(target) / size_of(source)), 1.0])


def working_factor(size: Floats, side: float = WORKING_SIDE) -> float:
    """The enlargement that gives a box of this size the area of a square of this side."""
    return float(min(side / math.sqrt(size.prod()), LONGEST_SIDE / size.max()))


def view_of(picture: Picture, box: Floats, factor: float) -> View:
    """A box of the picture as it lies, enlarged by the factor."""
    (left, top), (right, bottom) = np.round(box).astype(int)
    part = picture[top:bottom, left:right]
    detail = resize(part, factor * DETAIL) if factor * DETAIL < 1 else part
    image = resize(detail, factor * part.shape[1] / detail.shape[1])
    return View(image, detail, placing(np.array([left, top])) @ scaling(image, part))


def whole_view(picture: Picture) -> View:
    return view_of(picture, np.array([[0, 0], size_of(picture)]), working_factor(size_of(picture)))


def view_through(picture: Picture, to_picture: Floats, box: Floats, factor: float, is_photo: bool) -> View:
    """A box on the plane that `to_picture` takes to the picture, enlarged by the factor."""
    size = np.maximum(np.round(np.ptp(box, axis=0) * factor), 2)
    to_input = to_picture @ placing(box[0], 1 / factor)
    fine = np.round(size * np.clip(enlargement(to_input, size / 2), 1, DETAIL))
    detail = cut(picture, to_input @ placing(np.zeros(2), size / fine), fine)
    return View(resize_to(detail, size), detail, to_input, is_photo=is_photo)
