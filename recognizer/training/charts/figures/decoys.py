"""Pictures with no supported chart: pies, tables, diagrams, maps, prose and photo-like texture."""

from dataclasses import replace

import cv2
import numpy as np

from ....maps import Role
from ..content import wording
from ..dice import Dice
from ..parts.page import draw_paragraphs
from ..style.canvas import Canvas
from ..style.colors import any_color, blend, grey, palette
from ..style.theme import Theme
from ..truth import Box, Pen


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
    font, columns = theme.small_font, dice.randint(2, 7)
    pitch, form = font.size * dice.uniform(1.4, 3.2), dice.choice(["{:,.1f}", "{:.0f}", "{:.0f}", "{:.2f}"])
    pen, ruled, boxed = dice.choice([theme.grid_pen, theme.axis_pen]), dice.chance(0.7), dice.chance(0.5)
    lefts, years = np.linspace(room.left + 8, room.right - 8, columns + 1), dice.chance(0.4)
    for row, y in enumerate(np.arange(room.top + pitch, room.bottom - pitch, pitch)[: dice.choice([3, 8, 20])]):
        for column, left in enumerate(lefts[:-1]):
            name = str(1990 + row) if years and row else wording.phrase(dice, 1, 1 + (columns < 4))
            text = form.format(dice.log_uniform(1, 900)) if column and row else name
            canvas.text(text, (left + 8, y), font, Role.OTHER, (0, 0.5))
        for edge in (y - pitch / 2, y + pitch / 2) if ruled or not row else ():
            canvas.rules([(lefts[0], edge), (lefts[-1], edge)], pen, furniture=True)
        if boxed and ruled:
            canvas.rules([[(left, y - pitch / 2), (left, y + pitch / 2)] for left in lefts], pen, furniture=True)


def draw_prose(dice: Dice, canvas: Canvas, theme: Theme, room: Box) -> None:
    font = replace(theme.label_font, size=max(14, theme.label_font.size))
    draw_paragraphs(dice, canvas, font, replace(room, left=room.left + 15), han=dice.chance(0.15))


def draw_diagram(dice: Dice, canvas: Canvas, theme: Theme, room: Box) -> None:
    """Boxes and arrows, or a lettered figure from geometry."""
    spots, pen = room.place(dice.arrays.uniform(0.12, 0.88, (dice.randint(3, 8), 2))), theme.axis_pen
    canvas.stroke(spots[[*range(len(spots)), 0, 2]], pen)
    boxed = dice.chance(0.5)
    for spot in spots:
        if boxed:
            box = Box(spot[0] - 60, spot[1] - 25, spot[0] + 60, spot[1] + 25)
            canvas.fill(box.quad(), blend(theme.paper, any_color(dice), dice.uniform(0, 0.4)), outline=pen)
        text = wording.phrase(dice, 1, 1) if boxed else dice.choice("ABCDEOP")
        canvas.text(text, spot - (0, 14 * (not boxed)), theme.small_font, Role.OTHER)


def draw_map(dice: Dice, canvas: Canvas, theme: Theme, room: Box) -> None:
    colors, turn = palette(dice, 4, theme.dark), np.linspace(0, 2 * np.pi, 60)
    for middle in room.place(dice.arrays.uniform(0.2, 0.8, (dice.randint(3, 25), 2))):
        radius = dice.uniform(20, 90) * np.exp(np.cumsum(dice.arrays.normal(0, 0.08, 60)).clip(-0.7, 0.5))
        coast = middle + radius[:, None] * np.column_stack([np.cos(turn), np.sin(turn)])
        canvas.fill(coast, dice.choice(colors), outline=Pen(grey(dice.choice([0.2, 1]))))
        if dice.chance(0.3):
            canvas.text(wording.phrase(dice, 1, 1), middle, theme.small_font, Role.OTHER)


def draw_texture(dice: Dice, canvas: Canvas, theme: Theme, room: Box) -> None:
    size = canvas.pixels.shape[1::-1]
    channels = dice.choice([1, 3])
    octaves = [dice.arrays.random((n, n, channels), np.float32) for n in (3, 9, 40, 160)]
    texture = sum(cv2.resize(o, size, interpolation=cv2.INTER_CUBIC) * 0.55**i for i, o in enumerate(octaves))
    canvas.pixels[..., :3] = np.clip(np.atleast_3d(texture) * 125, 0, 255)
    for _ in range(dice.randint(0, 25)):
        shape = room.place(dice.arrays.random(2) + dice.arrays.normal(0, dice.log_uniform(0.02, 0.3), (5, 2)))
        canvas.fill(shape, any_color(dice) if channels > 1 else grey(dice.random()), dice.uniform(0.3, 1))


DECOYS = (draw_pie, draw_table, draw_table, draw_prose, draw_diagram, draw_map, draw_texture)
