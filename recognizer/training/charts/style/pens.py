"""Gives a pen its dashes or its marker."""

from dataclasses import replace

from ..dice import Dice
from ..truth import Color, Pen
from .colors import blend, grey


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
