"""Shares out a figure's titles and legends among its panels."""

from dataclasses import replace

import numpy as np

from .axes.layout import Frame, is_nearest, overlap
from .geometry import bounds, gap_between, inside
from .maps import Floats, Maps, Picture, Role
from .series.legend import Entry, read_legend
from .text.labels import Label

# Cap heights above its plot within which a panel's own title stands.
TITLE_REACH = 4.5


def heads(label: Label, plots: list[Floats]) -> bool:
    """Whether a title is the first plot's: its own, its column's, or the whole figure's."""
    under = [plot for plot in plots if overlap(label.box[:, 0], plot[:, 0]) and plot[1, 1] > label.centre[1]]
    nearest = min(under, key=lambda plot: plot[0, 1], default=None)
    if nearest is None or not inside(label.box[:, :1], nearest[:, :1], 3 * label.height).all():
        return bool(label.centre[1] < min(plot[0, 1] for plot in plots)) or is_nearest(label.box, plots)
    return nearest is plots[0] or nearest[0, 1] - label.centre[1] > TITLE_REACH * label.height


def share_out(picture: Picture, maps: Maps, frame: Frame, frames: list[Frame]) -> tuple[Frame, list[Entry], bool]:
    """The frame with its own titles and notes only, its legend, and whether that is the whole figure's."""
    plots = [frame.plot, *(other.plot for other in frames if other is not frame)]
    legend = read_legend(picture, maps, frame.spare, frame.plot if len(plots) == 1 else bounds(np.vstack(plots)))
    if len(plots) == 1:
        return frame, legend, False
    spare = [one for one in frame.spare if (heads if one.role == Role.TITLE else is_near)(one, plots)]
    keys = [entry for entry in legend if entry.sample is not None]
    outside = [entry for entry in keys if not any(inside(entry.box.mean(0), plot) for plot in plots)]
    own = [entry for entry in legend if is_nearest(entry.box, plots)]
    apiece = len({int(np.argmin([gap_between(entry.box, plot) for plot in plots])) for entry in keys}) == len(plots)
    names = [entry.name for entry in keys]
    if (apiece and (not outside or len(set(names)) < len(names))) or any(
        entry not in outside and entry in keys for entry in own
    ):
        return replace(frame, spare=spare), own, False
    loose = [entry for entry in own if entry.sample is None]
    return replace(frame, spare=spare), list({entry.name: entry for entry in outside or keys}.values()) + loose, True


def is_near(label: Label, plots: list[Floats]) -> bool:
    return is_nearest(label.box, plots)


def share_titles(frames: list[Frame]) -> None:
    """An axis with no title takes that of another panel's which has the same labels."""
    for rulers in ([frame.x for frame in frames], [frame.y for frame in frames]):
        titles = {
            tuple(tick.text for _, tick in ruler.ticks): ruler.title for ruler in rulers if ruler.title and ruler.ticks
        }
        for ruler in rulers:
            ruler.title = ruler.title or titles.get(tuple(tick.text for _, tick in ruler.ticks))
