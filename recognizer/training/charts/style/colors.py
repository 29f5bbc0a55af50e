"""Colours, alone and in sets."""

import colorsys

from matplotlib import colormaps
from matplotlib.colors import to_rgb

from ..dice import Dice
from ..truth import Color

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
