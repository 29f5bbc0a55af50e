from contextlib import closing

import pytest
from services import Services
from stock import small_chart

from touchplot.recognizer.chart import Doubt
from touchplot.server.settings import Storage
from touchplot.server.store.database import Database


@pytest.fixture(scope="session")
def services():
    with Services() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def storage(request, tmp_path):
    if request.param == "sqlite":
        return Storage(tmp_path / "data")
    return Storage(tmp_path / "data", *request.getfixturevalue("services").fresh().values())


@pytest.fixture
def database(storage):
    with closing(Database.open(storage)) as opened:
        yield opened


@pytest.fixture
def chart():
    return small_chart(
        "[bold]Growth\x1b[2J", doubts=[Doubt(code="few-ticks", message="Only two numbers could be read.")]
    )
