"""Cuts the base into the stretches that single bars or piles stand on."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter, median_filter

from ...filters import closed
from ...maps import Floats
from .stand import ALIGNED, BAR_PROBABILITY, BRIDGE, COLOR_STEP, Stand, difference

# Pixels. Thinner stripes are outlines, grid lines, hatching or error bars.
THINNEST = 5
# The share of the map's bar area that must stand on one base. Large square markers do not.
STANDING = 0.6


class Span(NamedTuple):
    """The columns of a bar or pile. Its length is negative upwards."""

    left: float
    right: float
    length: float

    @property
    def width(self) -> float:
        return self.right - self.left


def reach_from_base(stand: Stand, way: int) -> Floats:
    """For each column, the pixels that the map covers outwards from the base."""
    mask = (stand.cover[stand.rows(way)] > BAR_PROBABILITY).astype(np.uint8)
    if len(mask) < BRIDGE:
        return np.zeros(stand.cover.shape[1])
    rooted = mask[1:7].any(0)
    mask[:3] = rooted
    solid = closed(mask, (BRIDGE, 1))
    return np.asarray(np.cumprod(solid, axis=0).sum(0) * rooted, float)


def column_spans(stand: Stand, way: int) -> list[Span]:
    """Runs of columns of one length, with no edge between them near the base, where error bars do not reach."""
    reach, rows = reach_from_base(stand, way), stand.rows(way)
    if not reach.any():
        return []
    level = median_filter(reach, THINNEST)
    tallest = maximum_filter(reach, THINNEST)
    some = rows[(2 + np.linspace(0, 0.6, 15)[:, None] * np.maximum(tallest - 3, 0)).astype(int)]
    columns = np.arange(1, len(reach) - 1)
    changes = difference(stand.picture[some[:, 1:-1], columns + 1], stand.picture[some[:, 1:-1], columns - 1])
    edge = (np.percentile(changes, 20, axis=0) > COLOR_STEP * 0.6) | (np.abs(level[2:] - level[:-2]) > 2.5)
    ends = np.flatnonzero(np.diff((level[1:-1] > 0) & ~edge, prepend=False, append=False)).reshape(-1, 2) + 1
    return [
        Span(a - 1.0, b + 1.0, way * (float(np.median(reach[a:b])) + 1))
        for a, b in ends
        if np.ptp(np.percentile(reach[a:b], [20, 80])) < 2 * ALIGNED  # a filled area has no flat end
    ]


def join_halves(stand: Stand, spans: list[Span]) -> list[Span]:
    """An error bar cuts a bar's tip in two, but leaves one fill at its foot."""
    joined: list[Span] = []
    for span in spans:
        for i, before in list(enumerate(joined))[-3:]:
            if abs(before.length - span.length) < ALIGNED and 0 < span.left - before.left < before.width + BRIDGE:
                foot = stand.rows(int(np.sign(span.length)))[2 : max(3, round(abs(span.length) * 0.3))]
                colors = np.median(stand.picture[foot, int(before.right) - 3 : int(span.left) + 3], axis=0)
                if np.ptp(colors, axis=0).max() < COLOR_STEP * 0.6:
                    joined[i:] = [before._replace(right=span.right)]
                    break
        else:
            joined.append(span)
    return joined


def even_out(spans: list[Span]) -> list[Span]:
    """Bars are of one width. Narrower spans are parts or slivers, and wider ones are equal bars that touch."""
    widths = np.array([span.width for span in spans])
    usual = float(np.percentile(np.repeat(widths, [round(span.width * abs(span.length) ** 0.5) for span in spans]), 45))
    joined: list[Span] = []
    for span in spans:
        if joined and joined[-1].length * span.length > 0 and 0 < span.right - joined[-1].left < 1.1 * usual + 1:
            joined[-1] = Span(joined[-1].left, span.right, max(joined[-1], span, key=lambda one: one.width).length)
        else:
            joined.append(span)
    return [
        Span(float(left), float(right), span.length)
        for span in joined
        for left, right in pairwise(np.linspace(span.left, span.right, round(span.width / usual - 0.05) + 1))
    ]


def find_spans(stand: Stand) -> list[Span]:
    """In order along the base."""
    spans = [span for way in (-1, 1) for span in join_halves(stand, column_spans(stand, way))]
    # Where the base is found a little too far in, each bar seems to have a stub on its other side.
    spans = [
        one
        for one in spans
        if abs(one.length) > 2.5 * ALIGNED
        or not any(
            o.length * one.length < 0 and o.left < one.right and one.left < o.right and abs(o.length) > abs(one.length)
            for o in spans
        )
    ]
    if sum(span.width * abs(span.length) for span in spans) <= STANDING * np.sum(stand.cover > BAR_PROBABILITY):
        return []
    return sorted(even_out(spans))
