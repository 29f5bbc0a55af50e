"""Puts a value that is printed beside a marker or bar in the place of the measured one, where the two agree."""

import numpy as np

from .axes.numbers import parse_number
from .chart import Chart
from .text.labels import Label
from .view import View

LEGIBLE = 0.9
# Cap heights from a point within which its value is printed.
BESIDE = 2.5
# The two agree within this many times the axis' precision.
AGREEMENT = 1.5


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
        gaps = np.hypot(*np.maximum(0, np.maximum(note.box[0] - places, places - note.box[1])).T) / note.height
        # Of near neighbours with like values, the label is centred on its own.
        nearest = np.argsort(gaps + np.abs(places - note.centre).min(1) / note.height)[:2]
        near = [spots[k] for k in nearest if gaps[k] < BESIDE] if note.confidence > LEGIBLE else []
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
