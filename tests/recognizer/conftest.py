import pytest
from drawn import picture_of

from touchplot.recognizer.errors import NoChart
from touchplot.recognizer.models import load_models
from touchplot.recognizer.pipeline import recognize


@pytest.fixture(scope="session")
def models():
    return load_models("cpu")


@pytest.fixture
def read(models):
    def read_picture(picture):
        try:
            return recognize(picture, models)
        except NoChart:
            return []

    return read_picture


@pytest.fixture
def read_one(read):
    def read_axes(axes, **options):
        [chart] = read(picture_of(axes, **options))
        return chart

    return read_axes
