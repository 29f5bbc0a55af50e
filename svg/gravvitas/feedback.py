"""What tells shapes apart: false colours, voices and vibrations."""

import math
from itertools import count
from typing import NamedTuple

from touchplot.svg.gravvitas.shapes import Shape

# The lightest value of a colour's channel: every shape then stands well apart from the white ground.
LIGHTEST = 208
# Stepping through the colour cube by this share of it keeps neighbouring shapes' colours unalike.
GOLDEN_SHARE = 0.618

# Unlike timbres come first, since most charts have two or three series.
VOICES = [
    wave + effect for effect in ("", "-tremolo", "-vibrato") for wave in ("sine", "square", "triangle", "sawtooth")
]
# On and off milliseconds. Five against twelve voices, so the pairs repeat only after sixty series.
VIBRATIONS = ("200,50", "60,60", "60,60,60,240", "240,60,60,240", "400,200")
DATA_VOLUME = 0.8


class Feedback(NamedTuple):
    audio: str
    volume: str
    vibration: str


GUIDE_FEEDBACK = Feedback("click", "0.4", "20,280")


def feedback_for(shape: Shape) -> Feedback:
    if shape.track is None:
        return GUIDE_FEEDBACK
    index = shape.track.number - 1
    return Feedback(VOICES[index % len(VOICES)], str(DATA_VOLUME), VIBRATIONS[index % len(VIBRATIONS)])


def false_colours(number: int) -> list[str]:
    """That many colours as hex digits, from the coarsest grid in the colour cube that holds them."""
    side = next(side for side in count(2) if side**3 >= number)
    stride = next(stride for stride in count(round(side**3 * GOLDEN_SHARE)) if math.gcd(stride, side) == 1)
    levels = [f"{level * (LIGHTEST // (side - 1)):02x}" for level in range(side)]
    cells = (index * stride % side**3 for index in range(number))
    return [levels[cell % side] + levels[cell // side % side] + levels[cell // side**2] for cell in cells]
