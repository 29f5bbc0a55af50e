"""Chooses the pens that tell a chart's series apart."""

from ....maps import DASHES
from ..dice import Dice
from ..style.canvas import ASTERISK
from ..style.colors import any_color, grey, palette
from ..style.pens import dashed, marked
from ..style.theme import Theme
from ..truth import Pen

SHAPE_OF = {"o": "circle", "s": "square", "^": "triangle", "v": "down triangle", "D": "diamond", "d": "diamond"}
SHAPE_OF |= {"+": "plus", "P": "plus", "x": "cross", "X": "cross", "*": "star", ASTERISK: "star"}
COMMON_MARKERS = {"o": 9.0, "s": 5, "^": 4, "D": 3, "v": 2, "x": 2, "+": 2, "d": 0.7, "*": 1, ASTERISK: 1, "<": 0.5}
ALL_MARKERS = dict.fromkeys([*SHAPE_OF, *"<>phH81234"], 1.0) | {"o": 2.0, "|": 1.3, "_": 1.3}


def pick_pens(dice: Dice, theme: Theme, count: int, kind: str, with_markers: bool) -> list[Pen]:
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
