"""One plot, or a grid of panels, with its axes, data and legend."""

from copy import deepcopy
from dataclasses import replace
from itertools import product

import numpy as np

from ....maps import Floats, Role
from ..content import scales, wording
from ..dice import Dice
from ..marks.bars import draw_bars
from ..marks.lines import draw_lines
from ..marks.points import draw_points
from ..parts import axes, clutter, legend
from ..parts.axes import Axis
from ..parts.legend import Legend
from ..style.canvas import Canvas
from ..style.colors import blend, grey
from ..style.theme import Theme
from ..truth import INWARD, Box, Drawn

STYLES_PER_PANEL = 32
SERIES_COUNTS = {1: 28, 2: 24, 3: 18, 4: 13, 5: 8, 6: 5, 7: 2, 8: 1.5, 10: 1}
# Pixels by which the truth keeps panels that touch apart.
SEAM = 2.0


def pick_axes(dice: Dice, theme: Theme, kind: str, sideways: bool) -> list[Axis]:
    """The axis that the data runs along, the axis of values, and at times a second axis of values."""
    news = theme.look == "news"
    category = {"line": 6 if news else 2, "scatter": 0.4, "bar": 40}[kind]
    along = dice.weighted({"linear": 3 if news else 9, "log": 0.9 * (kind != "bar"), "date": 1, "category": category})
    if along == "category":
        most = 48 if news and dice.chance(0.5) and not sideways else 14
        count = dice.randint(2, dice.choice([6, most, most]))
        scale = scales.categories(dice, count, padded=kind == "bar" or dice.chance(0.7))
    else:
        scale = {"linear": scales.linear, "date": scales.dates, "log": scales.logarithmic}[along](dice)
    values = scales.logarithmic(dice) if dice.chance(0.08) else scales.linear(dice)
    sides = ("left", "bottom") if sideways else ("bottom", "left")
    picked = [axes.pick_axis(dice, theme, scale, sides[0]), axes.pick_axis(dice, theme, values, sides[1])]
    if picked[1].side == "left" and dice.chance(0.06):
        picked.append(replace(axes.pick_axis(dice, theme, scales.linear(dice), "right"), crossing=None))
    elif picked[0].side == "bottom" and dice.chance(0.1 if theme.look == "drafted" else 0.012):
        picked.append(replace(axes.pick_axis(dice, theme, scales.linear(dice), "top"), crossing=None))
    return picked


def make_room(key: Legend | None, room: Box) -> Box:
    """What is left for the axes beside a legend."""
    if key is None or key.place == "inside":
        return room
    width, height = min(key.size[0], room.width * 0.35), min(key.size[1] + 6, room.height * 0.3)
    if key.place in ("right", "beside"):
        return replace(room, right=room.right - width)
    return replace(room, top=room.top + height) if key.place == "top" else replace(room, bottom=room.bottom - height)


def legend_corner(dice: Dice, key: Legend, series: list[Drawn], room: Box, panel: Box, plot: Box) -> Floats:
    """Within the panel that holds the series, or in the room beside the whole plot."""
    if key.place == "inside":
        return legend.emptiest_corner(dice, key, panel, series)
    (width, height), inner = key.size, make_room(key, room)
    if key.place == "right":
        return np.array([inner.right, plot.top + dice.choice([0, 0.5]) * (plot.height - height)])
    left = max(room.left, plot.left + dice.choice([0, 0.5, 0.5]) * (plot.width - width))
    return np.array([left, room.top + 3 if key.place == "top" else inner.bottom + 3])


def pick_kind(dice: Dice, theme: Theme) -> tuple[str, int]:
    """The kind of chart, and its count of series."""
    scattered = {"wild": 25.0, "news": 0.6}.get(theme.look, 3.6)
    kind = dice.weighted({"line": 6.5, "scatter": scattered, "bar": 0.6 if theme.inked else 2.3})
    count = dice.weighted(SERIES_COUNTS)
    return kind, count if kind == "line" else min(count, dice.choice([1, 2, 4, 7]))


def fill_plot(
    dice: Dice, canvas: Canvas, theme: Theme, chart_axes: list[Axis], plot: Box, kind: str, count: int
) -> list[Drawn]:
    canvas.fill(plot.quad(), theme.panel)
    if not theme.inked:
        clutter.draw_shading(dice, canvas, theme, plot)
    for axis in chart_axes[:2]:
        axes.draw_grid(dice, canvas, theme, axis, plot)
    axes.draw_frame(dice, canvas, theme, chart_axes, plot)
    guides = clutter.draw_guides(dice, canvas, theme, plot)
    slots = chart_axes[0].scale.slots
    if kind == "bar":
        series = draw_bars(dice, canvas, theme, plot, count, slots, sideways=bool(chart_axes[0].along))
    else:
        series = (draw_lines if kind == "line" else draw_points)(dice, canvas, theme, plot, count, slots)
    for axis in chart_axes:
        axes.draw_labels(dice, canvas, theme, axis, plot)
        axes.draw_title(dice, canvas, theme, axis, plot)
    clutter.draw_notes(dice, canvas, theme, plot, series)
    for one in guides + series:
        one.style += STYLES_PER_PANEL * len(canvas.truth.plots)
    canvas.truth.series += guides + series
    canvas.truth.plots.append(plot.quad())
    return series


def draw_plot(dice: Dice, canvas: Canvas, theme: Theme, room: Box) -> None:
    kind, count = pick_kind(dice, theme)
    chart_axes = pick_axes(dice, theme, kind, sideways=kind == "bar" and dice.chance(0.28))
    named = dice.chance((0.85 if count > 1 else 0.12) * (0.3 if theme.look == "wild" else 1))
    key = legend.plan_legend(dice, canvas, theme, count, kind) if named else None
    plot = axes.fit_plot(dice, canvas, theme, chart_axes, make_room(key, room))
    series = fill_plot(dice, canvas, theme, chart_axes, plot, kind, count)
    if key and key.place == "beside":
        legend.label_lines(dice, canvas, theme, key, series)
    elif key:
        corner = legend_corner(dice, key, series, room, plot, plot)
        legend.draw_legend(dice, canvas, theme, key, series, corner)


def cells_of(room: Box, rows: int, columns: int, gap: tuple[float, float] = (0, 0)) -> list[Box]:
    width, height = (room.width + gap[0]) / columns, (room.height + gap[1]) / rows
    corners = [(room.left + width * x, room.top + height * y) for y, x in product(range(rows), range(columns))]
    return [Box(left, top, left + width - gap[0], top + height - gap[1]) for left, top in corners]


def draw_facets(dice: Dice, canvas: Canvas, theme: Theme, room: Box, rows: int, columns: int) -> None:
    """Panels on the same scales, which only the outer ones print, and with one legend."""
    kind, count = pick_kind(dice, theme)
    count = min(count, 4)
    along, values = pick_axes(dice, theme, kind, False)[:2]
    shared = [replace(along, side="bottom", crossing=None), replace(values, side="left", crossing=None)]
    key = legend.plan_legend(dice, canvas, theme, count, "scatter") if count > 1 else None
    size = theme.tick_font.size
    whole = axes.fit_plot(dice, canvas, theme, deepcopy(shared), make_room(key, room))
    strip, gap = size * 1.7 * dice.chance(0.5), dice.choice([0, 5, 10, 15, 25, 40])
    all_print = [dice.chance(0.2), dice.chance(0.2)]
    gaps = (gap + all_print[1] * size * 3.5, gap + strip + all_print[0] * size * 2)
    panels = cells_of(replace(whole, top=whole.top + strip), rows, columns, gaps)
    if min(panels[0].width, panels[0].height) < 50:
        panels = cells_of(whole, 1, 1)
    for axis in shared:
        axes.make_labels_fit(dice, canvas, theme, axis, (panels[0].width, panels[0].height)[axis.along] * 0.9)
        axes.draw_title(dice, canvas, theme, axis, whole)
    shaded = dice.chance(0.5) and not theme.inked
    for plot in panels:
        outer = (plot.bottom > whole.bottom - 1, plot.left < whole.left + 1)
        own = [replace(axis, title=None, shown=outer[k] or all_print[k]) for k, axis in enumerate(shared)]
        if strip:
            heading = replace(plot, top=plot.top - strip, bottom=plot.top)
            canvas.fill(heading.quad(), blend(theme.paper, grey(0.5), 0.3 * shaded))
            canvas.text(wording.phrase(dice, 1, 2), heading.quad().mean(0), theme.tick_font, Role.TITLE)
        series = fill_plot(dice, canvas, theme, own, plot, kind, count)
        canvas.truth.plots[-1] += INWARD * SEAM * (gap < 6)
    if key:
        corner = legend_corner(dice, key, series, room, panels[-1], whole)
        legend.draw_legend(dice, canvas, theme, key, series, corner)
