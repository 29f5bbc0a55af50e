"""The list of corrections, and the checks that a chart passes after any of them."""

from typing import Annotated, Literal

from pydantic import Field

from touchplot.recognizer.chart import Chart, Model
from touchplot.server.corrections import axes, pictured, points, series, wording
from touchplot.server.corrections.base import Edit
from touchplot.server.exports import UNDRAWABLE, can_be_drawn
from touchplot.server.store.errors import Unfit

# Far more than a reader can tell apart. Hundreds would take seconds to draw.
MAX_SERIES = 50
CANNOT_BE_DRAWN = "This chart cannot be drawn. Check that its points and ticks fit its axes."


class Travel(Model):
    """Takes back the last correction, whoever made it, or makes it again."""

    op: Literal["undo", "redo"]


AnyEdit = Annotated[
    wording.SetText
    | wording.SetAxisText
    | wording.SetAnnotation
    | wording.DeleteAnnotation
    | wording.KeepWordsOnly
    | wording.SettleDoubt
    | wording.Approve
    | axes.SetTick
    | axes.SetScale
    | points.MovePoint
    | points.AddPoint
    | points.DeletePoint
    | points.SetRow
    | series.RenameSeries
    | series.AddSeries
    | series.DeleteSeries
    | series.SetSeriesKind
    | series.SetSeriesAxis
    | series.MergeSeries
    | series.SplitSeries
    | series.SwapSeries
    | pictured.SetCorners
    | pictured.Trace
    | pictured.Reread
    | Travel,
    Field(discriminator="op"),
]


def corrected(chart: Chart, edit: Edit) -> Chart:
    chart = chart.model_copy(deep=True)
    try:
        edit.apply(chart)
    except UNDRAWABLE as error:
        raise Unfit(CANNOT_BE_DRAWN) from error
    return made_whole(chart)


def made_whole(chart: Chart) -> Chart:
    """With its kind and its series' ids brought up to date, and known to be valid and drawable."""
    if len(chart.series) > MAX_SERIES:
        raise Unfit(f"A chart may have at most {MAX_SERIES} series.")
    if kinds := {one.kind for one in chart.series}:
        chart.kind = kinds.pop() if len(kinds) == 1 else "mixed"
    try:
        chart = Chart.model_validate(chart.model_dump())
    except UNDRAWABLE as error:
        raise Unfit(CANNOT_BE_DRAWN) from error
    if not can_be_drawn(chart):
        raise Unfit(CANNOT_BE_DRAWN)
    return chart
