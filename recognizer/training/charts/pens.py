"""Colours, dashes and markers for a chart's series."""

import colorsys
from dataclasses import replace
from typing import TYPE_CHECKING

from matplotlib import colormaps
from matplotlib.colors import to_rgb

from ...maps import DASHES
from .canvas import ASTERISK
from .dice import Dice
from .truth import Color, Pen

if TYPE_CHECKING:
    from .theme import Theme

SHAPE_OF = {"o": "circle", "s": "square", "^": "triangle", "v": "down triangle", "D": "diamond", "d": "diamond"}
SHAPE_OF |= {"+": "plus", "P": "plus", "x": "cross", "X": "cross", "*": "star", ASTERISK: "star"}
COMMON_MARKERS = {"o": 9.0, "s": 5, "^": 4, "D": 3, "v": 2, "x": 2, "+": 2, "d": 0.7, "*": 1, ASTERISK: 1, "<": 0.5}
ALL_MARKERS = dict.fromkeys([*SHAPE_OF, *"<>phH81234"], 1.0) | {"o": 2.0, "|": 1.3, "_": 1.3}
PALETTES = (
    "1f77b4 ff7f0e 2ca02c d62728 9467bd 8c564b e377c2 7f7f7f bcbd22 17becf",
    "000000 ff0000 0000ff 00c000 ff00ff 00cccc 808000 000080 ff8000 800080",
    "0000ff ff0000 00ff00 000000 00ffff ff00ff e6e600 008000 888888 800000",
    "4f81bd c0504d 9bbb59 8064a2 4bacc6 f79646 2c4d75 772c2a 5f7530 b0b0b0",
    "5b9bd5 ed7d31 a5a5a5 ffc000 4472c4 70ad47 255e91 9e480e 636363 997300",
    "0072bd d95319 edb120 7e2f8e 77ac30 4dbeee a2142f 000000 ff66cc 00aa88",
    "2f7ed8 10283c b8b8b8 a81515 86b828 ebb528 7a38a8 3c4e66 b13507 00847e",
)


def grey(level: float) -> Color:
    return (level, level, level)


def tint(dice: Dice, low: float, high: float, spread: float = 0.04) -> Color:
    level = dice.uniform(low, high)
    red, green, blue = (min(1.0, max(0.0, level + dice.uniform(-spread, spread))) for _ in range(3))
    return red, green, blue


def blend(color: Color, other: Color, share: float) -> Color:
    red, green, blue = (a + (b - a) * share for a, b in zip(color, other, strict=True))
    return red, green, blue


def any_color(dice: Dice) -> Color:
    return colorsys.hsv_to_rgb(dice.random(), dice.uniform(0.3, 1), dice.uniform(0.35, 1))


def palette(dice: Dice, count: int, dark: bool) -> list[Color]:
    """Colours that differ from one another."""
    source = dice.weighted({"named": 9, "wheel": 4, "ramp": 1.2, "shades": 1 if count < 5 else 0})
    colors: list[Color]
    if source == "named":
        colors = [to_rgb(f"#{code}") for code in dice.choice(PALETTES).split()]
        colors = colors[:count] if dice.chance(0.6) else dice.sample(colors, count)
    elif source == "wheel":
        hue = dice.random()
        hues = [(hue + (i + dice.uniform(-0.2, 0.2)) / count) % 1 for i in range(count)]
        colors = [colorsys.hsv_to_rgb(h, dice.uniform(0.35, 1), dice.uniform(0.45, 1)) for h in hues]
    elif source == "ramp":
        ramp = colormaps[dice.choice(["viridis", "plasma", "jet", "rainbow"])]
        colors = [to_rgb(ramp((i + dice.uniform(0.3, 0.7)) / count)) for i in range(count)]
    else:
        base = grey(0) if dice.chance(0.65) else blend(any_color(dice), grey(0), 0.3)
        colors = [blend(base, grey(1), 0.72 * (i + (count == 1) * 0.7) / max(1, count - 1)) for i in range(count)]
        dice.shuffle(colors)
    return [blend(color, grey(1), 0.45) if dark and sum(color) < 1.2 else color for color in colors]


def dashed(dice: Dice, pen: Pen, dash: str, long: bool = False) -> Pen:
    unit = max(pen.width, dice.uniform(1, 2.4))
    gap = min(unit * dice.log_uniform(1, 6), 21)
    stroke = unit * (dice.uniform(7, 10) if long else dice.uniform(2.2, 6))
    dot = max(1.0, pen.width * dice.uniform(0.8, 1.3))
    patterns = {"solid": (), "dashed": (stroke, gap), "dotted": (dot, gap), "dash-dot": (stroke * 1.3, gap, dot, gap)}
    return replace(pen, dash=dash, pattern=patterns[dash], rounded=gap > 2.2 * pen.width and dice.chance(0.4))


def marked(pen: Pen, marker: str, size: float, finish: str, paper: Color) -> Pen:
    face = {"open": None, "white": paper, "pale": blend(pen.color, paper, 0.6)}.get(finish, pen.color)
    edge = {"outlined": grey(0), "haloed": paper}.get(finish, pen.color)
    return replace(pen, marker=marker, size=size * (0.8 if marker in "sD" else 1), face=face, edge=edge)


def pick_pens(dice: Dice, theme: "Theme", count: int, kind: str, with_markers: bool) -> list[Pen]:
    """One pen per series. They differ in colour, dash or marker, or now and then not at all."""
    colored, dark, paper = dice.chance(0.7) and not theme.inked, theme.dark, theme.panel
    ink = grey(0.9) if dark else dice.weighted({grey(0): 6, grey(dice.uniform(0.1, 0.6)): 2, any_color(dice): 1})
    colors = palette(dice, count, dark) if colored else [grey(0) if theme.inked else ink] * count
    paired = colored and count >= 4 and dice.chance(0.2)
    if paired:
        colors = [colors[i // 2] for i in range(count)]
    wild = theme.look == "wild"
    needs_more = (paired or not colored) and dice.chance(0.92)
    vary_dash = kind == "line" and ((needs_more and not with_markers) or dice.chance(0.2))
    vary_marker = needs_more or dice.chance(0.55)
    dashes = ["solid", *dice.sample(DASHES[1:], 3), "long"] if dice.chance(0.85) else dice.sample(DASHES, 4)
    if count == 1 and dice.chance(0.5):
        vary_dash = False

    choices = dict(COMMON_MARKERS if dice.chance(0.25 if wild else 0.85) else ALL_MARKERS)
    finishes = {"solid": 10, "open": 4.5, "white": 2, "outlined": 1.3, "pale": 0.6, "haloed": 0.5}
    finish, mix_finish = dice.weighted(finishes), dice.chance(0.3)
    marker = "o" if dice.chance(0.05 if wild else 0.4) else dice.weighted(choices)
    width, size, edge_width = dice.log_uniform(0.65, 5), dice.triangular(3.5, 20, 8), dice.log_uniform(0.5, 2.6)
    if dice.chance(0.5 if theme.tick_font.size > 23 else 0.07):  # a small figure, enlarged
        width, size, edge_width = dice.uniform(1.2, 8), dice.uniform(14, 32), edge_width * 1.4
    elif finish in ("open", "white"):
        size *= dice.uniform(1, 1.6)
    if theme.inked and theme.grid_across:  # the data must outweigh a grid of the same ink
        width = max(width, theme.grid_pen.width * 1.3)
    pens = []
    for i, color in enumerate(colors):
        pen = Pen(color, width * (dice.uniform(0.6, 1.5) if dice.chance(0.1) else 1), edge_width=edge_width)
        if vary_dash:
            dash = dashes[i % 2 if paired else i % len(dashes)]
            pen = dashed(dice, pen, "dashed", long=True) if dash == "long" else dashed(dice, pen, dash)
        if with_markers and (kind != "line" or count == 1 or dice.chance(0.93)):
            if i and vary_marker and not (mix_finish and i % 2):
                choices.pop(marker, None)
                marker = dice.weighted(choices)
            own_finish = ("solid", "open" if finish == "open" else "white")[i % 2] if mix_finish else finish
            pen = marked(pen, marker, max(size, pen.width * 2.1) if kind == "line" else size, own_finish, paper)
        pens.append(pen)
    return pens


def style_numbers(pens: list[Pen]) -> list[int]:
    """Equal numbers for pens that the eye cannot tell apart."""
    looks = [(pen.color, pen.dash, max(pen.pattern, default=0) > 7 * pen.width, pen.marker, pen.face) for pen in pens]
    return [looks.index(look) for look in looks]
