"""What happens to a chart on its way to us: resizing, compression and photocopying. `camera` adds photography."""

import cv2
import numpy as np

from ...maps import Picture
from .dice import Dice
from .truth import Truth


def compress(dice: Dice, picture: Picture) -> Picture:
    _, encoded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, dice.randint(35, 95)])
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8).reshape((*picture.shape[:2], 3))


def photocopy(dice: Dice, picture: Picture) -> Picture:
    """Ink that spreads or thins, with ragged edges and specks of dirt."""
    grey = np.minimum.reduce(cv2.split(picture)).astype(np.float32)
    grain = dice.arrays.standard_normal((len(grey) // 2 + 1, grey.shape[1] // 2 + 1), np.float32)
    for _ in range(int(grey.size * dice.choice([0, 0, 3e-5, 1e-4]))):
        grey[dice.randrange(len(grey)), dice.randrange(grey.shape[1])] = -dice.uniform(0, 400)
    spread = cv2.GaussianBlur(grey, (0, 0), dice.uniform(0.4, 1.0))
    ragged = spread + cv2.resize(grain, grey.shape[::-1]) * (255 - spread).clip(0, 60) * dice.uniform(0, 0.5)
    middle, hardness = dice.uniform(150, 205), dice.log_uniform(1.5, 8)
    copied = np.clip(255 - (middle + 127 / hardness - ragged) * hardness, 0, 255)
    return np.asarray(cv2.cvtColor(np.where(spread > 250, 255, copied).astype(np.uint8), cv2.COLOR_GRAY2RGB), np.uint8)


def wear(dice: Dice, picture: Picture, truth: Truth, size: tuple[int, int], inked: bool) -> Picture:
    """The picture at `size`, as worn as a real one."""
    if inked and not any(one.bars for one in truth.series) and dice.chance(0.6):
        picture = photocopy(dice, picture)
    if dice.chance(0.35):
        picture = compress(dice, picture)
    if dice.chance(0.12):  # stretched to fit a column
        stretch = dice.log_uniform(0.85, 1.18)
        stretched = (2 * round(size[0] * stretch / 2), 2 * round(size[1] / stretch / 2))
        for points in truth.positions():
            points *= np.divide(stretched, size)
        size = stretched
    method = cv2.INTER_AREA if picture.shape[1] > size[0] else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(picture, size, interpolation=method), np.uint8)
