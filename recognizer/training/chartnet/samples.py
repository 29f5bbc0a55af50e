"""Cuts training samples from charts."""

from collections.abc import Iterator
from itertools import count

import cv2
import numpy as np

from ...maps import STRIDE, Picture
from ..charts.generate import draw_chart
from ..pool import Sample
from .targets import Targets, make_targets

HEIGHT, WIDTH = 448, 512
CROPS_PER_CHART = 2
ROWS_PER_CROP = {"ink": 192, "text": 96}


def samples(first_seed: int) -> Iterator[Sample]:
    rng = np.random.default_rng(first_seed)
    for seed in count(first_seed):
        picture, truth = draw_chart(seed)
        targets = make_targets(truth, (picture.shape[0], picture.shape[1]), rng)
        for _ in range(CROPS_PER_CHART):
            yield crop(picture, targets, rng)


def crop(picture: Picture, targets: Targets, rng: np.random.Generator) -> Sample:
    """A window around some ink or text, since much of a chart is blank."""
    size, whole = np.array([WIDTH, HEIGHT]), np.array(picture.shape[1::-1])
    rows = targets.ink if rng.random() < 0.55 else targets.text
    centre = rows["at"][rng.integers(len(rows))] if len(rows) and rng.random() < 0.92 else whole * rng.random(2)
    corner = np.clip(centre - size * rng.uniform(0.15, 0.85, 2), 0, np.maximum(whole - size, 0))
    left, top = corner = corner.astype(int) // STRIDE * STRIDE

    def window(array: Picture, step: int, border: int) -> Picture:
        part = array[top // step : (top + HEIGHT) // step, left // step : (left + WIDTH) // step]
        short = (HEIGHT // step - part.shape[0], WIDTH // step - part.shape[1])
        return np.asarray(cv2.copyMakeBorder(part, 0, short[0], 0, short[1], border), np.uint8)

    result: Sample = {
        "picture": window(picture, 1, cv2.BORDER_REPLICATE),
        "layers": window(targets.layers, STRIDE, cv2.BORDER_CONSTANT),
    }
    for group, table in (("ink", targets.ink), ("text", targets.text)):
        table = table[((table["at"] >= corner) & (table["at"] < corner + size)).all(1)]
        chosen = np.zeros(ROWS_PER_CROP[group], table.dtype)
        if len(table):
            weights = table["weight"].astype(float)
            chosen = table[rng.choice(len(table), len(chosen), p=weights / weights.sum())]
            chosen["at"] -= corner
            chosen["weight"] = min(1.0, len(table) / len(chosen)) ** 0.5
        result |= {f"{group}.{name}": np.ascontiguousarray(chosen[name]) for name in table.dtype.names or ()}
    return result
