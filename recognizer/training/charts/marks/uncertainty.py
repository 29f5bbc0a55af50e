"""Error bars and bands, which the network must not take for data."""

import numpy as np

from ....maps import Floats
from ..dice import Dice
from ..style.canvas import Canvas
from ..style.colors import grey
from ..truth import Pen


def draw_error_bars(dice: Dice, canvas: Canvas, points: Floats, pen: Pen, reach: float, cap: float, both: bool) -> None:
    lengths = dice.arrays.uniform(0.3, 1, (len(points), 1)) * reach
    below = dice.chance(0.85)
    for step in np.array([[0, 1], [1, 0]] if both else [[0, 1]]):
        ends = [points + lengths * step * below, points - lengths * step]
        canvas.rules(np.stack(ends, 1), pen)
        for end in ends if below else ends[1:]:
            canvas.rules(np.stack([end - step[::-1] * cap, end + step[::-1] * cap], 1), pen)


def add_error_bars(dice: Dice, canvas: Canvas, series: list[tuple[Floats, Pen]], dark: bool, both: bool) -> None:
    """With `both`, level ones too."""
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
