import pytest

from touchplot.recognizer.chart import Axis, Chart, Doubt, Series
from touchplot.server.store.database import Database


@pytest.fixture
def database(tmp_path):
    opened = Database.open(tmp_path / "data")
    yield opened
    opened.engine.dispose()


@pytest.fixture
def chart():
    axis = Axis(scale="linear", range=(0, 10))
    return Chart(
        kind="line",
        title="[bold]Growth\x1b[2J",
        x_axis=axis,
        y_axis=axis,
        series=[Series(kind="line", points=[(1, 2), (9, 8)], pixels=[(10, 80), (90, 20)])],
        doubts=[Doubt(code="few-ticks", message="Only two numbers could be read.")],
    )
