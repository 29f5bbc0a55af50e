"""Shares out a figure's titles and legends among its panels."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from .axes.layout import Frame, find_titles
from .axes.ruler import Concern
from .chart import Chart
from .checking.refusals import EmptyAxes
from .geometry import bounds, gap_between, inside, is_nearest, overlap
from .maps import Floats, Maps, Picture, Role
from .measuring.assemble import as_doubt
from .series.legend import Entry, read_legend
from .text.labels import Label
from .view import View

Panel = Chart | EmptyAxes

# Cap heights above its plot within which a panel's own title stands.
TITLE_REACH = 4.5
# The share of the largest panel's area that another has at least.
LIKE_A_PANEL = 0.5


@dataclass(frozen=True)
class Share:
    """A panel's frame with its own titles and notes only, and its legend."""

    frame: Frame
    legend: list[Entry]
    legend_is_shared: bool = False


def charts_among(panels: Iterable[Panel]) -> list[Chart]:
    return [one for one in panels if isinstance(one, Chart)]


def mark_panel_titles(labels: list[Label], plots: list[Floats]) -> None:
    """Between two panels, the lower one's title can pass for a label of the upper one's axis."""
    for plot in plots if len(plots) > 1 else ():
        over = [
            one
            for one in labels
            if 0 < plot[0, 1] - one.centre[1] < 2.2 * one.height and plot[0, 0] < one.centre[0] < plot[1, 0]
        ]
        if len(over) == 1 and abs(over[0].centre[0] - plot[:, 0].mean()) < 0.05 * np.ptp(plot[:, 0]):
            over[0].role = Role.TITLE


def heads(label: Label, plots: list[Floats]) -> bool:
    """Whether a title is the first plot's: its own, its column's, or the whole figure's."""
    under = [plot for plot in plots if overlap(label.box[:, 0], plot[:, 0]) and plot[1, 1] > label.centre[1]]
    nearest = min(under, key=lambda plot: plot[0, 1], default=None)
    if nearest is None or not inside(label.box[:, :1], nearest[:, :1], 3 * label.height).all():
        return bool(label.centre[1] < min(plot[0, 1] for plot in plots)) or is_nearest(label.box, plots)
    return nearest is plots[0] or nearest[0, 1] - label.centre[1] > TITLE_REACH * label.height


def figure_legend(legend: list[Entry], own: list[Entry], plots: list[Floats], shares_x: bool) -> list[Entry] | None:
    """The entries that the first plot takes from the whole figure, or None where those nearest to it are its own."""
    keys = [entry for entry in legend if entry.sample is not None]
    outside = [entry for entry in keys if not any(inside(entry.box.mean(0), plot) for plot in plots)]
    apiece = len({int(np.argmin([gap_between(entry.box, plot) for plot in plots])) for entry in keys}) == len(plots)
    repeats = len({entry.name for entry in keys}) < len(keys)
    holds_keys = any(entry in keys and entry not in outside for entry in own)
    # A legend inside another plot is that chart's alone, unless the two have one scale.
    if holds_keys or (apiece and (repeats or not outside)) or not (outside or shares_x):
        return None
    return list({entry.name: entry for entry in outside or keys}.values()) + [one for one in own if one.sample is None]


def share_out(picture: Picture, maps: Maps, frame: Frame, frames: list[Frame]) -> Share:
    plots = [frame.plot, *(other.plot for other in frames if other is not frame)]
    legend = read_legend(picture, maps, frame.spare, bounds(np.vstack(plots)))
    if len(plots) == 1:
        return Share(frame, legend)
    own = [entry for entry in legend if is_nearest(entry.box, plots)]
    shared = figure_legend(legend, own, plots, shares_x=sum(one.x.texts == frame.x.texts for one in frames) > 1)
    spare = [
        one for one in frame.spare if (heads(one, plots) if one.role == Role.TITLE else is_nearest(one.box, plots))
    ]
    return Share(replace(frame, spare=spare), own if shared is None else shared, shared is not None)


def title_axes(frames: list[Frame]) -> None:
    """An axis with no title takes that of another panel's which has the same labels."""
    for frame in frames:
        find_titles(frame)
    for rulers in ([frame.x for frame in frames], [frame.y for frame in frames]):
        titles = {ruler.texts: ruler.title for ruler in rulers if ruler.title and ruler.ticks}
        for ruler in rulers:
            ruler.title = ruler.title or titles.get(ruler.texts)


def has_scales(frame: Frame, found: Panel | None) -> bool:
    """Whether both axes have labels, and that of the values has numbers."""
    values = frame.x if isinstance(found, Chart) and found.horizontal else frame.y
    return bool(frame.x.ticks and frame.y.ticks and values.scale != "category")


def settle_panels(view: View, frames: list[Frame], found: list[Panel | None]) -> list[Panel]:
    """Beside a chart with scales, a small one without is a table or a drawing.

    A panel that the locator saw, and that is left out, is a doubt for the others unless it is small and bare.
    """
    areas = [np.ptp(frame.plot, axis=0).prod() for frame in frames]
    scaled = list(map(has_scales, frames, found))
    least = LIKE_A_PANEL * max((area for area, its in zip(areas, scaled, strict=True) if its), default=0)
    kept, missed = list[Panel](), list[Floats]()
    for frame, one, area, its in zip(frames, found, areas, scaled, strict=True):
        seen = sum(bool(inside(box.mean(0), frame.plot)) for box in view.panels)
        if one and (its or area > least):
            kept.append(one)
            # A scale of numbers that runs through both settles it, but any labels pass for one row of categories.
            if seen > 1 and isinstance(one, Chart) and "category" in (frame.x.scale, frame.y.scale):
                message = "This may be two charts that stand close together, read as one."
                one.doubts.append(as_doubt(view, Concern("joined-panels", message, frame.plot)))
        elif seen and (one or its or area > LIKE_A_PANEL * max(areas)):
            missed.append(frame.plot)
    for chart in charts_among(kept) if missed else ():
        message = "The figure seems to have another panel, which could not be read."
        chart.doubts.append(as_doubt(view, Concern("unread-panel", message, missed[0])))
    return kept
