"""Evens out a photo's light, as the locator saw it."""

from dataclasses import replace

import cv2
import numpy as np

from ..filters import closed, dilated, usual_color
from ..maps import Floats, Picture
from ..view import View, placing, resize_to, sample
from .survey import DARKEST_LIGHT, Scene

# Working pixels for each value of the light.
STEP = 8
# Grey levels: that paper is brought to, and below which the ground is a dark screen and not paper.
PAPER, DARK_GROUND = 252, 150
# The share of a view that bars must cover for their light to be guessed anew.
BARRED = 0.01


def lit(view: View, unlit: Picture, gains: Floats) -> View:
    detail = np.asarray(cv2.multiply(unlit, cv2.resize(gains, unlit.shape[1::-1]), dtype=cv2.CV_8U), np.uint8)
    return replace(view, image=resize_to(detail, view.size), detail=detail, lighting=(unlit, gains))


def evenly_lit(view: View, scene: Scene) -> View:
    coarse = np.ceil(view.size / STEP)
    to_scene = np.linalg.inv(scene.to_input) @ view.to_input @ placing(np.zeros(2), view.size / coarse)
    gain = 1 / np.clip(scene.light, DARKEST_LIGHT, 1)
    gains = np.asarray(sample(gain, to_scene, (int(coarse[0]), int(coarse[1])), cv2.INTER_LINEAR), np.float32)  # type: ignore[arg-type]
    # What the locator leaves of a tint is taken out by the paper itself.
    paper = usual_color(resize_to(view.image, coarse) * gains, 75)
    return lit(view, view.detail, gains * (PAPER / paper).astype(np.float32) if paper.min() > DARK_GROUND else gains)


def relit_behind_bars(view: View, bars: Floats) -> View | None:
    """The locator takes the middle of a wide bar for a shadow. There the light is filled in from around it."""
    if view.lighting is None or np.mean(bars > 0.5) < BARRED:
        return None
    unlit, gains = view.lighting
    seen = (cv2.resize(bars, gains.shape[1::-1], interpolation=cv2.INTER_AREA) > 0.15).astype(np.uint8)
    covered = dilated(closed(seen, 9), 5)
    free, filled = (covered == 0).astype(np.float32)[..., None], gains
    for reach in (24, 8, 3):  # nearer paper counts for more, where there is any
        weight = cv2.GaussianBlur(free, (0, 0), reach)[..., None]
        filled = (cv2.GaussianBlur(gains * free, (0, 0), reach) + 0.02 * filled) / (weight + 0.02)
    return lit(view, unlit, np.where(free > 0, gains, filled).astype(np.float32))
