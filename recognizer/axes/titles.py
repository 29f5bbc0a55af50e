"""Finds the words that go with an axis: its title, and the multiplier of its numbers."""

import re

import numpy as np

from ..geometry import gap_between
from ..maps import Floats, Role
from ..text.labels import FOOTER, Label, join_rows
from .numbers import parse_multiplier, parse_number
from .ruler import Ruler
from .ticks import PrintedTick, box_of

# Cap heights from an axis' end within which a multiplier is printed.
MULTIPLIER_REACH = 9.0
# Cap heights between an axis' labels and its title, at most.
TITLE_REACH = 7.0
# The share of the plot's size by which a title may be off its middle, or its end off the plot's.
OFF_CENTRE = 0.16
ARROWS = "↑↓→←↗ "


def is_multiplier(label: Label) -> bool:
    """It stands where a tick label might, but no tick is printed as ×10⁴."""
    return bool(re.match(r"\(?[xX×]\s*1[0oO]", label.text)) and not parse_number(label.text)


def exponent_beside(label: Label, labels: list[Label]) -> str:
    """The text of a label of its own that stands raised at the end of a multiplier."""
    spot = np.array([label.box[1, 0], label.box[0, 1]])
    raised = (
        one for one in labels if one is not label and gap_between(one.box, np.array([spot, spot])) < label.height / 2
    )
    return next((one.text for one in raised), "") if is_multiplier(label) else ""


def find_multiplier(labels: list[Label], ticks: list[PrintedTick], along: int, plot: Floats) -> float | None:
    """None where one is printed but cannot be read.

    Plotting programs print it above the top of a vertical axis, and past the right end of a horizontal one.
    """
    box = box_of(ticks)
    end = np.array([box[:, 0].mean(), plot[0, 1]] if along else [plot[1, 0], box[:, 1].mean()])
    for label in labels:
        factor = parse_multiplier(label.text) or parse_multiplier(f"{label.text}^{exponent_beside(label, labels)}")
        # One that is printed just after the title reads as its end, and puts the title off centre.
        trailing = not along and label.role == Role.X_TITLE and re.search(r" ([x×] ?10\S+)$", label.text)
        if trailing and plot[1, 0] - label.box[1, 0] < 2 * label.height < (label.box[0, 0] - plot[0, 0]) / 1.2:
            return parse_multiplier(trailing[1])
        if not (factor or is_multiplier(label)):
            continue
        own = any(label is line for tick in ticks for line in tick.labels)
        beyond = label.centre[1] < plot[0, 1] + label.height if along else label.centre[1] > box[0, 1]
        near = np.hypot(*(label.centre - end)) < MULTIPLIER_REACH * label.height
        # A power that is the label of the other axis' end is no multiplier.
        in_company = any(o is not label and o.role == label.role and parse_multiplier(o.text) for o in labels)
        alone = is_multiplier(label) or not (in_company and label.role in (Role.X_TICK, Role.Y_TICK))
        if not own and beyond and near and alone:
            return factor
    return 1.0


def title_cost(label: Label, ruler: Ruler, plot: Floats) -> float:
    """How little the label looks like the axis' title, by its role and its place. From 3 on, it is not."""
    along, box, size = ruler.along, plot if ruler.box is None else ruler.box, np.ptp(plot, axis=0)
    own_role = label.role == (Role.X_TITLE, Role.Y_TITLE)[along]
    if FOOTER.match(label.text) or is_multiplier(label) or not re.search(r"[^\W\d]|%", label.text):
        return np.inf
    gap = min(gap_between(label.box, box), gap_between(label.box, plot) + label.height) / label.height / TITLE_REACH
    over_the_end = along and label.direction[0] > 0.9 and label.centre[1] < box[0, 1]
    if over_the_end:
        flush = abs(label.box[0, 0] - box[0, 0]) < 4 * label.height or label.box[0, 0] < box[0, 0] < label.box[1, 0]
        return gap + 0.5 if own_role or (flush and label.text[0] in "↑↓") else np.inf
    centred = abs(label.centre[along] - plot[:, along].mean()) < OFF_CENTRE * size[along]
    at_end = abs(label.box[1 - along, along] - plot[1 - along, along]) < OFF_CENTRE / 2 * size[along]
    side = box[:, 1 - along].mean() - plot[:, 1 - along].mean()
    outside = (label.centre[1 - along] - box[:, 1 - along].mean()) * side > 0
    if own_role:
        return gap + (0 if centred else 0.7 if at_end else 2.2)
    parallel = abs(label.direction[along]) > 0.9 and label.role != Role.LEGEND and (along or side > 0)
    return 2 + 2 * gap if centred and outside and parallel and ruler.box is not None else np.inf


def find_title(labels: list[Label], ruler: Ruler, other: Ruler | None, plot: Floats) -> str | None:
    """`labels` holds no axis' ticks. `other` is the axis on the opposite side."""
    if ruler.box is not None and other is not None and other.box is not None:
        labels = [one for one in labels if gap_between(one.box, ruler.box) < gap_between(one.box, other.box)]
    costs = [title_cost(label, ruler, plot) - min(0.3, label.length / label.height / 30) for label in labels]
    if min(costs, default=np.inf) > 2.6:
        return None
    first = labels[int(np.argmin(costs))]
    lines = [
        one
        for one, cost in zip(labels, costs, strict=True)
        if one is first
        or (
            (cost < 3 or one.role == first.role)
            and not FOOTER.match(one.text)
            and gap_between(one.box, first.box) < 1.1 * first.height
            and 0.8 < one.height / first.height < 1.25
            and one.direction @ first.direction > 0.9
        )
    ]
    return join_rows(lines).strip(ARROWS) or None
