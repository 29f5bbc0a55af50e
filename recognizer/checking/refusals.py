"""Says what is wrong with a picture: why it gave no chart, or why its chart is in doubt."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..aim import DIMMEST, cut_edges, cut_off, judge
from ..axes.layout import Frame
from ..axes.ruler import Ruler
from ..chart import Chart, Doubt
from ..errors import NoChart
from ..geometry import bounds, inside
from ..locating.figures import find_figures, size_of
from ..locating.survey import Scene
from ..maps import Floats, Picture
from ..series.extract import Marks

# Shares of the picture's size: within which a plot is near its edge, and data are at it.
NEAR_EDGE, AT_EDGE = 0.1, 0.006
# Levels, of 255, within which all of a blank page lies.
BLANK = 12
# And by which thick ink differs from the ground of an empty plot.
THICK_INK = 80
# Doubts that a better photo would likely settle.
UNREAD = {"no-scale", "few-ticks", "weak-axis", "unclear-label"}


@dataclass(frozen=True)
class EmptyAxes:
    message: str


def span_in_words(name: str, ruler: Ruler) -> str:
    texts = [tick.text for _, tick in ruler.ticks][:: 1 - 2 * ruler.along]
    return f"The {name} axis{f', {ruler.title},' if ruler.title else ''} runs from {texts[0]} to {texts[-1]}."


def empty_axes(picture: Picture, frame: Frame, marks: Marks) -> EmptyAxes | None:
    """Only where the picture agrees: nothing thicker than a rule is drawn in the plot."""
    if marks.series or min(len(frame.x.ticks), len(frame.y.ticks)) < 2:
        return None
    (left, top), (right, bottom) = np.maximum(
        frame.plot + np.array([[1], [-1]]) * np.ptp(frame.plot, axis=0) / 30, 0
    ).astype(int)
    thick = cv2.medianBlur(picture[top : bottom + 1, left : right + 1].mean(2).astype(np.uint8), 11)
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


def cut_doubts(scene: Scene, chart: Chart, whole: Floats) -> list[Doubt]:
    """A figure that was saved by itself is cropped close, so there only data that reach the edge count."""
    assert chart.corners
    plot = bounds(np.array(chart.corners))
    data = bounds(np.vstack([series.pixels for series in chart.series]))
    room, data_room = (np.concatenate([box[0] / whole, 1 - box[1] / whole]) for box in (plot, data))
    own = [cells for cells in find_figures(scene) if inside(scene.input_pixels(cells), plot).any()]
    seen = np.isin(range(4), [edge for cells in own for edge in cut_edges(scene, cells)])
    cut = (seen & (room < NEAR_EDGE)) | (data_room < AT_EDGE) if scene.is_photo else seen & (data_room < AT_EDGE)
    message = f"{cut_off(np.flatnonzero(cut).tolist())} Part of it may be missing."
    return [Doubt(code="cut-off", message=message)] if cut.any() else []


def photo_doubts(picture: Picture, scene: Scene, chart: Chart) -> list[Doubt]:
    cut, unread = cut_doubts(scene, chart, size_of(picture)), any(doubt.code in UNREAD for doubt in chart.doubts)
    if scene.is_photo and unread and not cut and (fault := judge(picture, scene).fault):
        return [Doubt(code="poor-photo", message=fault)]
    return cut
