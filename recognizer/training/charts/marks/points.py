"""Scattered points, and lines fitted to them."""

from dataclasses import replace

import numpy as np

from ....maps import Floats
from ..content import data
from ..dice import Dice
from ..style.canvas import Canvas
from ..style.colors import grey, palette
from ..style.pens import dashed
from ..style.theme import Theme
from ..truth import Box, Drawn, Pen
from .looks import pick_pens, style_numbers
from .uncertainty import add_error_bars, draw_band


def draw_points(dice: Dice, canvas: Canvas, theme: Theme, plot: Box, count: int, slots: Floats) -> list[Drawn]:
    total = round(dice.weighted({dice.log_uniform(5, 40): 5, dice.uniform(30, 160): 4, dice.uniform(150, 900): 1}))
    pens = pick_pens(dice, theme, count, "scatter", True)
    alpha = dice.uniform(0.25, 0.85) if dice.chance(0.22) and not theme.inked else 1.0
    shrink = dice.uniform(0.4, 0.8) if total > 150 or dice.chance(0.15) else 1.0
    pens = [replace(pen, alpha=alpha, size=max(2.4, pen.size * shrink)) for pen in pens]
    if theme.look == "wild":
        pens = [
            replace(pen, edge_width=pen.edge_width * 0.6, size=min(30, pen.size * dice.uniform(0.7, 1.7)))
            for pen in pens
        ]
    total = min(total, 8 + round(0.3 * plot.width * plot.height / max(pen.size for pen in pens) ** 2 / 2))
    ordered = bool(len(slots)) or dice.chance(0.25)
    x = slots if len(slots) else data.pick_xs(dice, dice.randint(4, 35) if dice.chance(0.85) else dice.randint(35, 110))
    groups = [plot.place(g) for g in (data.curves(dice, x, count) if ordered else data.clouds(dice, count, total))]
    series = [
        Drawn("scatter", pen, style, markers=group)
        for group, pen, style in zip(groups, pens, style_numbers(pens), strict=True)
    ]
    if (ordered or total < 40) and dice.chance(0.25):
        add_error_bars(dice, canvas, [(one.markers, one.pen) for one in series], theme.dark, dice.chance(0.35))
    fits = [fitted_line(dice, theme, plot, one, count) for one in series[:3] if len(one.markers) > 4]
    fits = fits[: dice.choice([1, 3])] if dice.chance(0.6 if theme.inked else 0.33) else []
    if fits and dice.chance(0.15):
        draw_band(dice, canvas, fits[0].paths[0], fits[0].pen)
    bubbles, glossy = dice.chance(0.09), dice.chance(0.04)
    for one in series:
        canvas.markers(one.markers, one.pen, dice.arrays.uniform(0.6, 2.2, len(one.markers)) if bubbles else None)
        if glossy and one.pen.face and one.pen.size > 8:
            gleam = replace(one.pen, marker="o", size=one.pen.size * 0.3, face=grey(1), edge=None, alpha=0.7)
            canvas.markers(one.markers - one.pen.size * 0.13, gleam)
    for fit in fits:
        canvas.stroke(fit.paths[0], fit.pen)
    return series + fits


def fitted_line(dice: Dice, theme: Theme, plot: Box, points: Drawn, count: int) -> Drawn:
    x, y = points.markers.T
    left, right = (plot.left, plot.right) if dice.chance(0.4) else (x.min(), x.max() + 1)
    at = np.linspace(left, right, 80)
    powers = np.arange(dice.choice([2, 2, 2, 3, 4, min(6, len(x) - 1)]))
    weights = np.linalg.lstsq((x[:, None] / plot.right) ** powers, y, rcond=None)[0]
    path = np.column_stack([at, np.clip((at[:, None] / plot.right) ** powers @ weights, -1e4, 1e4)])
    inside = np.flatnonzero((path[:, 1] >= plot.top) & (path[:, 1] <= plot.bottom))
    runs = np.split(inside, np.flatnonzero(np.diff(inside) > 1) + 1)
    longest = max(runs, key=len)
    color = dice.choice([points.pen.color, points.pen.color, grey(theme.dark), palette(dice, 1, theme.dark)[0]])
    color = points.pen.color if theme.inked else color
    pen = dashed(dice, Pen(color, dice.log_uniform(0.8, 3.5)), dice.weighted({"solid": 6, "dashed": 2, "dotted": 1}))
    style = points.style if color == points.pen.color else count + points.style
    return Drawn("fit", pen, style, paths=[path[longest] if len(longest) > 1 else path[:2]])
