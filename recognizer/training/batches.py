"""An endless stream of training batches, cut from charts that are drawn as they are needed."""

import itertools
from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.utils.data import IterableDataset, get_worker_info

from ..maps import STRIDE, Picture
from ..network import network_input
from .charts.generate import draw_chart
from .targets import Targets, make_targets

Batch = dict[str, Tensor]

# Height, width and count. Small crops mix many charts; large ones teach roles and the plot area.
CROPS = ((256, 256, 7), (256, 256, 7), (192, 448, 5), (352, 352, 4), (448, 448, 3))
POOL_SIZE = 96
CROPS_PER_CHART = 6
ROWS_PER_CROP = {"ink": 128, "text": 64}
SEEDS_PER_STREAM = 10**7


class Batches(IterableDataset[Batch]):
    """`stream` selects the charts, so a resumed run sees new ones. `scale` multiplies the batch size."""

    def __init__(self, stream: int, scale: int) -> None:
        self.stream, self.scale = stream, scale

    def __iter__(self) -> Iterator[Batch]:
        cv2.setNumThreads(1)
        worker = get_worker_info()
        first = ((self.stream + 1) * 100 + (worker.id if worker else 0)) * SEEDS_PER_STREAM
        rng, seeds = np.random.default_rng(first), itertools.count(first)

        def fresh() -> tuple[Picture, Targets]:
            picture, truth = draw_chart(next(seeds))
            return picture, make_targets(truth, (picture.shape[0], picture.shape[1]), rng)

        pool = [fresh() for _ in range(POOL_SIZE)]
        cut = 0
        for height, width, count in itertools.cycle(CROPS):
            crops = []
            for _ in range(count * self.scale):
                cut += 1
                if cut % CROPS_PER_CHART == 0:
                    pool[cut // CROPS_PER_CHART % POOL_SIZE] = fresh()
                crops.append(crop(*pool[rng.integers(POOL_SIZE)], height, width, rng))
            yield {name: torch.from_numpy(np.stack([one[name] for one in crops])) for name in crops[0]}


def crop(
    picture: Picture, targets: Targets, height: int, width: int, rng: np.random.Generator
) -> dict[str, NDArray[np.generic]]:
    """A window around some ink or text, since most of a chart is blank."""
    size, whole = np.array([width, height]), np.array(picture.shape[1::-1])
    rows = targets.ink if rng.random() < 0.62 else targets.text
    centre = rows["at"][rng.integers(len(rows))] if len(rows) and rng.random() < 0.92 else whole * rng.random(2)
    corner = np.clip(centre - size * rng.uniform(0.15, 0.85, 2), 0, np.maximum(whole - size, 0))
    left, top = corner = corner.astype(int) // STRIDE * STRIDE

    def window(array: Picture, step: int, border: int) -> Picture:
        part = array[top // step : (top + height) // step, left // step : (left + width) // step]
        short = (height // step - part.shape[0], width // step - part.shape[1])
        return np.asarray(cv2.copyMakeBorder(part, 0, short[0], 0, short[1], border), np.uint8)

    result: dict[str, NDArray[np.generic]] = {
        "picture": network_input(window(picture, 1, cv2.BORDER_REPLICATE)),
        "layers": window(targets.layers, STRIDE, cv2.BORDER_CONSTANT),
    }
    for group, table in (("ink", targets.ink), ("text", targets.text)):
        table = table[((table["at"] >= corner) & (table["at"] < corner + size)).all(1)]
        chosen = np.zeros(ROWS_PER_CROP[group], table.dtype)
        if len(table):
            weights = table["weight"].astype(float)
            chosen = table[rng.choice(len(table), len(chosen), p=weights / weights.sum())]
            chosen["at"] = (chosen["at"] - corner) // STRIDE
            chosen["weight"] = min(1.0, len(table) / len(chosen)) ** 0.5
        result |= {f"{group}.{name}": np.ascontiguousarray(chosen[name]) for name in table.dtype.names or ()}
    return result
