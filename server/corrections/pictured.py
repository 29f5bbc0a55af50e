"""Corrections that are about the picture. `Trace` and `Reread` need the recognizer, so a worker makes them."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from touchplot.recognizer.chart import Chart, Doubt, Model, Series
from touchplot.server.corrections.base import WORDING, Corners, Edit, Place
from touchplot.server.corrections.placement import check_corners
from touchplot.server.corrections.points import measured
from touchplot.server.corrections.values import set_tips, tips_of


class Trace(Model):
    """Follows the line at a place in the picture, and adds it as a series."""

    label: ClassVar[str] = "trace a line"
    op: Literal["trace"]
    at: Place | None = Field(description="With null, nothing changes, but the next line is traced at once.")


class Reread(Model):
    """Recognises the plot between these corners afresh. The title and the description stay."""

    label: ClassVar[str] = "recognise again"
    op: Literal["reread"]
    corners: Corners


def with_line(chart: Chart, traced: Series) -> Chart:
    """Nobody has checked the new line yet."""
    series = [*chart.series, traced.model_copy(update={"id": 0})]
    return chart.model_copy(update={"series": series, "checked": False, "words_only": False})


def read_again(old: Chart, new: Chart) -> Chart:
    """What a caregiver may have written is kept."""
    return new.model_copy(update={name: getattr(old, name) for name in WORDING if getattr(old, name)})


class SetCorners(Edit):
    """Says where the axes end, and recognises nothing. The points keep their places in the picture."""

    label: ClassVar[str] = "move the corners"
    op: Literal["corners"]
    corners: Corners

    def apply(self, chart: Chart) -> None:
        chart.corners, chart.words_only = check_corners(self.corners), False
        top, right, bottom, left = np.hypot(*(np.roll(self.corners, -1, axis=0) - self.corners).T)
        chart.aspect = round(float((top + bottom) / (left + right)), 3)
        tips, empty = tips_of(chart), chart.model_copy(update={"series": []})
        for series in chart.series:
            series.printed = []
            for index, (pixel, (_, y)) in enumerate(zip(series.pixels, series.points, strict=False)):
                x, tip = measured(empty, series, pixel)
                series.points[index] = x, y
                if y is not None:
                    tips[series.id, index] = tip
        set_tips(chart, tips)


def to_fill_in(words_only: bool) -> Chart:
    """What a failed picture starts as. A reader may be sent it before it is done."""
    chart = Chart.blank(words_only)
    chart.doubts = [Doubt(code="unfinished", message="A caregiver has not finished this figure yet.")]
    if not words_only:
        chart.doubts.append(Doubt(code="no-scale", message="An axis has no scale, so its values are not known."))
    return chart
