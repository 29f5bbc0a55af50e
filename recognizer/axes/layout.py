"""Gives each plot its frame: its axes with their titles, and how far it reaches."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..geometry import bounds, is_nearest, reading_order
from ..maps import Floats, Maps, Role
from ..text.labels import FOOTER, TICK_ROLES, Label
from ..view import View
from .calibrate import calibrate
from .choice import find_second_axis, marks_box, read_rulers
from .panels import join_parts, split_panels
from .roles import take_ticks_from_titles, take_title_from_ticks
from .ruler import Ruler
from .ticks import PrintedTick, find_ticks, shared_zeros
from .titles import find_title, is_multiplier


@dataclass
class Frame:
    """The plot area's corners and its axes. `x` runs across the picture and `y` up it.

    `spare` holds the labels that are no ticks of these axes.
    """

    plot: Floats
    x: Ruler
    y: Ruler
    y2: Ruler | None = None
    spare: list[Label] = field(default_factory=list)


def reach_of(ruler: Ruler, plot: Floats) -> Floats:
    """The plot's ends along the axis. It takes in every tick, and no axis runs on for long without a number."""
    places = ruler.places
    ends = bounds(np.array([*plot[:, ruler.along], *places]))
    if len(places) < 4 or ruler.scale == "log":
        return ends
    room, printed = 2.1 * float(np.diff(places).max()), [tick.place for tick in ruler.printed]
    return np.clip(ends, min(printed) - room, max(printed) + room)


def read_frame(labels: list[Label], rows: list[list[list[PrintedTick]]], plots: list[Floats]) -> Frame:
    """The frame of the first plot."""
    (x, *_), (y, *others) = (read_rulers(labels, rows[along], along, plots) for along in (0, 1))
    plot = np.column_stack([reach_of(x, plots[0]), reach_of(y, plots[0])])
    y2 = find_second_axis(y, [one for one in others if is_nearest(marks_box(one), plots)], plot)
    if y2 and y.box is not None and y2.box is not None and y2.box[0, 0] < y.box[0, 0]:
        y, y2 = y2, y

    used = {id(label) for ruler in (x, y, y2) if ruler for tick in ruler.printed for label in tick.labels}
    spare = [
        one for one in labels if id(one) not in used and (one.role not in TICK_ROLES or is_nearest(one.box, plots))
    ]
    return Frame(plot, x, y, y2, [replace(one, role=Role.NOTE) if one.role in TICK_ROLES else one for one in spare])


def find_titles(frame: Frame) -> None:
    labels = [label for label in frame.spare if label.text]
    for ruler, opposite in ((frame.x, None), (frame.y, frame.y2), (frame.y2, frame.y)):
        if ruler:
            ruler.title = find_title(labels, ruler, opposite, frame.plot)


def read_frames(maps: Maps, labels: list[Label], plots: list[Floats], view: View) -> list[Frame]:
    """One for each panel, in reading order."""

    def rows_along(along: int) -> list[list[PrintedTick]]:
        rows = find_ticks(maps, [label for label in labels if not is_multiplier(label)], along)
        return [[replace(tick, uneven=view.is_photo) for tick in row] for row in rows]

    take_ticks_from_titles(labels, plots[0])
    labels = labels + shared_zeros(labels)
    rows = [rows_along(0), rows_along(1)]
    plots = split_panels(labels, rows, join_parts(labels, rows, plots))
    if not any(label.role == Role.X_TITLE and not FOOTER.match(label.text) for label in labels):
        take_title_from_ticks(rows[0], plots[0])
        rows[0] = rows_along(0)
    return [read_frame(labels, rows, [plots[i], *plots[:i], *plots[i + 1 :]]) for i in reading_order(plots)]


def as_values(ruler: Ruler, plot: Floats) -> Ruler:
    """Only the axis that the data runs along may have categories."""
    if ruler.scale != "category":
        return ruler
    numeric = calibrate(ruler.printed, ruler.along, plot, ruler.factor, may_be_category=False)
    return replace(numeric, title=ruler.title, printed=ruler.printed)


def oriented(frame: Frame, sideways: bool) -> Frame:
    if sideways:
        return replace(frame, x=as_values(frame.x, frame.plot), y2=None)
    return replace(frame, y=as_values(frame.y, frame.plot))
