"""Names the series, in a legend or beside their lines."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ....maps import Floats, Role
from ..content import wording
from ..dice import Dice
from ..style.canvas import Canvas
from ..style.colors import grey
from ..style.theme import Theme
from ..truth import Box, Drawn, Pen


@dataclass(frozen=True)
class Legend:
    """`place` is inside, right, top, bottom or beside. Lengths are in pixels."""

    place: str
    names: list[str]
    columns: list[float]
    sample: float
    gap: float
    pitch: float
    heading: str | None

    @property
    def size(self) -> tuple[float, float]:
        rows = math.ceil(len(self.names) / len(self.columns)) + bool(self.heading)
        return sum(self.columns) + self.gap, rows * self.pitch + self.gap


def plan_legend(dice: Dice, canvas: Canvas, theme: Theme, count: int, kind: str) -> Legend:
    news = theme.look == "news"
    beside = (kind == "line") * (4 if news else 0.8)
    place = dice.weighted({"inside": 0.5 if news else 7, "right": 2, "bottom": 2.5, "top": 1, "beside": beside})
    names, size = wording.series_names(dice, count), theme.small_font.size
    sample, gap = size * dice.uniform(1.1, 3.6 if kind == "line" else 2.4), size * dice.uniform(0.08, 0.9)
    widths = [canvas.measure(name, theme.small_font)[0] + sample + gap * 2 + size * 0.4 for name in names]
    across = 1
    if place in ("top", "bottom") or (place == "inside" and dice.chance(0.12)):
        across = max(1, min(count, int(canvas.width * 0.85 / max(widths)), dice.choice([2, 3, 10, 10])))
    heading = wording.phrase(dice, 1, 1) if across == 1 and dice.chance(0.18) else None
    columns = [max(widths[i::across]) for i in range(across)]
    return Legend(place, names, columns, sample, gap, size * dice.uniform(1.1, 1.9), heading)


def emptiest_corner(dice: Dice, legend: Legend, plot: Box, series: list[Drawn]) -> Floats:
    width, height = legend.size
    steps = np.linspace(0, 1, 8)[:, None, None]
    ink = [(path[:-1] + steps * np.diff(path, axis=0)).reshape(-1, 2) for one in series for path in one.paths]
    ink += [(bar[0] + steps * (bar[2] - bar[0])).reshape(-1, 2) for one in series for bar in one.bars]
    points = np.vstack(ink + [one.markers for one in series])
    inset = dice.uniform(2, 25)
    inner = Box(plot.left + inset, plot.top + inset, plot.right - inset - width, plot.bottom - inset - height)
    spots = inner.place(np.array([[0, 0], [0, 1], [1, 0], [1, 1], [1, 0.5], *dice.arrays.random((3, 2))]))
    hidden = [Box(x, y, x + width, y + height).holds(points) + dice.uniform(0, 3) for x, y in spots]
    return np.array(spots[np.argmin(hidden)])


def draw_legend(dice: Dice, canvas: Canvas, theme: Theme, legend: Legend, series: list[Drawn], corner: Floats) -> None:
    font = theme.small_font
    box = Box(corner[0], corner[1], corner[0] + legend.size[0], corner[1] + legend.size[1])
    if dice.chance(0.55 if legend.place == "inside" else 0.2):
        frame = Pen(dice.choice([theme.axis_pen.color, grey(0.8)]), dice.uniform(0.7, 1.6))
        canvas.fill(box.quad(), theme.paper, outline=frame)
        canvas.truth.covers.append(box.quad())
    top = box.top + legend.gap / 2 + legend.pitch / 2
    if legend.heading:
        canvas.text(legend.heading, (box.left + legend.gap, top), font, Role.OTHER, (0, 0.5))
        top += legend.pitch
    text_first, colored = dice.chance(0.08), dice.chance(0.08)
    as_swatch = dice.chance(0.28 if theme.look == "news" else 0.03)
    swatch = min(font.size * dice.uniform(0.25, 0.6), legend.pitch * 0.47) * np.array([dice.choice([1, 1, 2, 3]), 1])
    copies = dice.weighted({(0.5,): 10, (0.15, 0.85): 1, (0.1, 0.5, 0.9): 0.4})
    for i, (one, name) in enumerate(zip(series, legend.names, strict=False)):
        row, column = divmod(i, len(legend.columns))
        left, y = box.left + legend.gap + sum(legend.columns[:column]), top + row * legend.pitch
        if text_first:
            left += legend.columns[column] - legend.sample - legend.gap
        ends = np.array([[left, y], [left + legend.sample, y]])
        one.sample = draw_sample(canvas, one, ends, swatch, as_swatch, copies)
        at = (left - legend.gap, y) if text_first else (left + legend.sample + legend.gap, y)
        canvas.text(name, at, replace(font, color=one.pen.color) if colored else font, Role.LEGEND, (text_first, 0.5))


def draw_sample(
    canvas: Canvas, one: Drawn, ends: Floats, swatch: Floats, as_swatch: bool, copies: tuple[float, ...]
) -> Floats:
    """`swatch` is half the width and height of a block of colour. Returns the ends of what was drawn."""
    pen, half = one.pen, swatch[1]
    if one.kind == "bar" or (as_swatch and one.kind == "line"):
        (right, y), length = ends[1], min(swatch[0] * 2, ends[1, 0] - ends[0, 0])
        outline = Pen(pen.edge, hatch=pen.hatch) if one.kind == "bar" and pen.edge else None
        canvas.fill(Box(right - length, y - half, right, y + half).quad(), pen.color, outline=outline)
        return np.array([[right - length + 1, y], [right - 1, y]])
    spots = ends[0] + np.array(copies)[:, None] * (ends[1] - ends[0])
    if one.paths:
        canvas.stroke(ends, pen)
    if pen.marker:
        canvas.markers(spots, pen if one.paths or len(copies) > 1 else replace(pen, size=max(pen.size, half * 1.3)))
    return ends if one.paths else spots[[0, -1]]


def label_lines(dice: Dice, canvas: Canvas, theme: Theme, legend: Legend, series: list[Drawn]) -> None:
    at_end, colored, size = dice.chance(0.65), dice.chance(0.65), theme.small_font.size
    taken = -np.inf
    for one, name in sorted(zip(series, legend.names, strict=False), key=lambda pair: pair[0].paths[-1][-1, 1]):
        font = replace(theme.small_font, color=one.pen.color) if colored else theme.small_font
        path = one.paths[-1]
        if at_end:
            taken = max(path[-1, 1], taken + size * 1.1)
            at = (path[-1, 0] + legend.gap + size * 0.6, taken)
            if theme.look == "news" and colored:
                canvas.stroke([path[-1] + (4, 0), (at[0] - 3, at[1])], Pen(grey(0.75), 0.7))
            canvas.text(name, at, font, Role.LEGEND, (0, 0.5))
        else:
            spot = path[dice.randrange(len(path) // 4, len(path))]
            canvas.text(name, spot - (0, size * 0.7), font, Role.LEGEND, (dice.choice([0, 0.5, 1]), 1))
