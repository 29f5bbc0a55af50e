"""The labels of one axis stand in a row and are set alike, which corrects what the network says of each alone."""

from dataclasses import replace

import numpy as np

from ..geometry import peaks, unit
from ..maps import Floats, Maps
from .labels import ELONGATED, MARK_REACH, TICK_ROLES, Label, join_pieces, measure

FAINTEST_MARK = 0.2
# The cosine within which two directions are one.
PARALLEL = 0.96
# The sine within which a row is taken as level or upright. Short labels give only a rough direction.
SQUARE_ROW = {True: 0.09, False: 0.18}
# Ratio of cap heights within which two labels may be set in one size.
SAME_SIZE = 1.35


def marks_of(maps: Maps, along: int) -> tuple[Floats, Floats]:
    return peaks((maps.x_tick, maps.y_tick)[along], FAINTEST_MARK)


def spans_across(labels: list[Label], along: int) -> Floats:
    return np.array([label.box[:, 1 - along] + np.array([-0.2, 0.2]) * label.height for label in labels])


def split_into_rows(labels: list[Label], along: int) -> list[list[Label]]:
    """One straight line along an axis passes through all of its labels. The fullest row is first."""
    rows = []
    while labels:
        spans = spans_across(labels, along)
        crossed = (spans[:, 0] <= spans[:, :1]) & (spans[:, :1] <= spans[:, 1])
        best = crossed[crossed.sum(1).argmax()]
        rows.append([label for label, member in zip(labels, best, strict=True) if member])
        labels = [label for label, member in zip(labels, best, strict=True) if not member]
    return rows


def common_direction(row: list[Label]) -> Floats:
    directions, weights = np.array([one.direction for one in row]), np.array([one.length / one.height for one in row])
    alike = directions @ directions.T > PARALLEL
    party = alike[(alike @ weights).argmax()]
    direction = unit(weights[party] @ directions[party])
    square = np.abs(direction).min() < SQUARE_ROW[bool(weights[party].max() > ELONGATED)]
    return np.round(direction) if square else direction


def fits_in(label: Label, row: list[Label], along: int, marks: Floats) -> bool:
    """Whether a label of another role stands in the row, in its size and direction, at a tick or a due place."""
    height, (low, high) = np.median([one.height for one in row]), np.median(spans_across(row, along), axis=0)
    places = np.sort([one.centre[along] for one in row])
    turned = label.length > ELONGATED * label.height and label.direction @ common_direction(row) < PARALLEL
    in_line = abs(label.centre[1 - along] - (low + high) / 2) < max(0.5 * height, (high - low) / 2 * along)
    overlaps = any(one.box[0, along] < label.box[1, along] and label.box[0, along] < one.box[1, along] for one in row)
    if turned or overlaps or not in_line or max(label.height / height, height / label.height) > SAME_SIZE:
        return False
    off = np.abs(marks - label.centre)
    if ((off[:, along] < 0.6 * height) & (off[:, 1 - along] < MARK_REACH)).any():
        return True
    step = np.median(np.diff(places)) if len(row) > 2 else np.inf
    return bool(abs(np.abs(places - label.centre[along]).min() - step) < 0.5 * height)


def set_alike(maps: Maps, row: list[Label]) -> list[Label]:
    if len(row) < 3:
        return row
    direction, height = common_direction(row), float(np.median([one.height for one in row]))

    def corrected(one: Label) -> Label:
        if one.length > 1.5 * ELONGATED * one.height and one.direction @ direction < PARALLEL:
            return one
        again = measure(maps, one.cells, direction, height if 0.6 < one.height / height < 1.6 else None)
        return replace(again, role=one.role, tick=one.tick)

    return join_pieces(maps, [corrected(one) for one in row])


def line_up(maps: Maps, labels: list[Label]) -> list[Label]:
    """The labels, with each axis' row completed and given one direction and size."""
    others = [label for label in labels if label.role not in TICK_ROLES]
    ticks = []
    for along, role in enumerate(TICK_ROLES):
        marks = marks_of(maps, along)[0]
        for number, row in enumerate(split_into_rows([label for label in labels if label.role == role], along)):
            while number < 2 and (late := [one for one in others if fits_in(one, row, along, marks)]):
                others = [one for one in others if all(one is not taken for taken in late)]
                row += [replace(one, role=role, tick=one.centre) for one in late]
            ticks += set_alike(maps, row)
    return ticks + others
