import pytest
from drawn import picture_of

from touchplot.recognizer.models import load_models
from touchplot.recognizer.pipeline import recognize


@pytest.fixture(scope="session")
def models():
    return load_models("cpu")


@pytest.fixture
def read(models):
    return lambda picture: recognize(picture, models)


@pytest.fixture
def read_one(read):
    def read_axes(axes, **options):
        [chart] = read(picture_of(axes, **options))
        return chart

    return read_axes
