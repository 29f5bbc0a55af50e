"""Everything on a chart that is not data and not an axis: headings, notes, arrows, logos, shading."""

from dataclasses import replace

import numpy as np

from ....maps import Role
from ..content import wording
from ..dice import Dice
from ..style.canvas import Canvas
from ..style.colors import any_color, blend, grey
from ..style.pens import dashed, marked
from ..style.theme import Theme
from ..truth import Box, Color, Drawn, Pen

GUIDE_STYLE = 30  # above any series' style number


def draw_surroundings(dice: Dice, canvas: Canvas, theme: Theme, room: Box) -> Box:
    """Draws the title, footer and buttons. Returns the room that is left."""
    news = theme.look == "news"
    top, right, bottom = room.top, room.right, room.bottom
    x, align = (room.left + 8, 0.0) if dice.chance(0.8 if news else 0.1) else (room.left + room.width * 0.53, 0.5)
    small = replace(theme.small_font, size=min(theme.small_font.size, 15))
    if news and dice.chance(0.15):
        banner = Box(room.left + 12, top + 12, right - 70, top + 62)
        canvas.fill(banner.quad(), blend(theme.paper, any_color(dice), 0.12))
        canvas.text(wording.phrase(dice, 4, 8), (banner.left + 42, top + 37), small, Role.OTHER, (0, 0.5))
        for icon_x in (banner.left + 22, banner.right - 25):
            draw_icon(dice, canvas, icon_x, top + 37, dice.uniform(8, 14), any_color(dice))
        top += 75
    elif dice.chance(0.8 if theme.look == "wild" else 0.4):
        lines = [(theme.title_font, Role.TITLE)] * dice.choice([1, 1, 1, 2])
        lines += [(small, Role.OTHER)] * (dice.randint(0, 3) if news else dice.chance(0.06))
        for font, role in lines:
            most = max(1, int(room.width / font.size / 4.6))
            text = wording.gibberish(dice, 5, 25) if dice.chance(0.1) else wording.phrase(dice, most // 3 + 1, most)
            canvas.text(text, (x, top + font.size * 0.5), font, role, (align, 0))
            top += font.size * 1.25
        top += dice.uniform(0, 18)
    if dice.chance(0.65 if news else 0.06):
        for _ in range(dice.randint(1, 2)):
            font = replace(small, color=any_color(dice)) if dice.chance(0.3) else small
            y = bottom - small.size
            source = dice.choice(["Source: ", "Figure 3. ", "© ", "Note: ", ""]) + wording.phrase(dice, 1, 5)
            canvas.text(source, (room.left + 26, y), font, Role.OTHER, (0, 0.5))
            if news:
                canvas.text(wording.phrase(dice, 1, 2), (right - 26, y), font, Role.OTHER, (1, 0.5))
                draw_icon(dice, canvas, dice.choice([room.left + 14, right - 14]), y, small.size, font.color)
            bottom -= small.size * 1.7
        bottom -= dice.choice([0, dice.uniform(0, 30), dice.uniform(0, 130)])
    if news and dice.chance(0.35):
        right -= 60
        for i in range(dice.randint(1, 7)):
            button = Box(right + 18, room.top + 15 + 42 * i, right + 52, room.top + 49 + 42 * i)
            canvas.fill(button.quad(), theme.paper, outline=Pen(grey(0.9)))
            draw_icon(dice, canvas, button.left + 17, button.top + 17, 13, grey(dice.uniform(0.3, 0.7)))
    elif news and dice.chance(0.3):
        badge = Box(right - 75, room.top + 6, right - 8, room.top + 42)
        canvas.fill(badge.quad(), blend(any_color(dice), grey(0), 0.5))
        logo = replace(small, size=11, color=grey(1))
        canvas.text(wording.phrase(dice, 1, 1), (right - 41, room.top + 24), logo, Role.OTHER)
    if dice.chance(0.1):
        edge = Box(room.left + 2, room.top + 2, room.right - 2, room.bottom - 2).quad()
        canvas.stroke(edge[[0, 1, 2, 3, 0]], Pen(grey(dice.uniform(0, 0.9)), dice.uniform(0.8, 2)))
    spare = dice.arrays.uniform(0, 0.18, 4) * (dice.arrays.random(4) < 0.4) * dice.chance(0.3) * room.height
    return Box(room.left + spare[0], top + spare[1], right - spare[2], bottom - spare[3])


def draw_icon(dice: Dice, canvas: Canvas, x: float, y: float, size: float, color: Color) -> None:
    canvas.markers(np.array([[x, y]]), marked(Pen(color), dice.choice("o*sp<Xv"), size, "solid", color))


def draw_shading(dice: Dice, canvas: Canvas, theme: Theme, plot: Box) -> None:
    color = blend(theme.panel, dice.choice([grey(0.4), any_color(dice)]), dice.log_uniform(0.03, 0.4))
    if dice.chance(0.3 if theme.look == "news" else 0.02):
        edges = np.linspace(0, 1, dice.randint(4, 30))
        color = blend(theme.panel, grey(0.5), dice.uniform(0.02, 0.1))
    elif dice.chance(0.06):
        edges = np.sort(dice.arrays.random(dice.choice([2, 2, 4, 10, 18])))
        edges[1::2] = edges[::2] + (edges[1::2] - edges[::2]) * dice.choice([1, 0.3])
    else:
        return
    across = dice.chance(0.2)
    for low, high in zip(edges[::2], edges[1::2], strict=False):
        unit = Box(low, 1, high, 0).quad()
        canvas.fill(plot.place(unit[:, ::-1] if across else unit), color)


def draw_guides(dice: Dice, canvas: Canvas, theme: Theme, plot: Box) -> list[Drawn]:
    """Reference lines. Level and diagonal ones count as lines, since only their context tells them from data."""
    guides = []
    color = dice.choice([grey(theme.dark), grey(0.5), any_color(dice)])
    pen = dashed(dice, Pen(color, dice.log_uniform(0.8, 2.5)), dice.weighted({"solid": 1, "dashed": 3, "dotted": 1}))
    for _ in range(dice.weighted({0: 17, 1: 2.2, 2: 0.6})):
        at = dice.uniform(0.05, 0.95)
        form = dice.weighted({"level": 3, "upright": 3, "diagonal": 1})
        ends = {"level": [[0, at], [1, at]], "upright": [[at, 0], [at, 1]], "diagonal": [[0, 0], [1, 1]]}[form]
        path = plot.place(np.array(ends, dtype=float))
        canvas.stroke(path, pen)
        if form == "diagonal" or (form == "level" and (pen.pattern or len(set(color)) > 1)):
            guides.append(Drawn("guide", pen, GUIDE_STYLE, paths=[path]))
    return guides


def draw_notes(dice: Dice, canvas: Canvas, theme: Theme, plot: Box, series: list[Drawn]) -> None:
    font = replace(theme.small_font, size=theme.small_font.size * dice.uniform(1, 1.4))
    font = replace(font, color=any_color(dice)) if dice.chance(0.2) else font
    angle = dice.weighted({0: 8, 90: 1.5, dice.uniform(-60, 60): 0.6})
    for _ in range(dice.weighted({0: 11, 1: 3, 2: 1.2, 5: 0.6})):
        at = plot.place(dice.arrays.uniform(0.1, 0.92, 2))
        for row in range(1 if angle else dice.choice([1, 1, 2])):
            canvas.text(wording.note(dice), at + np.array([0, row * font.size * 1.3]), font, Role.NOTE, angle=angle)
        if dice.chance(0.12):  # a bracket, as over two groups that are compared
            reach, drop = dice.uniform(20, 90), font.size
            bracket = [[-reach, drop + 8], [-reach, drop], [reach, drop], [reach, drop + 8]]
            canvas.stroke(at + np.array(bracket), Pen(font.color, dice.uniform(0.8, 2)))
        elif not angle and dice.chance(0.25) and len(data := np.vstack([series[0].markers, *series[0].paths])):
            end = dice.choice(data)  # a thin leader from the note to what it names
            start = canvas.truth.words[-1].quad[int(end[0] > at[0])] + (0, font.size * 0.4)
            if 20 < np.hypot(*(end - start)) < 0.45 * plot.width:
                canvas.stroke([start + (end - start) * 0.05, end], Pen(font.color, dice.uniform(0.6, 1.2)))
        elif dice.chance(0.35):
            ahead = dice.arrays.normal(0, 1, 2)
            ahead /= np.linalg.norm(ahead)
            start = at + ahead * font.size * (3 * abs(ahead[0]) + 1)
            width = dice.log_uniform(0.7, 5)
            tip, side = start + ahead * dice.uniform(20, 110), np.array([-ahead[1], ahead[0]]) * (2.5 + 1.5 * width)
            canvas.stroke([start, tip], Pen(font.color, width))
            canvas.fill(np.array([tip + ahead * (7 + 3 * width), tip + side, tip - side]), font.color)
    if dice.chance(0.4 if theme.look == "news" else 0.14):
        print_values(dice, canvas, theme, series)


def print_values(dice: Dice, canvas: Canvas, theme: Theme, series: list[Drawn]) -> None:
    """Values, names or significance stars beside the data."""
    font = replace(theme.small_font, size=min(theme.small_font.size, 22), color=grey(theme.dark))
    font = replace(font, halo=theme.panel) if theme.look == "news" and dice.chance(0.6) else font
    form = dice.weighted({"{:.0f}": 3, "{:.1f}": 3, "{:.1f}%": 2, "{:,.2f}": 2, "name": 1.2, "*": 2 * (font.size > 12)})
    top, lift = 10 ** dice.uniform(0.5, 4), font.size * dice.uniform(0.7, 1.4)
    shift = np.array([0, -lift] if dice.chance(0.75) else [lift * 2, 0])
    for one in series[:3]:
        tips = np.array([bar[:2].mean(0) for bar in one.bars]) if one.bars else one.markers
        taken = -np.inf
        for at in sorted(tips[:50], key=lambda p: p[0]):
            texts = {"name": wording.phrase(dice, 1, 1), "*": dice.choice(["*", "**", "a", "#", "b"])}
            text = texts.get(form) or form.format(dice.uniform(top / 3, top))
            width = canvas.measure(text, font)[0]
            if at[0] - width / 2 > taken and (form != "*" or dice.chance(0.5)):
                canvas.text(text, at + shift * (1 + (form == "*")), font, Role.NOTE)
                taken = at[0] + width / 2 + 3
