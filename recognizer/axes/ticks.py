"""Pairs tick labels with tick marks, and splits them into axes."""

from dataclasses import dataclass, replace

import numpy as np

from ..geometry import bounds
from ..maps import Floats, Maps, Role
from ..text.labels import MARK_REACH, TICK_ROLES, Label, join_rows
from ..text.rows import marks_of, spans_across, split_into_rows

# Pixels: how far along its axis a mark may be from where its label expects it.
SNAP = 7.0


@dataclass
class PrintedTick:
    """`mark` is the tick's position in the picture where the network found one. `labels` has one entry per row.

    `uneven` is true in a photo, where a curl or a slant that is left in the view may crowd the ticks towards one end.
    """

    place: float
    mark: Floats | None
    labels: list[Label]
    uneven: bool = False

    @property
    def text(self) -> str:
        return join_rows(self.labels)

    @property
    def as_read(self) -> str:
        return self.labels[0].as_read if len(self.labels) == 1 else self.text

    @property
    def confidence(self) -> float:
        return min(label.confidence for label in self.labels)


def box_of(ticks: list[PrintedTick]) -> Floats:
    return bounds(np.vstack([label.box for tick in ticks for label in tick.labels]))


def expected_places(labels: list[Label], along: int, marks: Floats, heights: Floats) -> Floats:
    """Where each label's tick should be. Slanted labels have theirs all at the middle, or all at the nearer end."""
    centres, guessed = (np.array([getattr(one, name)[along] for one in labels]) for name in ("centre", "tick"))
    if np.median([np.abs(one.direction).max() for one in labels]) > 0.98:
        return np.where(np.abs(guessed - centres) < SNAP / 2, (guessed + centres) / 2, guessed)
    to_end = np.array([one.direction[along] * one.length / 2 for one in labels])
    lean = float(np.median((guessed - centres) / (to_end + 1e-6)))
    height = np.median([one.height for one in labels])
    options = [guessed, centres] + [centres + np.sign(lean * to_end) * (np.abs(to_end) + k * height) for k in (0, 0.6)]
    hits = [(heights * (np.abs(places[:, None] - marks[:, along]) < SNAP / 2)).max(1, initial=0) for places in options]
    liking = (0.05, 0, 0.1, 0.11) if abs(lean) > 0.4 else (0.1, 0.05, 0, 0)
    return np.asarray(options[int(np.argmax(np.mean(hits, axis=1) + liking))])


def pair(label: Label, expected: float, along: int, marks: Floats, heights: Floats) -> PrintedTick:
    off = np.abs(marks[:, along] - expected)
    across = np.abs(marks[:, 1 - along, None] - label.box[:, 1 - along]).min(1)
    cost = np.where(
        (off < max(SNAP, label.height * 0.7)) & (across < MARK_REACH), off + across / 8 - 4 * heights, np.inf
    )
    if not np.isfinite(cost).any():
        return PrintedTick(float(expected), None, [label])
    mark = marks[cost.argmin()]
    return PrintedTick(float(mark[along]), mark, [label])


def is_second_line(row: list[Label], first: list[Label]) -> bool:
    """Whether a row along x holds the rest of the labels of another, as in “Jan” over “2020”."""
    spans, height = spans_across(row, 0), np.median([label.height for label in first])
    top, bottom = np.median(spans_across(first, 0), axis=0)
    places = np.array([label.centre[0] for label in first])
    under = [np.abs(places - label.centre[0]).min() < height for label in row]
    gap = max(np.median(spans[:, 0]) - bottom, top - np.median(spans[:, 1]))
    return bool(gap < height and np.mean(under) > 0.6)


def split_into_axes(labels: list[Label], along: int) -> list[list[Label]]:
    axes: list[list[list[Label]]] = []
    for row in split_into_rows(labels, along):
        if not along and (axis := next((a for a in axes if any(is_second_line(row, line) for line in a)), None)):
            axis.append(row)
        else:
            axes.append([row])
    return [[label for row in axis for label in row] for axis in axes]


def merge_lines(ticks: list[PrintedTick], along: int) -> list[PrintedTick]:
    """Labels that point to one place are the lines of one label."""
    merged: list[PrintedTick] = []
    for tick in sorted(ticks, key=lambda tick: tick.place):
        label = tick.labels[0]
        near = merged and tick.place - merged[-1].place < label.height * 0.7
        stacked = merged and not along and abs(label.centre[0] - merged[-1].labels[0].centre[0]) < label.height
        if near or (stacked and abs(label.direction[0]) > 0.98):
            merged[-1].labels += tick.labels
        else:
            merged.append(tick)
    return merged


def shared_zeros(labels: list[Label]) -> list[Label]:
    """An O or 0 below and to the left of where the axes meet is a label of both. Returns a copy for the vertical one."""
    uprights = [label for label in labels if label.role == Role.Y_TICK]
    zeros = []
    for label in (one for one in labels if one.role == Role.X_TICK and one.text in ("0", "O", "o")):
        aside = (label.tick - label.centre) * (1, -1) / label.height
        column = [one for one in uprights if abs(one.box[1, 0] - label.box[1, 0]) < 1.5 * label.height]
        if aside.min() > 0.35 and column and all(abs(one.tick[1] - label.tick[1]) > label.height for one in column):
            zeros.append(replace(label, role=Role.Y_TICK, centre=np.array([column[0].centre[0], label.tick[1]])))
    return zeros


def find_ticks(maps: Maps, labels: list[Label], along: int) -> list[list[PrintedTick]]:
    """The ticks of each axis that runs along x (0) or y (1), by rising position. The fullest axis is first."""
    marks, heights = marks_of(maps, along)
    axes = split_into_axes([label for label in labels if label.role == TICK_ROLES[along]], along)
    rows = []
    for axis in axes:
        places = zip(axis, expected_places(axis, along, marks, heights), strict=True)
        rows.append(merge_lines([pair(label, place, along, marks, heights) for label, place in places], along))
    return sorted(rows, key=len, reverse=True)
