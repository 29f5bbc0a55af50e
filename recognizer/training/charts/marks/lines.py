"""Lines, with or without markers."""

from dataclasses import replace

import numpy as np

from ....maps import Floats
from ..content import data
from ..dice import Dice
from ..style.canvas import Canvas
from ..style.colors import blend, grey, palette
from ..style.theme import Theme
from ..truth import Box, Drawn, Pen
from .looks import pick_pens, style_numbers
from .uncertainty import add_error_bars, draw_band


def line_pens(dice: Dice, theme: Theme, count: int, with_markers: bool) -> list[Pen]:
    pens = pick_pens(dice, theme, count, "line", with_markers)
    if theme.look == "news" and dice.chance(0.8):
        scale, width = dice.uniform(1.9, 3.4), dice.log_uniform(0.9, 3.5)
        pens = [Pen(color, width) for color in palette(dice, count, theme.dark)]
        dots = [replace(p, marker="o", face=p.color, size=max(3.2, width * scale)) for p in pens]
        pens = dots if with_markers else pens
    if theme.look == "news" and not theme.dark and dice.chance(0.25):  # one series held back in pale grey
        pale, last = grey(dice.uniform(0.55, 0.8)), pens[-1]
        pens[-1] = replace(last, color=pale, face=last.face and pale, edge=last.edge and pale)
    return pens


def plan_lines(dice: Dice, plot: Box, x: Floats, pens: list[Pen], how: str, may_loop: bool) -> list[Drawn]:
    # Markers so close that they melt into a thick line cannot be counted by anyone.
    apart = 1 + int(len(x) * pens[0].size * 0.6 / plot.width)
    every = max(apart, dice.choice([1, len(x) // 12, len(x) // 25]) if len(x) > 50 else 1)
    looped, ragged = may_loop and dice.chance(0.03), dice.chance(0.18)
    series = []
    for points, pen, style in zip(data.curves(dice, x, len(pens)), pens, style_numbers(pens), strict=True):
        if ragged and len(x) > 5:
            points = points[dice.choice([0, dice.randrange(len(x) // 2)]) : len(x) - dice.randrange(len(x) // 3)]
        points = plot.place(data.loop(dice) if looped else points)
        pieces = [points]
        if len(points) > 9 and dice.chance(0.02):
            pieces = [points[: len(points) // 2 - len(points) // 12], points[len(points) // 2 + 1 :]]
        paths = [data.joined(piece, "straight" if looped else how) for piece in pieces]
        markers = np.vstack(pieces)[:: max(every, 8 * looped)] if pen.marker else points[:0]
        series.append(Drawn("line", pen, style, paths=paths, markers=markers.copy()))
    return series


def draw_lines(dice: Dice, canvas: Canvas, theme: Theme, plot: Box, count: int, slots: Floats) -> list[Drawn]:
    size = dice.weighted({dice.randint(3, 14): 5, dice.randint(12, 45): 2.5, round(dice.log_uniform(60, 900)): 4})
    x = slots if len(slots) else data.pick_xs(dice, size)
    pens = line_pens(dice, theme, count, with_markers=dice.chance(0.65 if len(x) < 50 else 0.08))
    how = dice.weighted({"straight": 8, "smooth": 1.5 if len(x) < 50 else 0, "steps": 1.9 if 3 < len(x) < 150 else 0.1})
    if how == "steps" and count == 1 and dice.chance(0.6):  # the kind that looks most like a frame or a grid
        pens = [Pen(grey(theme.dark), dice.log_uniform(0.8, 2.5))]
    series = plan_lines(dice, plot, x, pens, how, may_loop=not len(slots) and count < 4)
    if count > 1 and len(series[-1].markers) and dice.chance(0.06):  # a series with one value only
        series[-1].markers = series[-1].markers[-1:]
        series[-1].paths = [np.repeat(series[-1].markers, 2, 0)]
    if count > 1 and len(x) > 100 and not theme.inked and dice.chance(0.12):  # noisy data, pale, under its average
        raw, average = series[0], series[1].paths[0]
        noisy = average + dice.arrays.normal(0, dice.uniform(3, 25), average.shape) * (0, 1)
        raw.paths, raw.markers = [noisy.clip((0, plot.top), (np.inf, plot.bottom))], noisy[:0]
        raw.pen = Pen(blend(raw.pen.color, theme.panel, dice.uniform(0.4, 0.75)), dice.uniform(0.8, 2))
        raw.style = count
    if dice.chance(0.08):
        for one in series:
            draw_band(dice, canvas, one.paths[0], one.pen)
    elif count < 3 and dice.chance(0.03):
        path = series[0].paths[0]
        floor = [[path[-1, 0], plot.bottom], [path[0, 0], plot.bottom]]
        canvas.fill(np.vstack([path, floor]), series[0].pen.color, dice.uniform(0.15, 0.5))
    if len(x) < 30 and how != "smooth" and theme.look != "news" and dice.chance(0.33):
        at = [(one.markers if len(one.markers) else one.paths[0], one.pen) for one in series]
        add_error_bars(dice, canvas, at, theme.dark, both=False)
    spaced = len(x) < 20 and dice.chance(0.06)  # as R draws it, the line stops short of each marker
    for one in series:
        for path in one.paths:
            canvas.stroke(path, one.pen)
        if one.pen.marker and spaced:
            canvas.markers(one.markers, Pen(theme.panel, marker="o", size=one.pen.size * 2.4, face=theme.panel))
        if one.pen.marker:
            canvas.markers(one.markers, one.pen)
    return series
