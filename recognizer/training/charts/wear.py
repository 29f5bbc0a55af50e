"""What happens to a chart on its way to us: resizing, compression, scanning and photography."""

import cv2
import numpy as np

from ...maps import Floats, Picture
from .dice import Dice
from .truth import Truth


def compress(dice: Dice, picture: Picture) -> Picture:
    _, encoded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, dice.randint(35, 95)])
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)


def tilt(dice: Dice, picture: Picture, truth: Truth) -> Picture:
    """A turn of a few degrees, with a little perspective. The truth moves with the picture."""
    height, width = picture.shape[:2]
    matrix = np.vstack([cv2.getRotationMatrix2D((width / 2, height / 2), dice.gauss(0, 1.8), 0.95), [0, 0, 1]])
    matrix[2, :2] = dice.arrays.normal(0, 3e-5, 2)
    for points in truth.positions():
        if len(points):
            points[:] = cv2.perspectiveTransform(points[None] - 0.5, matrix)[0] + 0.5
    return np.asarray(cv2.warpPerspective(picture, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE), np.uint8)


def photograph(dice: Dice, picture: Picture) -> Picture:
    """Blur, dim and uneven light with a colour cast, and sensor noise."""
    height, width = picture.shape[:2]
    shades = dice.arrays.uniform(dice.uniform(0.55, 1), 1, (3, 4, 1)) * dice.arrays.uniform(0.85, 1, 3)
    light = cv2.resize((shades * dice.uniform(0.55, 1)).astype(np.float32), (width, height))
    blurred = cv2.GaussianBlur(picture, (0, 0), dice.uniform(0.3, 1.3))
    noise: Floats = dice.arrays.standard_normal((height, width, 1), np.float32) * np.float32(dice.uniform(0, 7))
    haze = np.float32(dice.uniform(0, 45))
    return np.asarray(np.clip((blurred * (1 - haze / 255) + haze) * light + noise, 0, 255), np.uint8)


def wear(dice: Dice, picture: Picture, truth: Truth, size: tuple[int, int]) -> Picture:
    """The picture at `size`, as worn as a real one."""
    if dice.chance(0.35):
        picture = compress(dice, picture)
    if dice.chance(0.12):  # stretched to fit a column
        stretch = dice.log_uniform(0.85, 1.18)
        stretched = (2 * round(size[0] * stretch / 2), 2 * round(size[1] / stretch / 2))
        for points in truth.positions():
            points *= np.divide(stretched, size)
        size = stretched
    method = cv2.INTER_AREA if picture.shape[1] > size[0] else cv2.INTER_CUBIC
    picture = np.asarray(cv2.resize(picture, size, interpolation=method), np.uint8)
    if dice.chance(0.12):
        picture = tilt(dice, picture, truth) if dice.chance(0.75) else picture
        picture = compress(dice, photograph(dice, picture))
    return picture
