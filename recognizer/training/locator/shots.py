"""Frames a page as a scanner, a careful photographer or a blind one does, and works out what the locator should say."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ...maps import Floats, Picture
from ...networks.locator import CELL, CORE_INSET, SIDE
from ..charts.dice import Dice
from ..pool import Sample
from .pages import Page, draw_page
from .tiles import Stocks

SHOTS_PER_PAGE = 3
CELLS = SIDE // CELL
# Cells outside the frame in which a chart that is cut off is looked for.
BEYOND = 10
FRAME = np.s_[BEYOND:-BEYOND, BEYOND:-BEYOND]
MASK_STEP = 2  # page pixels


@dataclass(frozen=True)
class Shot:
    """The frame's middle is on `middle` of the page, where a frame's pixel covers `scale` of the page's, in x and y.

    `tilt` is the sheet's slope from the camera, in radians about the frame's two axes.
    """

    middle: Floats
    scale: Floats
    turn: float = 0.0
    tilt: tuple[float, float] = (0.0, 0.0)
    curl: float = 0.0  # a share of the page's size
    camera: bool = False


def pick_shot(dice: Dice, page: Page) -> Shot:
    whole = np.array([[0, 0], page.picture.shape[1::-1]], float)
    alone = len(page.figures) == 1 and np.prod(np.ptp(page.figures[0], axis=0) / whole[1]) > 0.6
    figure = dice.choice(page.figures) if page.figures else whole
    kind = dice.weighted({"flat": 5 if alone else 4, "straightened": 2.5, "photo": 5})
    quarters = math.pi / 2 * dice.weighted({0: 6, 1: 1, 2: 1, 3: 1})
    box = figure if kind == "straightened" or (kind == "photo" and dice.chance(0.75)) else whole
    middle, size = box.mean(0), np.ptp(box, axis=0)
    most_stretch = dice.uniform(1, 1.5) if dice.chance(0.3) else 1
    stretched = np.maximum(size, size.max() / most_stretch) / SIDE
    if kind == "flat":
        skew = dice.weighted({0: 8, dice.gauss(0, 0.02): 1.5, dice.gauss(0, 0.15): 0.5})
        scale = np.minimum(stretched, size * 1.6 / SIDE) if alone else stretched
        return Shot(middle, scale * dice.choice([1, 1, dice.uniform(1, 1.2)]), skew + quarters * dice.chance(0.5))
    curl = dice.choice([0, dice.log_uniform(0.003, 0.03)])
    if kind == "straightened":
        tilt, camera = (dice.gauss(0, 0.07), dice.gauss(0, 0.07)), dice.chance(0.8)
        middle = middle + size * dice.arrays.normal(0, 0.04, 2)
        scale, turn = stretched * dice.uniform(1.1, 1.6), quarters + dice.gauss(0, 0.03)
        return Shot(middle, scale, turn, tilt, curl * camera, camera)
    filled = dice.triangular(0.16, 1.35, 0.6) if box is figure and page.figures else dice.uniform(0.45, 1.5)
    scale = np.full(2, max(0.5, size.max() / SIDE / filled))
    middle = middle + dice.arrays.normal(0, 0.03 + 0.2 * dice.random() ** 2, 2) * scale * SIDE
    turn = quarters + dice.gauss(0, 0.16) if dice.chance(0.75) else dice.uniform(0, 2 * math.pi)
    lean = dice.choice([0.1, 0.25, 0.4])
    return Shot(middle, scale, turn, (dice.uniform(-1.7, 1.7) * lean, dice.uniform(-1.7, 1.7) * lean), curl, True)


def on_page(dice: Dice, shot: Shot, page: Page, offsets: Floats) -> Floats:
    """The page's position under each offset from the middle of the frame."""
    focal = SIDE * dice.uniform(0.8, 1.5)
    pose = cv2.Rodrigues(np.array([*shot.tilt, 0.0]))[0] @ cv2.Rodrigues(np.array([0.0, 0.0, shot.turn]))[0]
    to_frame = np.diag([focal, focal, 1]) @ np.column_stack([pose[:, :2], [0, 0, focal]])
    rays = offsets @ np.linalg.inv(to_frame)[:, :2].T + np.linalg.inv(to_frame)[:, 2]
    at = rays[..., :2] / np.maximum(rays[..., 2:], 0.1 / focal) * shot.scale + shot.middle
    if shot.curl:
        whole = np.array(page.picture.shape[1::-1])
        unit, along = (at / whole).clip(-0.2, 1.2), int(dice.chance(0.25))
        wave = np.sin(unit[..., along] * dice.uniform(2, 9) + dice.uniform(0, 7))
        spine = np.exp(-np.abs(unit[..., along] - dice.choice([-0.2, 1.2])) * dice.uniform(3, 7)) * dice.uniform(-8, 8)
        lift = shot.curl * whole.max() * dice.choice([wave, spine, (wave + spine) / 2])
        at[..., 1 - along] += lift * (1 + dice.uniform(-1.5, 1.5) * (unit[..., 1 - along] - 0.5))
        at[..., along] += lift * dice.uniform(-0.4, 0.4)
    return np.asarray(at, np.float32)


def masks_of(page: Page) -> Picture:
    """Figure, plot, core, prose, page, and what a chart cannot be read without."""
    whole = np.array(page.picture.shape[1::-1])
    cores = [box + np.array([[1], [-1]]) * CORE_INSET * np.ptp(box, axis=0).min() for box in page.plots]
    masks = np.zeros((*(whole[::-1] // MASK_STEP), 6), np.uint8)
    for k, boxes in enumerate((page.figures, page.plots, cores, page.prose, [np.array([[0, 0], whole])], page.needed)):
        for box in boxes:
            (left, top), (right, bottom) = np.round(box / MASK_STEP).astype(int).clip(0)
            masks[top:bottom, left:right, k] = 255
    return masks


def expose(dice: Dice, shot: Shot, page: Page, desk: Picture, at: Floats) -> Picture:
    """`at` is the page's position under each of the frame's cells."""
    picture, step = page.picture, 1
    if shot.scale.min() > 1.5:
        picture, step = np.asarray(cv2.pyrDown(picture), np.uint8), 2
    frame = np.asarray(cv2.resize(desk, (SIDE, SIDE)), np.uint8)
    if not shot.camera:
        frame[:] = dice.choice([page.picture[0, 0], page.picture[0, 0], 255, 0, dice.randrange(256)])
    fine = cv2.resize((at - 0.5) / step, (SIDE, SIDE))
    cv2.remap(picture, fine, None, cv2.INTER_LINEAR, frame, cv2.BORDER_TRANSPARENT)
    if shot.camera and dice.chance(0.12):  # fingers that hold the page down
        on_an_edge = np.array([dice.random(), dice.choice([0, 1])])
        tip, skin = dice.choice([on_an_edge, on_an_edge[::-1]]) * SIDE, dice.uniform(0.3, 1)
        for k in range(dice.randint(1, 4)):
            finger = ((tip + k * SIDE * 0.07).tolist(), (SIDE * 0.3, SIDE * 0.08), dice.uniform(-60, -30))
            cv2.ellipse(frame, finger, (235 * skin, 175 * skin, 150 * skin), -1, cv2.LINE_AA)
    return frame


def cell_offsets() -> Floats:
    """From the frame's middle, of its cells and those beyond it."""
    steps = (np.arange(-BEYOND, CELLS + BEYOND, dtype=np.float32) + 0.5 - CELLS / 2) * CELL
    return np.stack(np.meshgrid(steps, steps), -1)


def regions_of(shot: Shot, masks: Picture, at: Floats) -> Picture:
    """REGIONS, for the frame's cells. Near where something needed lies outside the frame, a figure is cut."""
    # OpenCV takes four channels at most.
    seen = np.dstack([cv2.remap(half, at / MASK_STEP - 0.5, None, cv2.INTER_LINEAR) for half in np.dsplit(masks, 2)])
    figure, lost = seen[..., 0], seen[..., -1].copy()
    lost[BEYOND - 1 : 1 - BEYOND, BEYOND - 1 : 1 - BEYOND] = 0
    seen[..., -1] = np.minimum(cv2.dilate(lost, np.ones((2 * BEYOND + 1,) * 2, np.uint8)), figure)
    return np.dstack([seen[FRAME], np.full((CELLS, CELLS), 255 * shot.camera, np.uint8)])


def samples(first_seed: int) -> Iterator[Sample]:
    dice, stocks, offsets = Dice(first_seed), Stocks(), cell_offsets()
    while True:
        page = draw_page(dice, stocks)
        masks = masks_of(page)
        for _ in range(SHOTS_PER_PAGE):
            shot = pick_shot(dice, page)
            at = on_page(dice, shot, page, offsets)
            picture = expose(dice, shot, page, stocks.desks.take(dice).picture, at[FRAME])
            yield {"picture": picture, "regions": regions_of(shot, masks, at)}
