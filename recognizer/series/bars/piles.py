"""Measures a bar, or each segment of a pile, in the picture."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.ndimage import median_filter
from scipy.signal import find_peaks

from ...maps import Floats, Maps
from ..found import SAME_STYLE
from .spans import THINNEST
from .stand import BRIDGE, COLOR_STEP, Stand, difference


@dataclass(frozen=True)
class Bar:
    """`foot` and `tip` are rows. `color` is from 0 to 255."""

    left: float
    right: float
    foot: float
    tip: float
    color: Floats

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def box(self, along: int) -> Floats:
        corners = np.array([[self.left, min(self.foot, self.tip)], [self.right, max(self.foot, self.tip)]])
        return corners[:, ::-1] if along else corners


def exact_edge(profile: Floats, near: float) -> float:
    """The middle of the change of colour, or of the outline, that lies at about this distance from the base."""
    at = np.arange(max(1, round(near) - 3), min(len(profile), round(near) + 4))
    changes = difference(profile[at], profile[at - 1]) ** 2
    return float(np.average(at, weights=changes)) if changes.sum() > COLOR_STEP**2 / 4 else near


def fill_end(profile: Floats, start: float, color: Floats, ground: Floats) -> float:
    """How far the fill goes on from `start`. The map can stop short in a wide bar, or at an error bar."""
    if difference(color, ground) < 1.5 * COLOR_STEP:
        return start
    same = difference(profile[round(start) :], color) < min(COLOR_STEP, difference(color, ground) / 3)
    return start + float(np.cumprod(same).sum())


def measure_pile(stand: Stand, maps: Maps, left: float, right: float, length: float) -> list[Bar]:
    """The segments from the base outwards."""
    way = 1 if length > 0 else -1
    rows = stand.rows(way)
    raw = stand.profile(left, right)[rows]
    fills = median_filter(raw, (2 * THINNEST - 1, 1), mode="nearest")
    inside = int(np.clip(abs(length) - 4, 1, len(fills) - 1))
    end = max(abs(length), fill_end(fills, inside, fills[inside], stand.ground))

    steps = np.pad(difference(fills[4:], fills[:-4]), 2)[: max(0, round(end) - 3)]
    seams = 1 - stand.cover[rows, round(left + 1) : round(right)].mean(1)[: len(steps)]
    cuts = find_peaks(steps / COLOR_STEP + 1.6 * seams, height=1.0, distance=THINNEST)[0]

    def look(start: float, stop: float) -> tuple[Floats, Floats]:
        at = np.linspace(start, stop, 9)[2:-2].astype(int).clip(0, len(rows) - 1)
        spots = np.column_stack([np.full(len(at), (3 * left + right) / 4), rows[at]])
        return np.median(raw[at], axis=0), maps.trait("embedding", spots[:, :: 1 - 2 * stand.along]).mean(0)

    borders = [0.0, *cuts[cuts > 3], end]
    for cut in borders[1:-1]:
        i = borders.index(cut)
        (first, one), (second, other) = look(borders[i - 1], cut), look(cut, borders[i + 1])
        long = min(cut - borders[i - 1], borders[i + 1] - cut) > BRIDGE
        if difference(first, second) < COLOR_STEP and not (long and np.linalg.norm(one - other) > 1.6 * SAME_STYLE):
            borders.remove(cut)
    exact = [stand.base + way * (exact_edge(raw, border) if border else 0) for border in borders]
    return [
        Bar(left, right, *ends, look(*span)[0]) for ends, span in zip(pairwise(exact), pairwise(borders), strict=True)
    ]


def measure_stub(stand: Stand, left: float, right: float, color: Floats) -> Bar | None:
    """A bar of this colour that the map missed, as it does one that is only a sliver."""
    tint = color - stand.ground
    if left < 0 or right >= stand.cover.shape[1] or np.abs(tint).max() < 1.5 * COLOR_STEP:
        return None
    whole, found = stand.profile(left, right), []
    for way in (-1, 1):
        profile = whole[stand.rows(way)]
        shares = np.clip((profile[:4] - stand.ground) @ tint / (tint @ tint), 0, 1)
        length = fill_end(profile, 4, color, stand.ground) if shares.min(initial=1) > 0.6 else float(shares.sum())
        found.append((length, way))
    length, way = max(found)
    # An axis line is on both sides of the base alike.
    length -= min(found)[0] if length < 4 else 0
    shows = length > (0.2 if np.ptp(color) > 3 * COLOR_STEP else 1.5)  # a grey sliver may be the axis line itself
    return Bar(left, right, stand.base, stand.base + way * length, color) if shows else None
