"""Where two lines touch, decides whether they cross or part again, by their headings and their looks."""

from itertools import combinations

import numpy as np

from ...geometry import is_near, resample, unit
from ...maps import Floats, Maps, values_at
from ..found import Found, style_at
from .pieces import ON_PATH
from .strokes import angle

# Pixels of path, on each side of a contact, that give a line's heading and its look.
HEADING = 22
LOOK = 110
# Pixels within which two paths touch. Thick lines that cross can be traced as two corners this far apart.
CONTACT = 10.0
# Lines whose styles differ by more than this are never mixed up.
FAR_APART = 1.5
# What a unit of difference in style costs, in radians of turning, and the gain at which tails are swapped.
STYLE_WEIGHT = 2.5
MARGIN = 0.25


def contacts(path: Floats, other: Floats) -> list[tuple[int, int]]:
    near = is_near(path, [other], CONTACT)
    return [(a, b) for a, b in np.flatnonzero(np.diff(near, prepend=False, append=False)).reshape(-1, 2)]


def arm(maps: Maps, part: Floats, other: Floats) -> tuple[Floats, Floats]:
    """The heading and style of a path that leads away from a contact."""
    clear = part[:LOOK][~is_near(part[:LOOK], [other], ON_PATH)]
    clear = clear if len(clear) else part[:LOOK]
    weights = values_at(maps.line, clear) + 1e-3
    return unit(part[:HEADING][-1] - part[0]), np.average(style_at(maps, clear), 0, weights)


def mismatch(before: tuple[Floats, Floats], after: tuple[Floats, Floats]) -> float:
    return float(angle(-before[0], after[0]) + STYLE_WEIGHT * np.linalg.norm(before[1] - after[1]))


def swap_once(maps: Maps, first: Floats, second: Floats, done: float) -> tuple[Floats, Floats, float] | None:
    """The two paths with their tails swapped at the first contact right of `done` that calls for it."""
    for a, b in contacts(first, second):
        c, d = (int(np.hypot(*(second - first[i]).T).argmin()) for i in (a, b - 1))
        if first[a, 0] <= done or min(a, c, len(first) - b, len(second) - d) < HEADING / 2 or d < c:
            continue
        into = [arm(maps, first[a::-1], second), arm(maps, second[c::-1], first)]
        out = [arm(maps, first[b:], second), arm(maps, second[d:], first)]
        kept, swapped = (sum(map(mismatch, into, ways)) for ways in (out, out[::-1]))
        if swapped < kept - MARGIN:
            i, j = (a + b) // 2, (c + d) // 2
            return np.vstack([first[:i], second[j:]]), np.vstack([second[:j], first[i:]]), first[a:b, 0].max() + ON_PATH
    return None


def settle_crossings(maps: Maps, lines: list[Found]) -> None:
    for first, second in combinations([line for line in lines if len(line.paths) == 1], 2):
        if np.linalg.norm(first.embedding - second.embedding) > FAR_APART:
            continue
        paths, done = (resample(first.paths[0]), resample(second.paths[0])), -np.inf
        while result := swap_once(maps, *paths, done):
            *swapped, done = result
            paths = swapped[0], swapped[1]
            ink = np.vstack([first.ink, second.ink])
            for line, path in zip((first, second), paths, strict=True):
                own = ink[is_near(ink, [path], ON_PATH)]
                line.paths, line.ink = [path], own if len(own) else path
                line.embedding = style_at(maps, line.ink).mean(0)
