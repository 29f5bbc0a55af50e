"""Draws single labels, small and among ticks and neighbours, and cuts them out as roughly as the decoder does."""

import re
from collections.abc import Iterator
from itertools import count

import cv2
import numpy as np

from ...maps import Floats, Picture
from ...networks.numbernet import ALPHABET, CAP, END_ROOM, HEIGHT, MIDDLE, UNKNOWN, WIDEST, standardised
from ..charts.content import scales, wording
from ..charts.dice import Dice
from ..charts.style.fonts import Setting, families, pick_face, typeset
from ..charts.truth import Box
from ..charts.wear import compress, photocopy
from ..pool import Sample

LONGEST = 16  # characters
RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
SWAPPED_MARKS = str.maketrans(".,", ",.")
CLASSES = {letter: i for i, letter in enumerate(ALPHABET)}
SUFFIXES = ["k", "K", "M", "B", "B", "T", "m", "bn", "mn", "G", "s", "h", "g", "t", "x", "l", "D", "S"]
POWERS = ["10^{{{}}}"] * 6 + ["2^{{{}}}", "2×10^{{{}}}", "5x10^{{{}}}", "×10^{{{}}}", "1e{:+03}", "1E{}", "e^{{{}}}"]
FORMS = ["{}"] * 14 + ["{}%", "{}%", "${}", "€{}", "£{}", "{}k", "{}M", "{}°", "+{}", "{} %", "({})", "{}π"]


def any_number(dice: Dice) -> str:
    """Digits in no pattern, so that it reads them and does not guess."""
    value, grouping = dice.log_uniform(0.01, 10 ** dice.randint(1, 6)), dice.choice(["", "", ","])
    digits = f"{value:{grouping}.{dice.choice([0, 0, 1, 2, 3])}f}"
    digits = dice.weighted({digits: 8, digits.translate(SWAPPED_MARKS): 1, digits.replace(",", " "): 1})
    digits = digits.removeprefix("0") if digits[:2] == "0." and dice.chance(0.3) else digits
    return dice.choice(["", "", "", "", "-", "−"]) + dice.choice(FORMS).format(digits)


def pick_labels(dice: Dice) -> list[str]:
    """Those of one axis."""
    power = dice.choice(POWERS)
    minus, step = dice.choice("-−"), dice.choice([0.5, 1, 2, 5, 10, 20, 100])
    suffix = dice.choice(["", " "]) + dice.choice(SUFFIXES)
    makers = {
        lambda: scales.number_labels(dice, 6): 9,
        lambda: [any_number(dice) for _ in range(6)]: 5,
        lambda: [power.format(dice.randint(-12, 15)).replace("-", minus) for _ in range(6)]: 2.5,
        lambda: [f"{step * i:g}{suffix}" for i in range(1, 7)]: 2,
        lambda: scales.calendar_labels(dice, 6): 1.5,
        lambda: scales.categories(dice, 6, True).labels: 1.2,
        lambda: [f"{dice.randint(0, 24)}{dice.choice(':/-')}{dice.randint(0, 59):02}" for _ in range(6)]: 0.5,
        lambda: [wording.gibberish(dice, 1, 5) for _ in range(6)]: 1,
        lambda: [wording.foreign(dice, 1, 3) + dice.choice(["", "1", "12"]) for _ in range(6)]: 0.3,
    }
    return [label.split("\n")[0][:13].strip() if "^" not in label else label for label in dice.weighted(makers)()]


def as_read(text: str) -> list[int]:
    text = re.sub(r"\^\{(.*?)\}", lambda power: power[1].translate(RAISED), re.sub(" +", " ", text.replace("−", "-")))
    return [CLASSES.get(letter, CLASSES[UNKNOWN]) for letter in text]


def stamp(sheet: Picture, setting: Setting, left: float, baseline: float) -> None:
    shift = np.array([[1, 0, round(left - setting.left)], [0, 1, round(baseline - setting.baseline)]], float)
    np.maximum(sheet, cv2.warpAffine(setting.mask, shift, sheet.shape[::-1]), out=sheet)


def draw_furniture(dice: Dice, sheet: Picture, label: Box, side: int) -> None:
    """The tick and the axis, to the right of the label, above, to its left or below; at times a grid through it."""
    cap, middle = label.height, label.quad().mean(0)
    out = np.array([[1, 0], [0, -1], [-1, 0], [0, 1]])[side]
    start = middle + out * (np.array([label.width, cap]) / 2 + cap * dice.uniform(0.15, 0.9) + 0.5)
    start = start + out[::-1] * dice.gauss(0, cap * 0.12)
    end = start + out * cap * dice.uniform(0, 0.9)
    ink, width = dice.randint(90, 255), max(1, round(cap * dice.uniform(0, 0.17)))
    lines = [((start, end), ink), ((end - out[::-1] * 300, end + out[::-1] * 300), ink * dice.chance(0.7))]
    for way in np.eye(2) if dice.chance(0.08) else ():
        spot = middle + dice.arrays.normal(0, cap * 0.4, 2)
        lines.append(((spot - way * 300, spot + way * 300), dice.randint(20, 150)))
    rules = np.zeros_like(sheet)
    for ends, strength in (line for line in lines if line[1]):
        cv2.polylines(rules, [np.round(ends).astype(np.int32)], False, strength, width)
    np.maximum(sheet, rules, out=sheet)


def draw_label(dice: Dice, setting: Setting, neighbour: Setting) -> Picture:
    cap, length = setting.baseline - setting.top, setting.right - setting.left
    left, baseline = round(cap * 2), round(cap * 3)
    sheet = np.zeros((round(cap * 4.5), round(length + cap * 4)), np.uint8)
    stamp(sheet, setting, left, baseline)
    label = Box(left, baseline - cap, left + length, baseline)
    side = dice.weighted({0: 5, 1: 5, 2: 1.2, 3: 0.8})
    if dice.chance(0.8):
        draw_furniture(dice, sheet, label, side)
    if dice.chance(0.3):
        gap, other = cap * dice.uniform(0.4, 1.1), neighbour.right - neighbour.left
        beside = [(left - gap - other, baseline), (left + length + gap, baseline)]
        for spot in beside if side % 2 else [(left + length - other, baseline + k * (cap + gap)) for k in (-1, 1)]:
            stamp(sheet, neighbour, *spot)

    worn = wear_out(dice, sheet, cap)
    return cut_out(dice, worn, np.divide(worn.shape, sheet.shape)[::-1], label)


def wear_out(dice: Dice, sheet: Picture, cap: float) -> Picture:
    """Dark on light, and at times shrunk, faded, photocopied or compressed."""
    zoom = min(1.0, dice.log_uniform(4.3, 30) / cap) if dice.chance(0.5) else 1.0
    stretch = np.array([dice.log_uniform(0.85, 1.15), 1]) * zoom
    picture = np.asarray(cv2.cvtColor(~sheet, cv2.COLOR_GRAY2RGB), np.uint8)
    picture = photocopy(dice, picture) if cap > 8 and dice.chance(0.15) else picture
    size = np.maximum(np.round(sheet.shape[::-1] * stretch), 4).astype(int)
    shrunk = cv2.resize(picture, size.tolist(), interpolation=cv2.INTER_AREA)
    faded = np.asarray(cv2.convertScaleAbs(shrunk, None, dice.uniform(0.4, 1)), np.uint8)
    return (compress(dice, faded) if dice.chance(0.45) else faded)[..., 0]


def cut_out(dice: Dice, picture: Picture, zoom: Floats, label: Box) -> Picture:
    """With errors of size, place and angle. `label` is where it was before the picture was resized by `zoom`."""
    cap, length = label.height, label.width
    step, angle = cap * dice.log_uniform(0.84, 1.19) / CAP, dice.gauss(0, 0.02)
    ends = np.clip(dice.arrays.normal(0, 0.14, 2), -0.4, 0.4) * cap
    width = round((length + ends.sum()) / step + 2 * END_ROOM * CAP)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) * step
    turn[:, 0] *= max(1, width / WIDEST)
    width = min(width, WIDEST)
    centre = np.array([label.left + (length + ends[1] - ends[0]) / 2, label.bottom - cap * dice.gauss(0.5, 0.07)])
    matrix = np.column_stack([turn, centre - turn @ (width / 2 - 0.5, MIDDLE - 0.5)]) * zoom[:, None]
    matrix[:, 2] -= 0.5
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(picture, matrix, (width, HEIGHT), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(255 - crop if dice.chance(0.08) else crop, np.uint8)


def samples(first_seed: int) -> Iterator[Sample]:
    for seed in count(first_seed):
        dice = Dice(seed)
        known = families()
        family = dice.weighted(known) if dice.chance(0.6) else dice.choice(list(known))
        face, size = pick_face(dice, family, 0.25), round(dice.log_uniform(7.5, 34))
        labels = [label for label in pick_labels(dice) if 0 < len(as_read(label)) <= LONGEST]
        settings = [typeset(label, face, size) for label in labels]
        for label, setting in zip(labels, settings, strict=True):
            crop, classes = draw_label(dice, setting, dice.choice(settings)), as_read(label)
            yield {
                "crop": standardised(crop, WIDEST).astype(np.float16),
                "text": np.pad(classes, (0, LONGEST - len(classes))),
            }
