"""Bars: grouped, stacked, or a histogram."""

from dataclasses import replace

import numpy as np

from ....maps import Floats
from ..content import data
from ..dice import Dice
from ..style.canvas import Canvas
from ..style.colors import blend, grey, palette
from ..style.theme import Theme
from ..truth import Box, Drawn, Pen
from .uncertainty import add_error_bars


def draw_bars(
    dice: Dice, canvas: Canvas, theme: Theme, plot: Box, count: int, slots: Floats, sideways: bool
) -> list[Drawn]:
    """With no slots, a histogram."""
    histogram = not len(slots)
    if histogram:
        slots = np.linspace(dice.uniform(0.05, 0.12), dice.uniform(0.88, 0.95), dice.randint(6, 40))
    stacked = count > 1 and (histogram or len(slots) * count > 48 or dice.chance(0.4))
    span = (slots[1] - slots[0]) * (dice.choice([1, 1, 0.92]) if histogram else dice.uniform(0.25, 0.95))
    heights = dice.arrays.uniform(0.04, 1, (count, len(slots)))
    if histogram or dice.chance(0.3):
        heights = (0.7 + 0.3 * heights) * (data.bell(dice, slots, 1.2) + 0.02)
    heights **= dice.choice([1, 1, 1, 2.5])
    base = dice.uniform(0.25, 0.6) if not stacked and not histogram and dice.chance(0.12) else dice.choice([0, 0, 0.04])
    heights *= (1 - base) * dice.uniform(0.75, 0.99) / (heights.sum(0) if stacked else heights).max()
    if base > 0.1:
        heights = np.where(dice.arrays.random(heights.shape) < 0.35, -heights * base / (1 - base), heights)
    floors = base + (np.cumsum(heights, 0) - heights) * stacked
    outlined, hatched, gap = dice.chance(0.7 if histogram else 0.4), dice.chance(0.08), dice.choice([0, 0, 0.06])
    edge = Pen(theme.panel if dice.chance(0.25) and not hatched else grey(theme.dark), dice.uniform(0.7, 2))
    colors = palette(dice, count, theme.dark)
    if outlined and edge.color != theme.panel and dice.chance(0.5):
        colors[dice.randrange(count)] = grey(dice.choice([1, 1, 0.95, 0.8]))
    series, tips = [], []
    for i, color in enumerate(colors):
        width = span if stacked else span / count
        lefts = slots - span / 2 + (0 if stacked else i * width)
        hatch = ["//", "xx", "..", "\\\\", "--", "++"][i % 6] if hatched else None
        pen = Pen(blend(color, grey(1), 0.6 * hatched), edge=edge.color if outlined or hatched else None, hatch=hatch)
        one = Drawn("bar", pen, i)
        for left, floor, height in zip(lefts, floors[i], heights[i], strict=True):
            unit = Box(left + width * gap, floor + height, left + width * (1 - gap), floor).quad()
            one.bars.append(plot.place(unit[:, ::-1] if sideways else unit))
            canvas.fill(one.bars[-1], pen.color, outline=replace(edge, hatch=hatch) if pen.edge else None)
            tips.append(one.bars[-1][:2].mean(0))
        series.append(one)
    if dice.chance(0.08):  # the grid shows through, or lies over them
        lines = np.linspace(0, 1, dice.randint(4, 9))[:, None, None] * np.array([0, 1]) + np.array([[0, 0], [1, 0]])
        canvas.rules(plot.place(lines[..., ::-1] if sideways else lines), replace(theme.grid_pen, alpha=0.5))
    if not (stacked or sideways or histogram) and dice.chance(0.35):
        add_error_bars(dice, canvas, [(np.array(tips), Pen(grey(theme.dark)))], theme.dark, both=False)
    return series
