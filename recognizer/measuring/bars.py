"""Turns bars in pixels into categories and values."""

from dataclasses import dataclass

import numpy as np

from ..axes.ruler import Ruler
from ..chart import Series, Style, Tick, Value
from ..maps import Floats
from ..series.bars.stand import ALIGNED
from ..series.found import Found
from ..view import View
from .points import pixels_of

# The gap between a histogram's bars, as a share of their width, at most.
TOUCHING = 0.12


@dataclass
class BarLayout:
    """`base` is the pixel that bars grow from, and `ruler` the axis that they stand on."""

    along: int
    base: float
    stacked: bool
    ruler: Ruler
    edges: list[float] | None
    places: Floats  # along `ruler`, one for each pile or group, so that its bars share their x


def as_categories(ruler: Ruler) -> Ruler:
    """An axis of numbers whose every bar has its own label is an axis of categories."""
    ticks = [(place, Tick(value=i, text=tick.text)) for i, (place, tick) in enumerate(ruler.ticks)]
    knots = np.array([[place, i] for i, (place, _) in enumerate(ticks)])
    concerns = [concern for concern in ruler.concerns if concern.code not in ("few-ticks", "uneven-axis")]
    return Ruler(ruler.along, "category", knots, ticks, title=ruler.title, box=ruler.box, concerns=concerns)


def lay_out(bars: list[Found], ruler: Ruler, base: float) -> BarLayout:
    along = ruler.along
    boxes = np.vstack([one.boxes for one in bars])
    middles, width = np.sort(boxes[..., along].mean(1)), float(np.median(np.diff(boxes[..., along])))
    stacked = bool(np.any(np.diff(middles) < width / 2))
    middles = middles[np.diff(middles, prepend=-np.inf) > width / 2]
    grouped = not stacked and len(bars) > 1 and len(middles) > 1.3 * len(ruler.ticks)

    edges = None
    if ruler.scale not in ("category", "unknown"):
        labelled = np.abs(middles[:, None] - ruler.places).min(1) < max(ALIGNED, width / 5)
        touching = len(middles) > 2 and np.median(np.diff(middles)) < width * (1 + TOUCHING) + 1
        if grouped or (labelled.all() and not (touching and len(ruler.ticks) > len(middles))):
            ruler = as_categories(ruler)
        elif touching and ruler.scale != "date":
            step = np.median(np.diff(middles))
            count = round((middles[-1] - middles[0]) / step) + 1
            half = (middles[-1] - middles[0]) / (count - 1) / 2
            borders = ruler.values(np.linspace(middles[0] - half, middles[-1] + half, count + 1), snap=True)
            edges = sorted(map(float, borders))
    places = ruler.places if grouped and ruler.ticks else middles
    return BarLayout(along, base, stacked, ruler, edges, places)


def measure_bars(view: View, one: Found, style: Style, layout: BarLayout, values: Ruler) -> Series:
    along, ruler = layout.along, layout.ruler
    boxes = one.boxes[np.argsort(one.boxes[:, 0, along])]
    middles, ends = boxes[..., along].mean(1), boxes[..., 1 - along]
    far = np.abs(ends - layout.base).argmax(1)
    tips, feet = ends[np.arange(len(ends)), far], ends[np.arange(len(ends)), 1 - far]
    amounts = values.amounts(tips)
    if layout.stacked:
        amounts = amounts - np.where(np.abs(feet - layout.base) < ALIGNED, 0, values.amounts(feet))
    places = layout.places[np.abs(middles[:, None] - layout.places).argmin(1)]
    xs: list[Value] = ruler.values(places, snap=True)
    points = np.column_stack([tips, middles] if along else [middles, tips])
    return Series(
        name=one.name,
        kind="bar",
        style=style,
        points=[(x, values.rounded(amount)) for x, amount in zip(xs, amounts, strict=True)],
        pixels=pixels_of(view, points),
    )
