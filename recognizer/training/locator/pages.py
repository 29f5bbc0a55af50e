"""Lays out a flat page of prose, figures and decoys, with the truth of where each is."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from ...maps import Floats, Picture
from ..charts.dice import Dice
from ..charts.truth import Box
from .tiles import PROSE_SIZE, Stocks, Tile


@dataclass
class Page:
    """Each list holds boxes of two corners."""

    picture: Picture
    figures: list[Floats] = field(default_factory=list)
    plots: list[Floats] = field(default_factory=list)
    needed: list[Floats] = field(default_factory=list)
    prose: list[Floats] = field(default_factory=list)

    def paste(self, picture: Picture, left: float, top: float, width: float) -> tuple[float, float]:
        """Returns the factor of enlargement and the height."""
        x, y, factor = int(left), int(top), width / picture.shape[1]
        size = (max(1, int(width)), max(1, round(len(picture) * factor)))
        while picture.shape[1] > 1.7 * size[0] and len(picture) > 2:  # much quicker than INTER_AREA
            picture = np.asarray(cv2.pyrDown(picture), np.uint8)
        region = self.picture[y : y + size[1], x : x + size[0]]
        if region.size:
            region[:] = cv2.resize(picture, size)[: region.shape[0], : region.shape[1]]
        return factor, size[1]

    def place(self, tile: Tile, left: float, top: float, width: float) -> float:
        factor, height = self.paste(tile.picture, left, top, width)
        figures = [tile.figure] if tile.plots else []
        pairs = (
            (self.figures, figures),
            (self.plots, tile.plots),
            (self.needed, tile.needed),
            (self.prose, tile.prose),
        )
        for ours, its in pairs:
            ours += [box.clip(0, tile.picture.shape[1::-1]) * factor + (int(left), int(top)) for box in its]
        return height

    def write(self, dice: Dice, tile: Tile, room: Box, size: float, most: int) -> float:
        """A paragraph at the top of the room. Returns its height."""
        factor = size / PROSE_SIZE
        fitting = int(room.height / factor / (tile.rows[2] - tile.rows[1]))
        count = min(most, fitting, len(tile.rows) - 1)
        if count < 1 or room.width < 3 * size:
            return 0
        first = dice.randint(0, len(tile.rows) - 1 - count)
        rows = tile.picture[int(tile.rows[first]) : int(tile.rows[first + count])]
        lines = np.tile(rows, (1, int(room.width / factor / rows.shape[1]) + 1, 1))[:, : int(room.width / factor)]
        height = self.paste(lines, room.left, room.top, room.width)[1]
        self.prose.append(np.array([[room.left, room.top], [room.right, room.top + height]]))
        return height


def fill_column(dice: Dice, page: Page, stocks: Stocks, prose: Tile, column: Box, size: float, charts: float) -> None:
    top, wordy = column.top, dice.choice([0.5, 3, 6])
    while (left_over := column.bottom - top) > 2 * size:
        kind = dice.weighted({"prose": wordy, "chart": charts * (left_over > 110), "decoy": 1.6, "gap": 0.8})
        if kind == "prose":
            right = column.right if dice.chance(0.8) else column.left + column.width * dice.uniform(0.3, 1)
            room = replace(column, top=top, right=right)
            top += page.write(dice, prose, room, size, dice.choice([1, 2, 4, 8, 14]))
        elif kind == "gap":
            top += dice.uniform(0, 150)
        else:
            tile = (stocks.charts if kind == "chart" else stocks.decoys).take(dice)
            widest = min(column.width, left_over * tile.picture.shape[1] / len(tile.picture))
            width = min(column.width * dice.uniform(0.3, 1.3), widest)
            if width < 90:
                top += size
                continue
            align = dice.choice([0, 0.5, 0.5, 1])
            left = column.left + align * (column.width - width)
            height = page.place(tile, left, top, width)
            if align != 0.5 and column.width - width > 130:
                band = replace(column, top=top, bottom=top + height)
                beside = replace(band, right=left - size) if align else replace(band, left=left + width + size)
                fill_column(dice, page, stocks, prose, beside, size, charts)
            top += height
            if dice.chance(0.55):
                caption = Box(left, top + size * 0.3, left + width, column.bottom)
                top += page.write(dice, prose, caption, size * dice.uniform(0.8, 1), dice.randint(1, 3))
        top += size * dice.uniform(0.2, 2)


def scribble(dice: Dice, page: Page) -> None:
    """Something written by hand."""
    steps = np.cumsum(dice.arrays.normal(0, 0.9, dice.randint(20, 200)))
    path = np.cumsum(np.column_stack([np.cos(steps) + 0.45, np.sin(steps) * 0.8]), 0) * dice.uniform(2, 6)
    points = (path + dice.arrays.random(2) * page.picture.shape[1::-1]).astype(np.int32)
    ink = dice.choice([(40, 40, 50), (30, 50, 160), (200, 30, 30)])
    cv2.polylines(page.picture, [points], False, ink, 1, cv2.LINE_AA)


def draw_page(dice: Dice, stocks: Stocks) -> Page:
    if dice.chance(0.22):  # a figure alone
        tile = (stocks.decoys if dice.chance(0.15) else stocks.charts).take(dice)
        page = Page(np.empty_like(tile.picture))
        page.place(tile, 0, 0, tile.picture.shape[1])
        return page
    aspect = dice.weighted({0.72: 5, 1.4: 2, dice.log_uniform(0.45, 2.4): 3})
    width, height = round(880 * aspect**0.5), round(880 / aspect**0.5)
    page = Page(np.full((height, width, 3), 255, np.uint8))
    if dice.chance(0.015):
        return page
    size, margin, columns = dice.log_uniform(8.5, 34), dice.uniform(0.01, 0.13) * width, dice.choice([1, 1, 1, 2])
    prose, charts = stocks.prose.take(dice), dice.choice([0, 2, 4, 4, 8, 8, 20, 20])
    pitch = (width - 2 * margin + 2 * size) / columns
    for left in margin + pitch * np.arange(columns):
        column = Box(left, dice.uniform(0.01, 0.1) * height, left + pitch - 2 * size, height * dice.uniform(0.88, 0.99))
        fill_column(dice, page, stocks, prose, column, size, charts)
    for _ in range(dice.weighted({0: 8, 2: 1, 10: 0.6})):
        scribble(dice, page)
    return page
