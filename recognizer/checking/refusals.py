"""Says why a picture gave no chart."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..aim import DIMMEST, judge
from ..axes.layout import Frame
from ..axes.ruler import Ruler
from ..errors import NoChart
from ..geometry import grown, window
from ..locating.survey import Scene
from ..maps import Picture
from ..series.extract import Marks

# Levels, of 255, within which all of a blank page lies.
BLANK = 12
# And by which thick ink differs from the ground of an empty plot.
THICK_INK = 80


@dataclass(frozen=True)
class EmptyAxes:
    message: str


def span_in_words(name: str, ruler: Ruler) -> str:
    texts = ruler.texts[:: 1 - 2 * ruler.along]
    return f"The {name} axis{f', {ruler.title},' if ruler.title else ''} runs from {texts[0]} to {texts[-1]}."


def empty_axes(picture: Picture, frame: Frame, marks: Marks) -> EmptyAxes | None:
    """Only where the picture agrees: nothing thicker than a rule is drawn in the plot."""
    if marks.series or min(len(frame.x.ticks), len(frame.y.ticks)) < 2:
        return None
    inner = grown(frame.plot, -np.ptp(frame.plot, axis=0) / 30) + [[0], [1]]
    thick = cv2.medianBlur(picture[window(inner)].mean(2).astype(np.uint8), 11)
    if np.ptp(np.percentile(thick, (0.5, 99.5))) > THICK_INK:
        return None
    spans = f"{span_in_words('horizontal', frame.x)} {span_in_words('vertical', frame.y)}"
    return EmptyAxes(f"The axes are empty: nothing is plotted on them. {spans}")


def refusal(picture: Picture, scene: Scene, empty: list[EmptyAxes]) -> NoChart:
    if empty:
        return NoChart(empty[0].message)
    if np.ptp(scene.picture, axis=(0, 1)).max() < BLANK and scene.picture.mean() > 4 * DIMMEST:
        return NoChart("The page is blank.")
    fault = judge(picture, scene).fault if scene.is_photo or scene.picture.mean() < DIMMEST / 3 else ""
    return NoChart(fault) if fault else NoChart()
