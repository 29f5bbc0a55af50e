"""Corrections to a figure's words, and its approval."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, StringConstraints

from touchplot.recognizer.chart import Annotation, Chart
from touchplot.server.corrections.base import WORDING, AxisKey, Edit, Index, Line, axis_of, item_of
from touchplot.server.corrections.values import lacks_scale, read_value
from touchplot.server.store.errors import Unfit
from touchplot.server.text import printable


class SetText(Edit):
    label: ClassVar[str] = "change the text"
    op: Literal["text"]
    field: Literal["title", "caption", "description", "nearby_text"]
    text: Annotated[str, StringConstraints(max_length=10_000)]

    def apply(self, chart: Chart) -> None:
        setattr(chart, self.field, "\n".join(map(printable, self.text.splitlines())).strip() or None)


class SetAxisText(Edit):
    label: ClassVar[str] = "rename an axis"
    op: Literal["axis-text"]
    axis: AxisKey
    field: Literal["label", "unit"]
    text: Line

    def apply(self, chart: Chart) -> None:
        setattr(axis_of(chart, self.axis), self.field, self.text or None)


class SetAnnotation(Edit):
    """Types any of a note's text and values. A reference line is a note with only one value."""

    label: ClassVar[str] = "change a note"
    op: Literal["annotation"]
    index: Index | None = Field(None, description="With none, the note is new.")
    text: Line | None = None
    x: Line | None = None
    y: Line | None = None

    def apply(self, chart: Chart) -> None:
        if self.index is None:
            chart.annotations.append(Annotation(kind="note"))
        note = chart.annotations[-1] if self.index is None else item_of(chart.annotations, self.index, "note")
        if self.text is not None:
            note.text = self.text or None
        if self.x is not None:
            note.x = read_value(chart.x_axis, self.x) if self.x else None
        if self.y is not None:
            note.y = float(read_value(chart.y_axis, self.y)) if self.y else None
        if self.x is not None or self.y is not None:
            note.kind = "reference-line" if (note.x is None) != (note.y is None) else "note"


class DeleteAnnotation(Edit):
    label: ClassVar[str] = "delete a note"
    op: Literal["delete-annotation"]
    index: Index

    def apply(self, chart: Chart) -> None:
        chart.annotations.remove(item_of(chart.annotations, self.index, "note"))


class KeepWordsOnly(Edit):
    """The picture is no chart, so whatever was read from it goes."""

    label: ClassVar[str] = "keep only the description"
    op: Literal["words-only"]

    def apply(self, chart: Chart) -> None:
        for name, value in Chart.blank(words_only=True):
            if name not in WORDING:
                setattr(chart, name, value)


class SettleDoubt(Edit):
    """One doubt has been looked into."""

    label: ClassVar[str] = "settle a doubt"
    op: Literal["settle"]
    index: Index

    def apply(self, chart: Chart) -> None:
        doubt = item_of(chart.doubts, self.index, "doubt")
        if doubt.code == "no-scale" and lacks_scale(chart):
            raise Unfit("This axis still has no scale. Give its first and last values.")
        chart.doubts.remove(doubt)


class Approve(Edit):
    """Marks the figure as checked, and ends its doubts. That an axis has no scale is still said."""

    label: ClassVar[str] = "approve"
    op: Literal["approve"]

    def apply(self, chart: Chart) -> None:
        if chart.words_only and not chart.description:
            raise Unfit("Write the description first.")
        if not chart.words_only and not any(series.points for series in chart.series) and lacks_scale(chart):
            raise Unfit("There is nothing in this figure yet. Give its axes their values, and add its points.")
        chart.checked = True
        chart.doubts = [doubt for doubt in chart.doubts if doubt.code == "no-scale" and lacks_scale(chart)]
