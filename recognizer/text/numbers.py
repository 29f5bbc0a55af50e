"""Reads tick labels with the number reader."""

from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..maps import Picture
from ..networks.numbernet import ALPHABET, CAP, END_ROOM, HEIGHT, MIDDLE, WIDEST, NumberNet, standardised
from ..networks.running import Runner, one_thread
from ..view import View, sample
from .labels import Label
from .readers import Reading, spelt

# Crops are padded to a multiple of this width, since each new shape costs the CPU's kernels a set-up.
WIDTH_STEP = 32


def width_of(label: Label) -> float:
    return (label.length / label.height + 2 * END_ROOM) * CAP


def number_crop(view: View, label: Label) -> Picture:
    """As `networks.numbernet` lays it out. A long label is squeezed."""
    width = min(round(width_of(label)), WIDEST)
    turn = np.column_stack([label.direction * width_of(label) / width, label.down]) * label.height / CAP
    to_detail = view.to_detail @ np.vstack(
        [np.column_stack([turn, label.centre - turn @ (width / 2, MIDDLE)]), [0, 0, 1]]
    )
    finer = max(1, round(float(np.hypot(*to_detail[:2, 1]))))
    colors = sample(view.detail, to_detail @ np.diag([1 / finer, 1 / finer, 1]), (width * finer, HEIGHT * finer))
    return np.asarray(cv2.resize(colors, (width, HEIGHT), interpolation=cv2.INTER_AREA).mean(2), np.uint8)


@dataclass(frozen=True)
class NumberReader:
    runner: Runner[NumberNet]

    @one_thread()
    def read(self, view: View, labels: list[Label]) -> list[Reading]:
        """A reading's confidence is the probability of its whole text."""
        if not labels:
            return []
        crops = [number_crop(view, label) for label in labels]
        width = -(-max(crop.shape[1] + 1 for crop in crops) // WIDTH_STEP) * WIDTH_STEP

        def spell(network: NumberNet, batch: Tensor) -> Tensor:
            return cast(Tensor, network(batch.to(self.runner.precision))).cpu()

        steps = self.runner.run(spell, torch.from_numpy(np.stack([standardised(crop, width) for crop in crops])))
        spellings = [(best, *spelt(best, ALPHABET)) for best in steps.argmax(2).numpy()]
        classes = torch.from_numpy(np.concatenate([best[starts] for best, _, starts in spellings]))
        widths, lengths = torch.full((len(crops),), width // 2), torch.tensor([len(one[2]) for one in spellings])
        surprise = functional.ctc_loss(steps.transpose(0, 1), classes, widths, lengths, reduction="none")
        return [Reading(text, sure) for (_, text, _), sure in zip(spellings, (-surprise).exp().tolist(), strict=True)]
