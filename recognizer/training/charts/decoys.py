"""Pictures with no supported chart: pies, tables, prose and photo-like texture."""

import cv2
import numpy as np

from ...maps import Role
from . import wording
from .canvas import Canvas
from .dice import Dice
from .pens import any_color, grey, palette
from .theme import Theme
from .truth import Box, Pen


def draw_pie(dice: Dice, canvas: Canvas, theme: Theme, room: Box) -> None:
    centre, radius = room.quad().mean(0), min(room.width, room.height) * dice.uniform(0.25, 0.42)
    count = dice.randint(2, 8)
    edges = np.concatenate([[0], np.sort(dice.arrays.random(count - 1)), [1]]) * 2 * np.pi
    outline = Pen(dice.choice([theme.paper, grey(0)]), 1.5)
    for start, end, color in zip(edges, edges[1:], palette(dice, count, theme.dark), strict=False):
        turn = np.linspace(start, end, 41)
        rim = np.column_stack([np.sin(turn), -np.cos(turn)]) * radius
        canvas.fill(np.vstack([centre, centre + rim]), color, outline=outline)
        canvas.stroke([centre + rim[20], centre + rim[20] * 1.15], Pen(grey(0.5)))
        label = f"{wording.phrase(dice, 1, 2)} {dice.randint(1, 60)}%"
        canvas.text(label, centre + rim[20] * 1.2, theme.small_font, Role.OTHER, (float(rim[20, 0] < 0), 0.5))


def draw_table(dice: Dice, canvas: Canvas, theme: Theme, room: Box) -> None:
    """With one column, prose."""
    font, columns = theme.small_font, dice.randint(1, 5)
    pitch, ruled = font.size * (1.4 if columns == 1 else dice.uniform(1.6, 3)), columns > 1 and dice.chance(0.7)
    for y in np.arange(room.top + pitch, room.bottom - pitch, pitch)[:25]:
        for column in range(columns):
            words = 9 if columns == 1 else 2
            text = f"{dice.log_uniform(1, 9000):,.1f}" if column else wording.phrase(dice, words // 2, words)
            canvas.text(text, (room.left + 15 + column * room.width / columns, y), font, Role.OTHER, (0, 0.5))
        if ruled:
            canvas.rules([(room.left + 8, y + pitch / 2), (room.right - 8, y + pitch / 2)], theme.grid_pen)


def draw_texture(dice: Dice, canvas: Canvas, theme: Theme, room: Box) -> None:
    size = canvas.pixels.shape[1::-1]
    channels = dice.choice([1, 3])
    octaves = [dice.arrays.random((n, n, channels), np.float32) for n in (3, 9, 40, 160)]
    texture = sum(cv2.resize(o, size, interpolation=cv2.INTER_CUBIC) * 0.55**i for i, o in enumerate(octaves))
    canvas.pixels[..., :3] = np.clip(np.atleast_3d(texture) * 125, 0, 255)
    for _ in range(dice.randint(0, 25)):
        shape = room.place(dice.arrays.random(2) + dice.arrays.normal(0, dice.log_uniform(0.02, 0.3), (5, 2)))
        canvas.fill(shape, any_color(dice) if channels > 1 else grey(dice.random()), dice.uniform(0.3, 1))


DECOYS = (draw_pie, draw_table, draw_texture)
