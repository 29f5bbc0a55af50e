"""One seed, one chart and its exact truth."""

import math
from dataclasses import replace

import numpy as np

from ...maps import WORKING_SIDE, Floats, Picture
from . import axes, clutter, legend, marks, scales
from .axes import Axis
from .canvas import Canvas
from .decoys import DECOYS
from .dice import Dice
from .legend import Legend
from .theme import Theme, pick_theme
from .truth import Box, Truth
from .wear import wear

STYLES_PER_PANEL = 40
SERIES_COUNTS = {1: 28, 2: 24, 3: 18, 4: 13, 5: 8, 6: 5, 7: 2, 8: 1.5, 10: 1}


def draw_chart(seed: int) -> tuple[Picture, Truth]:
    dice = Dice(seed)
    theme = pick_theme(dice)
    side = WORKING_SIDE * dice.uniform(0.85, 1.12)
    aspect = dice.log_uniform(0.45, 2.8) if theme.look == "wild" or dice.chance(0.1) else dice.uniform(0.95, 1.8)
    width, height = (2 * round(side * math.sqrt(aspect) ** power / 2) for power in (1, -1))
    zoom = dice.weighted({1.0: 4, dice.uniform(0.6, 1): 4, dice.uniform(1, 1.5): 2})
    canvas = Canvas(width, height, max(zoom, 8.5 / theme.tick_font.size), theme.paper, crisp=dice.chance(0.5))
    room = clutter.draw_surroundings(dice, canvas, theme, Box(0, 0, width, height))
    if dice.chance(0.025):
        dice.choice(DECOYS)(dice, canvas, theme, room)
    elif theme.tick_font.size < 17 and dice.chance(0.05):
        middle_x, middle_y = room.quad().mean(0)
        side_by_side = (replace(room, right=middle_x), replace(room, left=middle_x))
        for panel in side_by_side if aspect > 1.4 else (replace(room, bottom=middle_y), replace(room, top=middle_y)):
            draw_plot(dice, canvas, theme, panel)
    else:
        draw_plot(dice, canvas, theme, room)
    return wear(dice, canvas.picture(), canvas.truth, (width, height)), canvas.truth


def pick_axes(dice: Dice, theme: Theme, kind: str, sideways: bool) -> list[Axis]:
    """The axis that the data runs along, the axis of values, and at times a second axis of values."""
    news = theme.look == "news"
    category = {"line": 6 if news else 2, "scatter": 0.4, "bar": 40}[kind]
    along = dice.weighted({"linear": 3 if news else 9, "log": 0.9 * (kind != "bar"), "date": 1, "category": category})
    if along == "category":
        most = 48 if news and dice.chance(0.5) and not sideways else 14
        scale = scales.categories(
            dice, dice.randint(2, dice.choice([6, most, most])), kind == "bar" or dice.chance(0.7)
        )
    else:
        scale = (
            scales.linear(dice)
            if along == "linear"
            else (scales.dates if along == "date" else scales.logarithmic)(dice)
        )
    values = scales.logarithmic(dice) if dice.chance(0.08) else scales.linear(dice)
    sides = ("left", "bottom") if sideways else ("bottom", "left")
    picked = [axes.pick_axis(dice, theme, scale, sides[0]), axes.pick_axis(dice, theme, values, sides[1])]
    if picked[1].side == "left" and dice.chance(0.06):
        picked.append(replace(axes.pick_axis(dice, theme, scales.linear(dice), "right"), crossing=None))
    return picked


def make_room(key: Legend | None, room: Box) -> Box:
    """What is left for the axes beside a legend."""
    if key is None or key.place == "inside":
        return room
    width, height = min(key.size[0], room.width * 0.35), min(key.size[1] + 6, room.height * 0.3)
    if key.place in ("right", "beside"):
        return replace(room, right=room.right - width)
    return replace(room, top=room.top + height) if key.place == "top" else replace(room, bottom=room.bottom - height)


def outside_corner(dice: Dice, key: Legend, room: Box, inner: Box, plot: Box) -> Floats:
    width, height = key.size
    if key.place == "right":
        return np.array([inner.right, plot.top + dice.choice([0, 0.5]) * (plot.height - height)])
    left = max(room.left, plot.left + dice.choice([0, 0.5, 0.5]) * (plot.width - width))
    return np.array([left, room.top + 3 if key.place == "top" else inner.bottom + 3])


def draw_plot(dice: Dice, canvas: Canvas, theme: Theme, room: Box) -> None:
    scattered = {"wild": 25.0, "news": 0.6}.get(theme.look, 3.6)
    kind = dice.weighted({"line": 6.5, "scatter": scattered, "bar": 2.3})
    count = dice.weighted(SERIES_COUNTS)
    count = count if kind == "line" else min(count, dice.choice([1, 2, 4, 7]))
    sideways = kind == "bar" and dice.chance(0.28)
    chart_axes = pick_axes(dice, theme, kind, sideways)
    named = dice.chance((0.85 if count > 1 else 0.12) * (0.3 if theme.look == "wild" else 1))
    key = legend.plan_legend(dice, canvas, theme, count, kind) if named else None
    inner = make_room(key, room)
    plot = axes.fit_plot(dice, canvas, theme, chart_axes, inner)

    canvas.fill(plot.quad(), theme.panel)
    clutter.draw_shading(dice, canvas, theme, plot)
    for axis in chart_axes[:2]:
        axes.draw_grid(dice, canvas, theme, axis, plot)
    axes.draw_frame(dice, canvas, theme, chart_axes, plot)
    guides = clutter.draw_guides(dice, canvas, theme, plot)
    slots = chart_axes[0].scale.slots
    if kind == "bar":
        series = marks.draw_bars(dice, canvas, theme, plot, count, slots, sideways)
    else:
        series = (marks.draw_lines if kind == "line" else marks.draw_points)(dice, canvas, theme, plot, count, slots)
    for axis in chart_axes:
        axes.draw_labels(dice, canvas, theme, axis, plot)
        axes.draw_title(dice, canvas, theme, axis, plot)
    clutter.draw_notes(dice, canvas, theme, plot, series)

    if key and key.place == "beside":
        legend.label_lines(dice, canvas, theme, key, series)
    elif key:
        inside = key.place == "inside"
        corner = (
            legend.emptiest_corner(dice, key, plot, series) if inside else outside_corner(dice, key, room, inner, plot)
        )
        legend.draw_legend(dice, canvas, theme, key, series, corner)
    for one in guides + series:
        one.style += STYLES_PER_PANEL * len(canvas.truth.plots)
    canvas.truth.series += guides + series
    canvas.truth.plots.append(plot.quad())
