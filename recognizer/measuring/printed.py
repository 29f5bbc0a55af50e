"""Uses the values that are printed beside markers and bars: for a missing scale, and in place of measured ones."""

from dataclasses import replace

import numpy as np

from ..axes.calibrate import calibrate
from ..axes.layout import Frame
from ..axes.numbers import parse_number
from ..axes.ticks import PrintedTick
from ..chart import Chart
from ..geometry import overhang
from ..series.extract import Marks
from ..text.labels import Label
from ..view import View

# The reader's confidence. It may be low, since agreement with the measured value confirms the reading.
READABLE = 0.6
# Cap heights from a point within which its value is printed.
BESIDE = 2.5
# The two agree within this many times the axis' precision.
AGREEMENT = 1.5
# Printed values give a scale when this many of them, and this share, lie on one.
FEWEST_FOR_SCALE = 3
SHARE_FOR_SCALE = 0.7


def scale_from_printed_values(frame: Frame, marks: Marks) -> Frame:
    """Many charts for the public leave out the axis of values, and print each value instead."""
    along = int(marks.bars_along != 1)
    blank = (frame.x, frame.y)[along]
    if blank.scale != "unknown":
        return frame
    tips = np.vstack([one.markers for one in marks.series])
    for box in (box for one in marks.series for box in one.boxes):
        tip = box.mean(0)
        tip[along] = max(box[:, along], key=lambda end: abs(end - marks.bars_base))
        tips = np.vstack([tips, tip])
    if not len(tips):
        return frame
    ticks = []
    for note in (label for label in frame.spare if parse_number(label.text)):
        gaps = np.hypot(*overhang(tips, note.box).T)
        tip = tips[np.argmin(gaps + np.abs(tips - note.centre)[:, 1 - along])]
        if gaps.min() < BESIDE * note.height:
            # Labels are rounded, so each is allowed the slack of one whose tick was not found.
            ticks.append(PrintedTick(float(tip[along]), None, [note]))
    ruler = calibrate(sorted(ticks, key=lambda tick: tick.place), along, frame.plot, 1.0, may_be_category=False)
    values = {tick.value for _, tick in ruler.ticks}
    if ruler.concerns or len(values) < FEWEST_FOR_SCALE or len(ruler.ticks) < SHARE_FOR_SCALE * len(ticks):
        return frame
    ruler = replace(ruler, ticks=[], title=blank.title)
    return replace(frame, y=ruler) if along else replace(frame, x=ruler)


def adopt_printed_values(chart: Chart, notes: list[Label], view: View) -> list[Label]:
    """Changes the chart's values. Returns the notes that are not such values."""
    spots = [
        (series, i)
        for series in chart.series
        if chart.value_axis(series).scale in ("linear", "log")
        for i in (series.markers if series.kind == "line" else range(len(series.points)))
    ]
    if not spots:
        return notes
    places = view.working_pixels(np.array([series.pixels[i] for series, i in spots]))
    others = []
    for note in notes:
        readings = [number.value for mark in ".," if (number := parse_number(note.text, mark))]
        gaps = np.hypot(*overhang(places, note.box).T) / note.height
        # Of near neighbours with like values, the label is centred on its own.
        nearest = np.argsort(gaps + np.abs(places - note.centre).min(1) / note.height)[:2]
        near = [spots[k] for k in nearest if gaps[k] < BESIDE] if note.confidence > READABLE else []
        for (series, i), value in ((spot, value) for spot in near for value in readings):
            axis, (x, y) = chart.value_axis(series), series.points[i]
            slack = AGREEMENT * (axis.precision or 0) * (abs(value) if axis.scale == "log" else 1)
            if y is not None and abs(value - y) <= slack and i not in series.printed:
                series.points[i] = (x, value)
                series.printed = sorted([*series.printed, i])
                break
        else:
            others.append(note)
    return others
