"""What all corrections share."""

from typing import Annotated, ClassVar, Literal, TypeVar

from pydantic import AfterValidator, Field, StringConstraints

from touchplot.recognizer.chart import Axis, Chart, Model, Series
from touchplot.server.store.errors import Unfit
from touchplot.server.text import printable

T = TypeVar("T")

# The fields of a chart that do not depend on what is in its plot.
WORDING = ("title", "caption", "nearby_text", "description", "page")

AxisKey = Literal["x", "y", "y2"]
Index = Annotated[int, Field(ge=0)]
Line = Annotated[str, StringConstraints(max_length=300), AfterValidator(lambda text: printable(text).strip())]
Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]
# A place in the figure's picture.
Place = tuple[Coordinate, Coordinate]
Corners = tuple[Place, Place, Place, Place]


class Edit(Model):
    # What it does, to follow the word "Undo".
    label: ClassVar[str]

    def apply(self, chart: Chart) -> None:
        """Changes the chart in place, or raises `Unfit`."""
        raise NotImplementedError


def axis_of(chart: Chart, key: AxisKey) -> Axis:
    axis = {"x": chart.x_axis, "y": chart.y_axis, "y2": chart.y2_axis}[key]
    if axis is None:
        raise Unfit("This chart has no second y axis.")
    return axis


def series_of(chart: Chart, series_id: int) -> Series:
    for series in chart.series:
        if series.id == series_id:
            return series
    raise Unfit("This chart has no such series.")


def item_of(items: list[T], index: int, noun: str) -> T:
    if index >= len(items):
        raise Unfit(f"There is no such {noun}.")
    return items[index]
