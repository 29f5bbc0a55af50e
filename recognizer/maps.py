"""What the network says about a picture, and the conventions that training and decoding share.

Pictures are RGB uint8 arrays, rows first. Positions are (x, y) floats in pixels from the top left corner
of the picture, so the first pixel's centre is (0.5, 0.5). A map has one cell per STRIDE by STRIDE pixels.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

STRIDE = 2
# Pixels. The network sees charts at about the area of a square of this side.
WORKING_SIDE = 700

# A text's core is the middle of the band from its baseline to the top of its capitals. Cores of
# neighbouring labels stay apart where their ink nearly touches. Both figures are in cap heights.
CORE_HEIGHT = 0.6
CORE_END_INSET = 0.25
# Pixels trimmed from each side of a bar, so that touching bars stay apart.
BAR_INSET = 1.5
# Pixels per unit of the `to_tick` trait.
TICK_OFFSET_UNIT = 16.0

DASHES = ("solid", "dashed", "dotted", "dash-dot")
MARKERS = ("circle", "square", "triangle", "down triangle", "diamond", "plus", "cross", "star", "other")


class Role(IntEnum):
    """What a piece of text is for. X is the horizontal axis and Y the vertical one."""

    X_TICK = 0
    Y_TICK = 1
    X_TITLE = 2
    Y_TITLE = 3
    TITLE = 4
    LEGEND = 5
    NOTE = 6
    OTHER = 7
    PROSE = 8  # the page's paragraphs and captions


# The dense maps, in the order of the network's output channels. The last two are the rules of axes, frame and grid.
LAYERS = ("marker", "line", "bar", "text", "x_tick", "y_tick", "sample", "plot", "level", "upright")
# What the network says of a single cell, with the count of numbers for each.
TRAITS = {
    "embedding": 12,  # near for ink of one series, at least 1 apart for different styles
    "color": 3,  # the series' RGB, from 0 to 1
    "dash": len(DASHES),
    "shape": len(MARKERS),
    "role": len(Role),
    "direction": 2,  # the unit vector along which text reads
    "log_height": 1,  # of the text's cap height, in tens of pixels
    "to_tick": 2,  # from a cell of a tick label to its tick
}


@dataclass(frozen=True)
class Maps:
    """Each layer is a probability per cell. `traits` has one row per inked cell, and `rows` finds it."""

    marker: Floats
    line: Floats
    bar: Floats
    text: Floats
    x_tick: Floats
    y_tick: Floats
    sample: Floats
    plot: Floats
    level: Floats
    upright: Floats
    traits: dict[str, Floats]
    rows: Ints

    def trait(self, name: str, at: Floats) -> Floats:
        """One row of the trait for each position; zeros where the network saw no ink."""
        return np.asarray(self.traits[name][values_at(self.rows, at)])


def values_at(layer: NDArray[Any], at: Floats) -> NDArray[Any]:
    """The layer's cell under each position. Positions outside take the nearest cell."""
    cells = np.maximum((at / STRIDE).astype(int), 0)
    return np.asarray(layer[np.minimum(cells[..., 1], len(layer) - 1), np.minimum(cells[..., 0], layer.shape[1] - 1)])


def true_cells(mask: Mask) -> Ints:
    """The row and column of each. On a sparse map this is several times quicker than `argwhere`."""
    return np.column_stack(np.divmod(np.flatnonzero(mask), mask.shape[1]))


def centres(mask: Mask) -> Floats:
    """The positions of a mask's true cells."""
    return (true_cells(mask)[:, ::-1] + 0.5) * STRIDE


def cap_height_of(log_heights: Floats) -> float:
    """In pixels, from the trait at some cells of text."""
    return 10 * float(np.exp(np.median(log_heights)))
