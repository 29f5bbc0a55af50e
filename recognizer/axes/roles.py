"""Corrects the network where it takes a title for a tick label under a plot, or the other way round."""

import re

import numpy as np

from ..maps import Floats, Role
from ..text.labels import Label
from .numbers import parse_number
from .ticks import PrintedTick


def take_title_from_ticks(rows: list[list[PrintedTick]], plot: Floats) -> None:
    """A title looks like a label where it is set close under the middle one, or in their row at the axis' arrow."""
    row = rows[0] if rows else []
    longer = [tick for tick in row if len(tick.labels) > 1]
    if len(longer) == 1 and len(row) > 2 and abs(longer[0].place - plot[:, 0].mean()) < 0.06 * np.ptp(plot[:, 0]):
        max(longer[0].labels, key=lambda label: abs(label.centre[1] - plot[:, 1].mean())).role = Role.X_TITLE
    elif len(row) > 3 and row[-1].labels[0].box[1, 0] > plot[1, 0] - 0.08 * np.ptp(plot[:, 0]):
        plain = [len(tick.text) == 1 or bool(parse_number(tick.text)) for tick in row]
        steps = np.diff([tick.place for tick in row])
        odd = row[-1].mark is None or abs(steps[-1] / np.median(steps[:-1]) - 1) > 0.15
        if all(plain[:-1]) and odd and not re.search(r"\d", row[-1].text) and (not plain[-1] or row[-2].text.isdigit()):
            row[-1].labels[0].role = Role.X_TITLE


def take_ticks_from_titles(labels: list[Label], plot: Floats) -> None:
    """Two or three long labels, each far from the next, look like titles. But an axis has one title in a row."""
    under = [
        one
        for one in labels
        if 0 < one.centre[1] - plot[1, 1] < 3.5 * one.height and plot[0, 0] < one.centre[0] < plot[1, 0]
    ]
    if len(under) > 1 and sum(one.role == Role.X_TICK for one in under) < 2:
        first = min(under, key=lambda one: one.centre[1])
        row = [one for one in under if one.centre[1] - first.centre[1] < first.height / 2]
        for one in row if len(row) > 1 else ():
            one.role, one.tick = Role.X_TICK, np.array([one.centre[0], plot[1, 1]])
