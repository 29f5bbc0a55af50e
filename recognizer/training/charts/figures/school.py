"""A schoolbook's graph: arrowed axes through O, points on a lattice, and dashed guides from them to the numbers."""

from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np

from ....maps import Floats, Role
from ..content import wording
from ..dice import Dice
from ..marks.looks import pick_pens, style_numbers
from ..parts.axes import draw_arrowhead
from ..style.canvas import Canvas
from ..style.fonts import families, pick_face
from ..style.pens import dashed, marked
from ..style.theme import Theme
from ..truth import Box, Drawn, Pen

STEPS = (0.1, 0.5, 1, 1, 1, 1, 2, 2, 5, 10, 10, 20, 50, 100)
NAMES = (("x", "t", "x/h", "t/s", "t (min)", "x(h)"), ("y", "s", "y/km", "v/(m/s)", "f(x)", "y(m)"))


@dataclass(frozen=True)
class Lattice:
    """Whole-numbered places from `low` to `high`, with y upwards. The axes run `overrun` further."""

    plot: Box
    low: Floats
    high: Floats
    overrun: float

    def pixels(self, places: Floats) -> Floats:
        return self.plot.place((places - self.low) / (self.high + self.overrun - self.low))

    def lines(self, along: int, places: Floats, beyond: float = 0) -> Floats:
        """The ends of the lines that cross an axis at these places."""
        ends = np.array([self.low - beyond, self.high + beyond]) * np.ones((len(places), 1, 1))
        ends[..., along] = places[:, None]
        return self.pixels(ends)


def pick_lattice(dice: Dice, theme: Theme, room: Box) -> Lattice:
    size = theme.tick_font.size
    margins = np.minimum(size * dice.arrays.uniform((2.2, 1.2, 1, 1.8), (4, 3, 4, 3.5)), 0.2 * room.height)
    plot = Box(room.left + margins[0], room.top + margins[1], room.right - margins[2], room.bottom - margins[3])
    rows = dice.randint(4, 14)
    columns = max(3, round(rows * plot.width / plot.height)) if dice.chance(0.6) else dice.randint(4, 14)
    cells = np.array([columns, rows], float)
    low = -np.round(cells * dice.arrays.uniform(0.1, 0.6, 2)) * (dice.arrays.random(2) < 0.85) * dice.chance(0.33)
    return Lattice(plot, low, low + cells, dice.uniform(0.25, 1.1))


def corners(dice: Dice, lattice: Lattice) -> Floats:
    """A journey or a tank that fills: straight stretches, some level, between lattice points."""
    (left, bottom), (right, top) = lattice.low.astype(int), lattice.high.astype(int)
    count = min(right - left + 1, dice.choice([2, 2, 3, 3, 4, 4, 5, 6, 12]))
    x = np.array(sorted(dice.sample(range(left, right + 1), count)), float)
    y = dice.arrays.integers(bottom, top + 1, count).astype(float)
    y = np.sort(y) if dice.chance(0.4) else y
    if dice.chance(0.7):
        x[0], y[0] = left, bottom if dice.chance(0.6) else y[0]
    if count > 3 and dice.chance(0.5):
        y[2] = y[1]
    if dice.chance(0.25) and y[:-1].max() > bottom:
        y[-1] = bottom
    if dice.chance(0.6):
        x[-1] = right
    return np.column_stack([x, y])


def function(dice: Dice, lattice: Lattice) -> Floats:
    """The longest stretch of a curve that stays on the lattice."""
    t, at, steep = np.linspace(0, 1, 200), dice.uniform(0.2, 0.8), dice.choice([-1, 1]) * dice.log_uniform(1, 12)
    u = t - at
    y = dice.choice(
        [u * steep / 3, u**2 * steep, (u**3 - u / 12) * steep * 3, np.sin(u * 9) / 4, np.exp(u * steep) / 9]
    )
    y = y + (0.5 - np.sign(steep) * dice.uniform(0, 0.35))
    runs = np.split(np.arange(len(t)), np.flatnonzero(np.diff(np.abs(y - 0.5) <= 0.5)) + 1)
    run = max(runs, key=lambda run: len(run) * (abs(y[run[0]] - 0.5) <= 0.5))
    run = run if len(run) > 8 else np.arange(len(t))
    return np.asarray(lattice.low + np.column_stack([t, y.clip(0, 1)])[run] * (lattice.high - lattice.low))


def draw_axis(dice: Dice, canvas: Canvas, theme: Theme, lattice: Lattice, along: int, places: Floats) -> None:
    """With numbers at the given places."""
    way, font = np.eye(2)[along], theme.tick_font
    start, end = lattice.pixels(np.array([lattice.low * way, (lattice.high + lattice.overrun) * way]))
    canvas.rules([start, end], theme.axis_pen, furniture=True)
    if theme.grid_across:
        draw_arrowhead(canvas, start, end, theme.axis_pen, 5 + font.size * 0.4, barbed=theme.minor_ticks)
    outward = np.array([[0, 1], [-1, 0]])[along]
    at = lattice.pixels(places[:, None] * way)
    canvas.rules(np.stack([at + outward * theme.tick_out, at - outward * theme.tick_in], 1), theme.tick_pen)
    step, unit = dice.choice(STEPS), dice.weighted({"": 12, "%": along, ":00": 0.6 * (not along)})
    offset = dice.randint(5, 40) if lattice.low[along] == 0 and dice.chance(0.12) else 0
    if offset and dice.chance(0.6):  # the zigzag of an axis that skips to its first number
        zigzag = np.array([0.15, 0.25, 0.4, 0.5])[:, None] * (lattice.pixels(way) - start) + start
        canvas.stroke(zigzag + outward * np.array([[0], [1], [-1], [0]]) * font.size * 0.35, theme.axis_pen)
    taken = np.full(2, -np.inf)
    for place, tick in zip(places, at, strict=True):
        text = f"{(place + offset) * (1 if unit == ':00' else step):.6g}{unit}"
        if np.abs(tick - taken).max() > canvas.measure(text, font)[along] + font.size * 0.3:
            align = (0.5 - outward / 2).tolist()
            spot = tick + outward * (theme.tick_out + min(theme.pad, font.size * 0.5) + 1)
            canvas.text(text, spot, font, Role(along), (align[0], align[1])).tick = tick[None].copy()
            taken = tick
    titles = [dice.choice(NAMES[along]), wording.phrase(dice, 1, 1), wording.foreign(dice, 2, 3, wording.HAN) + "/h"]
    title, gap = dice.choices(titles, (5, 2, 2))[0], font.size * 0.5
    slanted = replace(font, path=pick_face(dice, dice.weighted(families()), 0, 0.6))
    spots = [[((gap, gap + theme.tick_out), 0.1, 0.0), ((gap * 2, 0), 0.0, 0.5), ((0, -gap), 0.5, 1.0)]]
    spots.append([((gap, 0), 0.0, 0.5), ((-gap, -gap), 1.0, 0.5), ((0, -gap * 2), 0.5, 1.0)])
    shift, across, down = dice.choice(spots[along])
    if dice.chance(0.9 if len(places) else 0.5):
        canvas.text(title, end + shift, slanted, Role(Role.X_TITLE + along), (across, down))


def draw_series(dice: Dice, canvas: Canvas, theme: Theme, paths: list[Floats], curved: bool, thinnest: float) -> None:
    dotted, joined, lettered = not curved and dice.chance(0.35), dice.chance(0.9), dice.chance(0.45)
    if not paths:
        return
    pens = pick_pens(dice, theme, len(paths), "line", with_markers=False)
    pens = [replace(pen, width=max(pen.width, thinnest)) for pen in pens]
    font, letters = theme.tick_font, cycle("ABCDEFGHMNPQ")
    for points, pen, style in zip(paths, pens, style_numbers(pens), strict=True):
        one = Drawn("line", pen, style, paths=[points] if joined or not dotted else [])
        for piece in one.paths:
            canvas.stroke(piece, pen)
        if dotted:
            one.pen = marked(pen, "o", max(pen.width * 2.6, font.size * 0.4), "solid", theme.panel)
            one.markers = points.copy()
            canvas.markers(points, one.pen)
        for point in points[1:] if lettered and not curved else ():
            spot = point + np.array([dice.uniform(-0.6, 0.9), -0.8]) * font.size
            canvas.text(next(letters), spot, font, Role.NOTE)
        if len(paths) > 1 and not lettered and dice.chance(0.6):
            name = dice.choice([wording.phrase(dice, 1, 1), next(letters), wording.foreign(dice, 1, 1, wording.HAN)])
            canvas.text(name, points[-1] - (0, font.size * 0.5), font, Role.LEGEND, (dice.random(), 1))
        canvas.truth.series.append(one)


def draw_school_graph(dice: Dice, canvas: Canvas, theme: Theme, room: Box) -> None:
    lattice, font = pick_lattice(dice, theme, room), theme.tick_font
    whole = [np.arange(lattice.low[k], lattice.high[k] + 0.5) for k in (0, 1)]
    count, curved = dice.weighted({0: 0.6, 1: 7, 2: 3, 3: 0.6}), dice.chance(0.7 if lattice.low.any() else 0.2)
    ruled = count == 0 or dice.chance(0.5)
    for along in (0, 1) if ruled else ():
        beyond = 2 * theme.mirror_ticks  # squared paper runs on under the numbers
        fine = np.arange(whole[along][0] - beyond, whole[along][-1] + beyond + 0.01, 0.5 if theme.minor_grid else 1)
        canvas.rules(lattice.lines(along, fine, beyond), theme.grid_pen, furniture=True)
    paths = [(function if curved else corners)(dice, lattice) for _ in range(count)]
    keys = np.vstack([np.empty((0, 2)), *(paths if not curved else [])])
    guided = 0 < len(keys) < 9 and dice.chance(0.25 if ruled else 0.85)
    guide = dashed(dice, Pen(theme.axis_pen.color, dice.log_uniform(0.7, 2)), dice.choice(["dashed"] * 3 + ["dotted"]))
    sketch = not ruled and not guided and dice.chance(0.4)  # with no numbers at all
    for along in (0, 1):
        sparse = guided and not ruled and dice.chance(0.65)
        places = np.unique(keys[:, along]) if sparse else whole[along][:: dice.choice([1, 1, 2])]
        draw_axis(dice, canvas, theme, lattice, along, places[(places != 0) & (not sketch)])
        for key in keys[(keys != 0).all(1)] if guided else ():
            canvas.stroke(lattice.pixels(np.array([key, key * np.eye(2)[along]])), guide)
    origin = lattice.pixels(np.zeros(2))
    if dice.chance(0.3 if sketch else 0.9):
        spot = origin + np.array([-1, 1]) * font.size * dice.arrays.uniform(0.1, 0.45, 2)
        canvas.text(dice.choice("OO0"), spot, font, Role.X_TICK, (1, 0)).tick = origin[None].copy()

    draw_series(dice, canvas, theme, [lattice.pixels(path) for path in paths], curved, guide.width)
    canvas.truth.plots.append(lattice.plot.quad())
