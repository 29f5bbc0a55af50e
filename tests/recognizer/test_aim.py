"""The guidance for a live camera."""

import numpy as np
import pytest
import samples
from photographed import photo, worksheet

from touchplot.recognizer.aim import advise
from touchplot.recognizer.load import load_picture

# What each piece of advice does to the shot: it shifts the page the other way, or scales it.
OBEYED = {
    "Move left": (0.08, 0, 1),
    "Move right": (-0.08, 0, 1),
    "Move forward": (0, 0.08, 1),
    "Move towards you": (0, -0.08, 1),
    "Higher": (0, 0, 0.87),
    "Closer": (0, 0, 1.15),
}


@pytest.fixture(scope="module")
def frame():
    page = worksheet(load_picture((samples.FOLDER / "rainfall.png").read_bytes()))[0]
    return lambda **shot: photo(page, size=(640, 480), **({"zoom": 1.4, "turn": 3} | shot))[0]


@pytest.mark.parametrize(
    ("shot", "advice"),
    [
        ({"shift": (-0.35, 0)}, "Move left"),
        ({"shift": (0.38, 0)}, "Move right"),
        ({"shift": (0, -0.38)}, "Move forward"),
        ({"shift": (0, 0.36)}, "Move towards you"),
        ({"zoom": 3.2}, "Higher"),
        ({"zoom": 0.6}, "Closer"),
        ({"light": 0.08}, "Too dark"),
        ({"blur": 2}, "Hold still"),
    ],
)
def test_no_picture_is_taken_until_the_fault_is_mended(models, frame, shot, advice):
    answer = advise(frame(**shot), models.locator)
    assert (answer.advice, answer.capture) == (advice, False)


@pytest.mark.parametrize("start", [(0, 0, 1.4), (0.5, -0.3, 1.2), (-0.3, 0.25, 0.5), (0.2, 0.2, 3.0)])
def test_following_the_advice_ends_with_the_whole_chart_in_view(models, frame, read, start):
    shift, zoom = np.array(start[:2], float), start[2]
    for _ in range(25):
        if (answer := advise(frame(shift=shift, zoom=zoom), models.locator)).capture:
            break
        *step, factor = OBEYED[answer.advice.split(". ")[-1]]
        shift, zoom = (shift + step) * factor, zoom * factor
    assert answer.capture
    page = worksheet(load_picture((samples.FOLDER / "rainfall.png").read_bytes()))[0]
    [chart] = read(photo(page, 3, zoom=zoom, shift=shift)[0])
    assert [len(series.markers) for series in chart.series] == [len(samples.YEARS)] * 2
