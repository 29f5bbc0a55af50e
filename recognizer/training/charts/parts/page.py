"""What a crop of a page takes in beside its chart: paragraphs, a caption, and the edge of the next figure."""

from dataclasses import replace

import numpy as np

from ....maps import Role
from ..content import wording
from ..dice import Dice
from ..style.canvas import Canvas, Font
from ..style.colors import any_color, grey
from ..style.fonts import families, pick_face
from ..style.theme import Theme
from ..truth import Box

LETTER_WIDTH = 0.46  # font sizes


def draw_paragraphs(dice: Dice, canvas: Canvas, font: Font, box: Box, start: str = "", han: bool = False) -> None:
    pitch, centred = font.size * dice.uniform(1.12, 1.7), bool(start) and dice.chance(0.3)
    rows = np.arange(box.top + font.size * 0.6, box.bottom - font.size * 0.4, pitch)[:24]
    for y in rows:
        share = dice.uniform(0.2, 1) if y == rows[-1] or dice.chance(0.12) else dice.uniform(0.92, 1)
        text = start + wording.prose(dice, max(3, int(share * box.width / font.size / LETTER_WIDTH) - len(start)), han)
        while len(text) > 4 and (width := canvas.measure(text, font)[0]) > box.width:
            text = text[: int(len(text) * box.width / width) - 1].strip() or "a"
        canvas.text(text, (box.left + centred * box.width / 2, y), font, Role.PROSE, (centred / 2, 0.5))
        start = ""


def draw_margins(dice: Dice, canvas: Canvas, room: Box) -> Box:
    """Blank paper, and at times the desk beyond its edge. Returns the room that is left."""
    left, top, right, bottom = dice.arrays.uniform(0.02, 0.2, 4) * np.tile([room.width, room.height], 2)
    inner = Box(room.left + left, room.top + top, room.right - right, room.bottom - bottom)
    outer, edges = room.quad(), inner.quad()
    for side in dice.sample(range(4), dice.choice([0, 1, 1, 2])):
        ends = [side, (side + 1) % 4]
        inwards = (edges[ends] - outer[ends]) * np.eye(2)[1 - side % 2]
        edge = outer[ends] + inwards * dice.arrays.uniform(-0.3, 0.8, (2, 1))
        canvas.fill(np.vstack([outer[ends], edge[::-1]]), dice.choice([any_color(dice), grey(dice.random())]))
    return inner


def draw_page_around(dice: Dice, canvas: Canvas, theme: Theme, room: Box) -> Box:
    """Returns the room that is left for the chart."""
    size = float(np.clip(theme.tick_font.size * dice.log_uniform(0.9, 2.4), 11, 44))
    font = Font(pick_face(dice, dice.weighted(families()), 0.1), size, theme.tick_font.color)
    han = dice.chance(0.35 if theme.look == "school" else 0.03)
    left, right = dice.uniform(-120, 40), room.right + dice.uniform(-40, 120)
    whole, gap = room, size * dice.uniform(0.2, 1.5)
    if dice.chance(0.5):
        room = replace(room, top=dice.uniform(0.02, 0.22) * whole.height)
        draw_paragraphs(dice, canvas, font, Box(left, dice.uniform(-size, 0), right, room.top - gap), han=han)
    if dice.chance(0.75):
        room = replace(room, bottom=dice.uniform(0.76, 0.97) * whole.height)
        start = wording.caption_start(dice) if dice.chance(0.6) else ""
        draw_paragraphs(dice, canvas, font, Box(left, room.bottom + gap, right, whole.bottom + size), start, han)
    if dice.chance(0.25) and whole.width > whole.height:
        reach = dice.uniform(0.03, 0.3) * whole.width
        column = replace(room, left=-150, right=reach - gap)
        if dice.chance(0.5):
            room = replace(room, left=reach)
        else:
            column = replace(room, left=whole.right - reach + gap, right=whole.right + 150)
            room = replace(room, right=whole.right - reach)
        draw_paragraphs(dice, canvas, font, column, han=han)
    return room
