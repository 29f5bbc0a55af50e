"""The things that pages are made of. They are slow to draw, so a stock of each is kept and renewed little by little."""

from collections.abc import Callable
from dataclasses import dataclass, field

import cv2
import numpy as np

from ...geometry import bounds
from ...maps import Floats, Picture, Role
from ..charts.dice import Dice
from ..charts.generate import draw_chart
from ..charts.parts.page import draw_paragraphs
from ..charts.style.canvas import Canvas, Font
from ..charts.style.colors import any_color, grey
from ..charts.style.fonts import families, pick_face
from ..charts.truth import Box

STOCK = 60
PROSE_SIZE = 20.0  # pixels, of the type in a tile of prose


@dataclass(frozen=True)
class Tile:
    """Boxes are two corners. `needed` holds the plots and their numbers, and `rows` the gaps between lines of prose."""

    picture: Picture
    figure: Floats = field(default_factory=lambda: np.empty((0, 2)))
    plots: list[Floats] = field(default_factory=list)
    needed: list[Floats] = field(default_factory=list)
    rows: Floats = field(default_factory=lambda: np.empty(0))
    prose: list[Floats] = field(default_factory=list)


def chart_tile(dice: Dice, decoys: float = 0.0) -> Tile:
    picture, truth = draw_chart(dice.getrandbits(48), decoys, panels=0.3, in_page=0)
    prose = [bounds(words.quad) + np.array([[-4], [8]]) for words in truth.words if words.role == Role.PROSE]
    if not truth.plots:
        return Tile(picture, prose=prose)
    whole = np.array(picture.shape[1::-1])
    own = [words.quad for words in truth.words if words.role != Role.PROSE]
    numbers = [words.quad for words in truth.words if words.role in (Role.X_TICK, Role.Y_TICK)]
    figure = bounds(np.vstack([*truth.plots, *own, *(one.sample for one in truth.series)])) + np.array([[-5], [5]])
    plots = [bounds(plot) for plot in truth.plots]
    return Tile(picture, figure.clip(0, whole), plots, plots + [bounds(quad) for quad in numbers], prose=prose)


def prose_tile(dice: Dice) -> Tile:
    canvas = Canvas(1100, 560, 1.0, grey(1), crisp=True)
    ink = any_color(dice) if dice.chance(0.05) else grey(dice.uniform(0, 0.25))
    font = Font(pick_face(dice, dice.weighted(families()), 0.1), PROSE_SIZE, ink)
    draw_paragraphs(dice, canvas, font, Box(2, 0, 1100, 560), han=dice.chance(0.2))
    middles = np.array([words.quad[:, 1].mean() for words in canvas.truth.words])
    return Tile(canvas.picture(), rows=np.append(0, middles + (middles[1] - middles[0]) * 0.55).clip(0, 560))


def desk_tile(dice: Dice) -> Tile:
    """Wood, cloth or clutter."""
    grain = (dice.choice([3, 8, 40, 200]), dice.choice([3, 8, 40, 200]))
    layers = [dice.arrays.standard_normal(shape, np.float32) for shape in ((4, 4), grain, (170, 170))]
    shade = sum(cv2.resize(one, (512, 512), interpolation=cv2.INTER_CUBIC) * dice.uniform(0, 0.17) for one in layers)
    color = np.array(dice.choice([any_color(dice), grey(dice.random()), (0.55, 0.38, 0.22)]), np.float32)
    picture = np.clip(np.exp(shade)[..., None] * color * dice.uniform(90, 255), 0, 255).astype(np.uint8)
    for _ in range(dice.choice([0, 0, 2, 8])):
        middle, size = dice.arrays.uniform((0, 6), (512, 260), (2, 2)).T.tolist()
        shape = cv2.boxPoints((middle, size, dice.uniform(0, 90)))
        cv2.fillConvexPoly(picture, shape.astype(np.int32), np.multiply(any_color(dice), 255).tolist(), cv2.LINE_AA)
    return Tile(picture)


@dataclass
class Stock:
    """`renewal` is the chance that a tile is drawn afresh."""

    draw: Callable[[Dice], Tile]
    renewal: float
    tiles: list[Tile] = field(default_factory=list)

    def take(self, dice: Dice) -> Tile:
        if dice.chance(max(self.renewal, 1 / (1 + len(self.tiles)))):
            self.tiles = [self.draw(dice), *self.tiles[: STOCK - 1]]
            return self.tiles[0]
        return dice.choice(self.tiles)


@dataclass
class Stocks:
    charts: Stock = field(default_factory=lambda: Stock(chart_tile, 0.25))
    decoys: Stock = field(default_factory=lambda: Stock(lambda dice: chart_tile(dice, 1.0), 0.1))
    prose: Stock = field(default_factory=lambda: Stock(prose_tile, 0.008))
    desks: Stock = field(default_factory=lambda: Stock(desk_tile, 0.04))
