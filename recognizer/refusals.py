"""Says what is wrong with a picture: why it gave no chart, or why its chart is in doubt."""

from dataclasses import dataclass

import numpy as np

from .aim import cut_edges, cut_off, judge
from .axes.layout import Frame
from .axes.ruler import Ruler
from .chart import Chart, Doubt
from .geometry import bounds, inside
from .locating.figures import Figure, find_figures, size_of
from .locator import Scene
from .maps import Picture
from .series.extract import Marks

# The share of the picture's size within which a plot reaches its edge.
AT_EDGE = 0.1
# Doubts that a better photo would likely settle.
UNREAD = {"no-scale", "few-ticks", "weak-axis", "unclear-label"}


@dataclass(frozen=True)
class EmptyAxes:
    message: str


def span_in_words(name: str, ruler: Ruler) -> str:
    texts = [tick.text for _, tick in ruler.ticks][:: 1 - 2 * ruler.along]
    return f"The {name} axis{f', {ruler.title},' if ruler.title else ''} runs from {texts[0]} to {texts[-1]}."


def empty_axes(frame: Frame, marks: Marks) -> EmptyAxes | None:
    if marks.series or min(len(frame.x.ticks), len(frame.y.ticks)) < 2:
        return None
    spans = f"{span_in_words('horizontal', frame.x)} {span_in_words('vertical', frame.y)}"
    return EmptyAxes(f"The axes are empty: nothing is plotted on them. {spans}")


def refusal(picture: Picture, scene: Scene, empty: list[EmptyAxes]) -> list[str]:
    """The reason, if one is known."""
    if empty:
        return [empty[0].message]
    fault = judge(picture, scene).fault
    return (
        [fault]
        if fault and (scene.is_photo or fault.startswith(("The page is blank", "The picture is too dark")))
        else []
    )


def photo_doubts(picture: Picture, scene: Scene, figure: Figure, chart: Chart) -> list[Doubt]:
    assert chart.corners
    plot, whole = bounds(np.array(chart.corners)), size_of(picture)
    reached = np.concatenate([plot[0] < AT_EDGE * whole, plot[1] > (1 - AT_EDGE) * whole])
    own = [cells for cells in find_figures(scene) if inside(scene.input_pixels(cells), plot).any()]
    edges = sorted({edge for cells in own for edge in cut_edges(scene, cells) if reached[edge]})
    if edges:
        return [Doubt(code="cut-off", message=f"{cut_off(edges)} Part of it may be missing.")]
    if (
        figure.is_photo
        and any(doubt.code in UNREAD for doubt in chart.doubts)
        and (fault := judge(picture, scene).fault)
    ):
        return [Doubt(code="poor-photo", message=fault)]
    return []
