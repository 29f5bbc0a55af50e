"""Lays out and draws a chart's axes: grid, frame, ticks, labels and titles."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ....maps import Floats, Role
from ..content import wording
from ..content.scales import Scale
from ..dice import Dice
from ..style.canvas import Canvas
from ..style.colors import blend
from ..style.theme import Theme
from ..truth import Box, Pen

LINE_PITCH = 1.2  # font sizes


@dataclass
class Axis:
    """`crossing` is where the axis stands across the plot, from 0 to 1, when it is not at its side."""

    scale: Scale
    side: str
    title: str | None
    angle: float = 0
    crossing: float | None = None
    shown: bool = True

    @property
    def along(self) -> int:
        """The coordinate that changes along the axis: 0 for x, 1 for y."""
        return int(self.side in ("left", "right"))

    @property
    def outward(self) -> Floats:
        return np.array({"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}[self.side], dtype=float)

    def points(self, plot: Box, places: Floats, across: float | None = None) -> Floats:
        if across is None:
            across = float(self.side in ("right", "top")) if self.crossing is None else self.crossing
        unit = np.column_stack([places, np.full(len(places), across)])
        return plot.place(unit[:, ::-1] if self.along else unit)


def pick_axis(dice: Dice, theme: Theme, scale: Scale, side: str) -> Axis:
    wild, upright = theme.look == "wild", side in ("left", "right")
    if dice.chance(0.25 if wild else 0.02):
        side = {"left": "right", "bottom": "top"}.get(side, side)
    titled = dice.chance(0.45 if theme.look == "news" else 0.88)
    axis = Axis(scale, side, wording.axis_title(dice) if titled else None, shown=dice.chance(0.98))
    if wild and dice.chance(0.35):
        axis.angle = dice.choice([dice.uniform(0, 90), dice.uniform(-90, 90), 45])
    elif upright and theme.look == "journal" and scale.kind != "category" and dice.chance(0.27):
        axis.angle = 90
    if scale.kind == "linear" and dice.chance({"school": 0.5, "wild": 0.17, "office": 0.1}.get(theme.look, 0.015)):
        axis.crossing = dice.uniform(0.1, 0.9)
    return axis


def label_extent(canvas: Canvas, theme: Theme, axis: Axis) -> Floats:
    """The width and height that the axis' largest label needs."""
    rows = [label.split("\n") for label in axis.scale.labels]
    widest = max((row for label in rows for row in label), key=len)
    extra = (max(map(len, rows)) - 1) * theme.tick_font.size * LINE_PITCH
    width, height = canvas.measure(widest, theme.tick_font, axis.angle)
    return np.array([width, height + extra])


def make_labels_fit(dice: Dice, canvas: Canvas, theme: Theme, axis: Axis, length: float) -> None:
    """Turn crowded labels, or drop some, as plotting programs do."""
    scale, size = axis.scale, theme.tick_font.size
    pitch = float(np.diff(scale.places).min()) * length
    crowded = label_extent(canvas, theme, axis)[axis.along] + size * 0.25 > pitch
    if not axis.along and not axis.angle and dice.chance(0.75 if crowded else 0.04):
        axis.angle = dice.weighted({45: 6, 90: 3, 30: 1, 60: 1, -45: 0.7, -90: 0.5})
    if axis.angle:
        scale.labels = [label.replace("\n", " ") for label in scale.labels]
    needed = label_extent(canvas, theme, axis)[axis.along] + size * 0.22
    slant = abs(math.sin(math.radians(axis.angle + 90 * axis.along)))
    every = math.ceil(min(needed, size * 1.02 / max(slant, 1e-3)) / pitch)
    scale.places, scale.labels = scale.places[::every], scale.labels[::every]


def label_depth(canvas: Canvas, theme: Theme, axis: Axis) -> float:
    return float(theme.tick_out + theme.pad + label_extent(canvas, theme, axis)[1 - axis.along]) * axis.shown


def fit_plot(dice: Dice, canvas: Canvas, theme: Theme, axes: list[Axis], room: Box) -> Box:
    """The plot area that leaves room for the axes' text."""
    margins = {side: theme.tick_font.size * dice.uniform(0.4, 1.8) for side in ("left", "top", "right", "bottom")}
    for axis in sorted(axes, key=lambda axis: -axis.along):
        length = room.height * 0.75 if axis.along else room.width - margins["left"] - margins["right"]
        make_labels_fit(dice, canvas, theme, axis, max(length, 40))
        if axis.crossing is None:
            depth = label_depth(canvas, theme, axis) + bool(axis.title) * theme.label_font.size * 2
            margins[axis.side] = min(depth + dice.uniform(1, 18), (room.width if axis.along else room.height) * 0.36)
    left, top = room.left + margins["left"], room.top + margins["top"]
    return Box(left, top, max(left + 40, room.right - margins["right"]), max(top + 40, room.bottom - margins["bottom"]))


def draw_grid(dice: Dice, canvas: Canvas, theme: Theme, axis: Axis, plot: Box) -> None:
    if not (theme.grid_across if axis.along else theme.grid_up):
        return
    scale, pen = axis.scale, theme.grid_pen
    faint = replace(pen, color=blend(pen.color, theme.panel, dice.uniform(0, 0.5) * (not theme.inked)))
    faint = replace(faint, width=pen.width * 0.7)
    between = scale.kind == "category" and dice.chance(0.4)
    for places, ink, wanted in ((scale.minor, faint, theme.minor_grid or between), (scale.places, pen, not between)):
        if wanted:
            canvas.rules(np.stack([axis.points(plot, places, 0), axis.points(plot, places, 1)], 1), ink, furniture=True)


def draw_arrowhead(canvas: Canvas, start: Floats, end: Floats, pen: Pen, length: float, barbed: bool = False) -> None:
    ahead = (end - start) / np.linalg.norm(end - start) * length
    side = ahead[::-1] * 0.33
    if barbed:
        canvas.stroke([end - ahead + side, end, end - ahead - side], pen)
    else:
        canvas.fill(np.array([end + ahead, end + side, end - side]), pen.color)


def draw_frame(dice: Dice, canvas: Canvas, theme: Theme, axes: list[Axis], plot: Box) -> None:
    corners = plot.quad()
    moved = {axis.side for axis in axes if axis.crossing is not None and len(theme.spines) < 4}
    for i, side in enumerate(("top", "right", "bottom", "left")):
        if side in theme.spines - moved:
            canvas.rules([corners[i], corners[(i + 1) % 4]], theme.axis_pen, furniture=True)
    for axis in axes:
        start, end = axis.points(plot, np.array([0.0, 1.0]))
        if axis.crossing is not None or (axis.side in ("top", "right") and "left" in theme.spines):
            canvas.rules([start, end], theme.axis_pen, furniture=True)
        if theme.look == "school" and dice.chance(0.8):
            draw_arrowhead(canvas, start, end, theme.axis_pen, 5 + 3 * theme.axis_pen.width)
        draw_ticks(dice, canvas, theme, axis, plot)
    if axes[1].along and dice.chance(0.15 if theme.look in ("news", "office") else 0.03):
        zero = replace(axes[0], crossing=dice.choice(axes[1].scale.places.tolist()))  # its labels stay at the edge
        canvas.rules(zero.points(plot, np.array([0.0, 1.0])), theme.axis_pen, furniture=True)
        if theme.look != "news":
            draw_ticks(dice, canvas, theme, zero, plot)


def draw_ticks(dice: Dice, canvas: Canvas, theme: Theme, axis: Axis, plot: Box) -> None:
    scale = axis.scale
    between = scale.kind == "category" and scale.slots[0] > 0 and dice.chance(0.45)
    rows = [(scale.minor if between else scale.places, 1.0)]
    if scale.kind != "category" and (theme.minor_ticks or (scale.kind == "log" and dice.chance(0.7))):
        rows.append((scale.minor, 0.55))
    elif scale.kind == "linear" and dice.chance(0.5 if axis.angle == 90 else 0.08):  # only every other tick is labelled
        rows.append(((scale.places[1:] + scale.places[:-1]) / 2, 1.0))
    if theme.look == "news" and axis.along and dice.chance(0.6):
        return
    for places, length in rows:
        sides = [(axis.points(plot, places), axis.outward * length)]
        if theme.mirror_ticks and axis.crossing is None:
            sides.append((axis.points(plot, places, float(axis.side in ("left", "bottom"))), -axis.outward * length))
        for at, out in sides:
            canvas.rules(np.stack([at + out * theme.tick_out, at - out * theme.tick_in], 1), theme.tick_pen)


def draw_labels(dice: Dice, canvas: Canvas, theme: Theme, axis: Axis, plot: Box) -> None:
    font, role = theme.tick_font, Role.Y_TICK if axis.along else Role.X_TICK
    ticks = axis.points(plot, axis.scale.places)
    align = (0.5 - axis.outward / 2).tolist()
    shift = axis.outward * (theme.tick_out + theme.pad)
    if not axis.along and abs(axis.angle) not in (0, 90) and dice.chance(0.3 if theme.look == "wild" else 0.85):
        align[0] = float((axis.angle > 0) == (axis.side == "bottom"))  # the label's end points at its tick
        shift[0] += (align[0] - 0.5) * font.size * dice.uniform(0, 0.9)
    if axis.along and theme.look == "news" and theme.grid_across and dice.chance(0.1):
        align, shift = [float(dice.chance(0.5)), 1.0], np.array([0, -font.size * 0.3])  # standing on the grid
    shift[axis.along] += dice.gauss(0, font.size * 0.06)
    flush = not axis.along and not axis.angle and dice.chance(0.5 if theme.look == "panel" else 0.06)
    flush = flush and label_extent(canvas, theme, axis)[0] * 1.6 < np.diff(ticks[:, 0]).min(initial=np.inf)
    for tick, label in zip(ticks, axis.scale.labels, strict=True) if axis.shown else ():
        rows = label.split("\n")
        if flush:  # labels at the ends keep within the plot's width
            align[0] = 0.0 if tick[0] < plot.left + 2 else 1.0 if tick[0] > plot.right - 2 else 0.5
        for i, row in enumerate(rows):
            drop = (i - (len(rows) - 1) * align[1]) * font.size * LINE_PITCH
            words = canvas.text(row, tick + shift + (0, drop), font, role, (align[0], align[1]), axis.angle)
            words.tick = tick[None].copy()
    if axis.scale.multiplier:
        at = (plot.left + dice.uniform(0, 6), plot.top - 5) if axis.along else (plot.right, plot.bottom + font.size * 3)
        canvas.text(axis.scale.multiplier, at, font, Role.NOTE, (1 - axis.along, 1))


def draw_title(dice: Dice, canvas: Canvas, theme: Theme, axis: Axis, plot: Box) -> None:
    if not axis.title:
        return
    font, role = theme.label_font, Role.Y_TITLE if axis.along else Role.X_TITLE
    depth = label_depth(canvas, theme, axis)
    at_end = dice.chance({"school": 0.6, "news": 0.15}.get(theme.look, 0.04))
    if at_end and axis.along:
        end = axis.points(plot, np.ones(1))[0]
        canvas.text(axis.title, end + np.array([-depth, -font.size * 0.7]), font, role, (0, 1))
        return
    middle = axis.points(plot, np.array([1.0 if at_end else 0.5]))[0]
    align = 0.5 - axis.outward / 2
    angle = axis.along * (-90 if axis.side == "right" and dice.chance(0.4) else 90)
    if len(axis.title) < 4 and dice.chance(0.4):
        angle = 0
    at = middle + axis.outward * (depth + font.size * dice.uniform(0.4, 1.2))
    canvas.text(axis.title, at, font, role, (1.0 if at_end else align[0], align[1]), angle)
    if dice.chance(0.05):
        at = at + axis.outward * font.size * LINE_PITCH
        canvas.text(wording.axis_title(dice), at, font, role, (align[0], align[1]), angle)
