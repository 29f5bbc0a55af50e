"""Draws the data: lines, scattered points and bars."""

from dataclasses import replace

import numpy as np

from ...maps import Floats
from . import data
from .canvas import Canvas
from .dice import Dice
from .pens import blend, dashed, grey, palette, pick_pens, style_numbers
from .theme import Theme
from .truth import Box, Drawn, Pen


def draw_error_bars(dice: Dice, canvas: Canvas, points: Floats, pen: Pen, reach: float, cap: float, both: bool) -> None:
    lengths = dice.arrays.uniform(0.3, 1, (len(points), 1)) * reach
    below = float(dice.chance(0.85))
    for step in np.eye(2)[::-1][: 1 + both]:
        ends = [points + lengths * step * below, points - lengths * step]
        canvas.rules(np.stack(ends, 1), pen)
        for end in ends[not below :]:
            canvas.rules(np.stack([end - step[::-1] * cap, end + step[::-1] * cap], 1), pen)


def add_error_bars(dice: Dice, canvas: Canvas, series: list[tuple[Floats, Pen]], dark: bool, both: bool) -> None:
    reach, cap = dice.log_uniform(10, 110), dice.choice([0, 1, 1]) * dice.log_uniform(2, 16)
    plain, width, heavy = dice.chance(0.35), dice.uniform(0.7, 2), dice.chance(0.4)
    for points, pen in series:
        ink = Pen(grey(dark), width) if plain else Pen(pen.color, pen.width if heavy else width)
        draw_error_bars(dice, canvas, points, ink, reach, cap, both)


def draw_band(dice: Dice, canvas: Canvas, path: Floats, pen: Pen) -> None:
    spread = dice.uniform(5, 40) * (0.6 + np.abs(np.linspace(-1, 1, len(path)) + dice.uniform(-1, 1)) ** 2 * 0.4)
    step = np.column_stack([np.zeros(len(path)), spread])
    color = pen.color if dice.chance(0.7) else grey(0.4)
    canvas.fill(np.vstack([path + step, (path - step)[::-1]]), color, dice.uniform(0.1, 0.35))


def draw_lines(dice: Dice, canvas: Canvas, theme: Theme, plot: Box, count: int, slots: Floats) -> list[Drawn]:
    size = dice.weighted({dice.randint(3, 14): 5, dice.randint(12, 45): 2.5, round(dice.log_uniform(60, 900)): 4})
    x = slots if len(slots) else data.pick_xs(dice, size)
    with_markers = dice.chance(0.65 if len(x) < 50 else 0.08)
    pens = pick_pens(dice, theme, count, "line", with_markers)
    if theme.look == "news" and dice.chance(0.8):
        scale, width = dice.uniform(1.9, 3.4), dice.log_uniform(0.9, 3.5)
        pens = [Pen(color, width) for color in palette(dice, count, theme.dark)]
        dots = [replace(p, marker="o", face=p.color, size=max(3.2, width * scale)) for p in pens]
        pens = dots if with_markers else pens
    if theme.look == "news" and not theme.dark and dice.chance(0.25):  # one series held back in pale grey
        pale, last = grey(dice.uniform(0.55, 0.8)), pens[-1]
        pens[-1] = replace(last, color=pale, face=last.face and pale, edge=last.edge and pale)
    how = dice.weighted({"straight": 8, "smooth": 1.5 if len(x) < 50 else 0, "steps": 1.9 if 3 < len(x) < 150 else 0.1})
    if how == "steps" and count == 1 and dice.chance(0.6):  # the kind that looks most like a frame or a grid
        pens = [Pen(grey(theme.dark), dice.log_uniform(0.8, 2.5))]
    # Markers so close that they melt into a thick line cannot be counted by anyone.
    apart = 1 + int(len(x) * pens[0].size * 0.6 / plot.width)
    every = max(apart, dice.choice([1, len(x) // 12, len(x) // 25]) if len(x) > 50 else 1)
    looped, ragged = not len(slots) and count < 4 and dice.chance(0.03), dice.chance(0.18)
    series = []
    for points, pen, style in zip(data.curves(dice, x, count), pens, style_numbers(pens), strict=True):
        if ragged and len(x) > 5:
            points = points[dice.choice([0, dice.randrange(len(x) // 2)]) : len(x) - dice.randrange(len(x) // 3)]
        points = plot.place(data.loop(dice) if looped else points)
        pieces = [points]
        if len(points) > 9 and dice.chance(0.02):
            pieces = [points[: len(points) // 2 - len(points) // 12], points[len(points) // 2 + 1 :]]
        paths = [data.joined(piece, "straight" if looped else how) for piece in pieces]
        markers = np.vstack(pieces)[:: max(every, 8 * looped)] if pen.marker else points[:0]
        series.append(Drawn("line", pen, style, paths=paths, markers=markers.copy()))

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
