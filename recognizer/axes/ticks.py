"""Pairs tick labels with tick marks, and splits them into axes."""

from dataclasses import dataclass

import numpy as np

from ..geometry import bounds, peaks
from ..maps import Floats, Maps, Role
from ..text.labels import MARK_REACH, Label, join_rows

FAINTEST_MARK = 0.2
# Pixels: how far along its axis a mark may be from where its label expects it.
SNAP = 7.0


@dataclass
class PrintedTick:
    """`mark` is the tick's position in the picture where the network found one. `labels` has one entry per row."""

    place: float
    mark: Floats | None
    labels: list[Label]

    @property
    def text(self) -> str:
        return join_rows(self.labels)

    @property
    def confidence(self) -> float:
        return min(label.confidence for label in self.labels)


def box_of(ticks: list[PrintedTick]) -> Floats:
    return bounds(np.vstack([label.box for tick in ticks for label in tick.labels]))


def pair(label: Label, along: int, marks: Floats, heights: Floats) -> PrintedTick:
    expected = label.tick[along]
    if np.abs(label.direction).max() > 0.98 and abs(expected - label.centre[along]) < SNAP / 2:
        expected = (expected + label.centre[along]) / 2
    off = np.abs(marks[:, along] - expected)
    across = np.abs(marks[:, 1 - along, None] - label.box[:, 1 - along]).min(1)
    cost = np.where(
        (off < max(SNAP, label.height * 0.7)) & (across < MARK_REACH), off + across / 8 - 4 * heights, np.inf
    )
    if not np.isfinite(cost).any():
        return PrintedTick(float(expected), None, [label])
    mark = marks[cost.argmin()]
    return PrintedTick(float(mark[along]), mark, [label])


def split_into_axes(ticks: list[PrintedTick], along: int) -> list[list[PrintedTick]]:
    """Labels of one axis overlap when seen along it. This is DBSCAN in one dimension, on intervals."""
    rows: list[list[PrintedTick]] = []
    end = -np.inf
    for tick in sorted(ticks, key=lambda tick: tick.labels[0].box[0, 1 - along]):
        label = tick.labels[0]
        if label.box[0, 1 - along] > end + label.height * 1.2:
            rows.append([])
        rows[-1].append(tick)
        end = max(end, label.box[1, 1 - along])
    return rows


def merge_rows(ticks: list[PrintedTick]) -> list[PrintedTick]:
    """Labels that point to one place are the rows of one label."""
    merged: list[PrintedTick] = []
    for tick in sorted(ticks, key=lambda tick: tick.place):
        if merged and tick.place - merged[-1].place < tick.labels[0].height * 0.7:
            merged[-1].labels += tick.labels
        else:
            merged.append(tick)
    return merged


def find_ticks(maps: Maps, labels: list[Label], along: int) -> list[list[PrintedTick]]:
    """The ticks of each axis that runs along x (0) or y (1), by rising position. The fullest axis is first."""
    layer, role = ((maps.x_tick, Role.X_TICK), (maps.y_tick, Role.Y_TICK))[along]
    marks, heights = peaks(layer, FAINTEST_MARK)
    ticks = [pair(label, along, marks, heights) for label in labels if label.role == role]
    return sorted(map(merge_rows, split_into_axes(ticks, along)), key=len, reverse=True)
