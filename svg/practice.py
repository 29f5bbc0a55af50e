"""The chart that the tutorial is taught on. Its numbers are invented."""

from functools import cache

from touchplot.recognizer.chart import Axis, Chart, Series, Tick
from touchplot.svg.formats import render

HEIGHTS = {"Kite": [10, 30, 60, 80, 60, 40, 20], "Balloon": [30, 35, 40, 45, 50, 70, 90]}


def _axis(label: str, end: int, step: int) -> Axis:
    ticks = [Tick(value=value, text=str(value)) for value in range(0, end + 1, step)]
    return Axis(label=label, scale="linear", range=(0, end), ticks=ticks)


@cache
def practice_svg() -> str:
    series = [
        Series(name=name, kind="line", points=list(enumerate(heights)), markers=list(range(len(heights))))
        for name, heights in HEIGHTS.items()
    ]
    x_axis, y_axis = _axis("Time (minutes)", 6, 1), _axis("Height (m)", 100, 20)
    return render(Chart(kind="line", title="Practice chart", x_axis=x_axis, y_axis=y_axis, series=series), "svg")
