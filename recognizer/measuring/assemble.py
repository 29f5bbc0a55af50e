"""Puts axes, series, notes and doubts together as a Chart."""

from difflib import SequenceMatcher

import numpy as np

from ..axes.layout import Frame
from ..axes.ruler import Concern, Ruler
from ..chart import Chart, Doubt, Series
from ..geometry import box_around, corners_of, inside
from ..maps import Maps, Role
from ..series.extract import Marks
from ..series.found import Found
from ..series.names import COLORED, color_of, hue_gap, ink_color
from ..series.styles import style_of
from ..text.labels import join_rows
from ..view import View
from .annotations import find_annotations
from .bars import lay_out, measure_bars
from .points import measure_points, pixels_of
from .printed import adopt_printed_values

# How much better one y axis must suit a series than the other, for the choice to stand without a doubt.
CLEAR_CHOICE = 0.35
# The share of the plot within which an axis is at its edge.
AT_EDGE = 0.03


def affinity(view: View, maps: Maps, one: Found, ruler: Ruler) -> float:
    """Charts tie a series to an axis by printing both in one colour, or by repeating its name in the title."""
    assert ruler.box is not None
    color = ink_color(view, ruler.box)
    tinted = 1 - hue_gap(color, color_of(maps, one))
    name, title = (one.name or "").lower(), (ruler.title or "").lower()
    shared = SequenceMatcher(None, name, title).find_longest_match().size
    return tinted * (1 if np.ptp(color) > COLORED else 0.01) + (shared > 2) * shared / max(len(name), 1)


def on_second_axis(view: View, maps: Maps, series: list[Found], frame: Frame) -> tuple[list[bool], list[Concern]]:
    if frame.y2 is None:
        return [False] * len(series), []
    leanings = np.array([affinity(view, maps, one, frame.y2) - affinity(view, maps, one, frame.y) for one in series])
    second = leanings > CLEAR_CHOICE / 2
    if len(series) > 1 and not second.any():
        second[np.argmax(leanings + np.arange(len(series)) * 0.03)] = True
    if np.sum(np.abs(leanings) < CLEAR_CHOICE) <= (len(series) == 2):
        return second.tolist(), []
    message = "The chart has two vertical axes. Check which one each series belongs to."
    return second.tolist(), [Concern("second-axis", message, frame.y2.box)]


def crossing(frame: Frame, along: int) -> float | None:
    """Where an axis is printed across the plot, from 0 to 1, if its numbers stand inside it and not at an edge."""
    ruler = (frame.x, frame.y)[along]
    marks = [tick.mark[1 - along] for tick in ruler.printed if tick.mark is not None]
    if not marks or ruler.box is None or not inside(ruler.box.mean(0), frame.plot):
        return None
    low, high = frame.plot[:, 1 - along]
    share = float((np.median(marks) - low) / (high - low))
    return round(share if along else 1 - share, 3) if AT_EDGE < share < 1 - AT_EDGE else None


def as_doubt(view: View, concern: Concern) -> Doubt:
    where = None if concern.box is None else box_around(view.input_pixels(corners_of(concern.box)))
    return Doubt(code=concern.code, message=concern.message, where=where)


def assemble(view: View, maps: Maps, frame: Frame, marks: Marks, concerns: list[Concern]) -> Chart:
    sideways, labels = marks.bars_along == 1, frame.spare
    x, y = (frame.y, frame.x) if sideways else (frame.x, frame.y)
    bars = [one for one in marks.series if one.kind == "bar"]
    layout = lay_out(bars, x, marks.bars_base) if bars else None
    x = layout.ruler if layout else x
    second, binding_concerns = on_second_axis(view, maps, marks.series, frame)
    series: list[Series] = []
    for one, on_y2 in zip(marks.series, second, strict=True):
        values = frame.y2 if on_y2 and frame.y2 else y
        if layout and one.kind == "bar":
            series.append(measure_bars(view, one, style_of(maps, one), layout, values))
        else:
            series.append(measure_points(view, one, style_of(maps, one), x, values))
        series[-1].axis = "y2" if on_y2 else "y"

    rulers = [x, y, *([frame.y2] if frame.y2 else [])]
    x_axis, y_axis, *y2_axis = (ruler.axis(frame.plot[:, ruler.along], view.pixel) for ruler in rulers)
    x_axis.crosses_at, y_axis.crosses_at = crossing(frame, x.along), crossing(frame, y.along)
    concerns = [*(c for ruler in rulers for c in ruler.concerns), *binding_concerns, *concerns]
    kinds = {one.kind for one in series}
    top_left, top_right, bottom_right, bottom_left = pixels_of(view, corners_of(frame.plot))
    title = join_rows(
        [label for label in labels if label.role == Role.TITLE and label.text]
    )  # a stray digit or two is none
    chart = Chart(
        kind=kinds.pop() if len(kinds) == 1 else "mixed",
        title=title if any(map(str.isalpha, title)) or len(title) > 3 else None,
        corners=(top_left, top_right, bottom_right, bottom_left),
        aspect=round(float(np.divide(*np.ptp(frame.plot, axis=0))), 3),
        x_axis=x_axis,
        y_axis=y_axis,
        y2_axis=y2_axis[0] if y2_axis else None,
        series=series,
        horizontal=sideways,
        stacked=bool(layout and layout.stacked),
        edges=layout.edges if layout else None,
        doubts=[as_doubt(view, concern) for concern in concerns],
    )
    notes = [one for one in labels if one.role in (Role.NOTE, Role.LEGEND) and not one.is_name]
    notes = adopt_printed_values(chart, notes, view)
    chart.annotations = find_annotations(view.image, notes, x, y, frame.plot, marks.series, marks.references)
    return chart
