"""Bars on a graph: single, side by side, stacked, or a histogram's."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
import shapely
from shapely import Geometry, LineString

from touchplot.svg.tactile.frame import Frame
from touchplot.svg.tactile.paper import OUTLINE_WIDTH, VARIETY
from touchplot.svg.tracks import Track

# A bar that shows its texture is this wide, and one that shows its own two sides is `NARROWEST`.
WIDE_ENOUGH, NARROWEST = 7.0, 3.0
# A fingertip or two spans a bar.
WIDEST = 25.0
# Between the outlines' middles, from one category to the next.
APART = 3 + OUTLINE_WIDTH
# The share of its slot that a category's bars fill at most, and the share of the axis that a slot takes at most.
FILLED, WIDEST_SLOT = 0.75, 0.25


class Bar(NamedTuple):
    """In positions on its axes. `first` and `last` are the sides of its slot or bin, in the order of the series."""

    first: float
    last: float
    base: float
    tip: float


@dataclass(frozen=True)
class Bars:
    """All of a chart's bars, since each one's place depends on the others."""

    of: dict[Track, list[Bar]]
    side_by_side: bool

    @classmethod
    def among(cls, tracks: list[Track]) -> Self:
        tracks = [track for track in tracks if track.series.kind == "bar" and track.data]
        centres = Counter(track.x.axis.position(x) for track in tracks for x, _ in track.data.values())
        slot = min((b - a for a, b in pairwise(sorted(centres))), default=1)
        piles: dict[tuple[float, str, bool], float] = defaultdict(float)
        bars: dict[Track, list[Bar]] = {track: [] for track in tracks}
        for track in tracks:
            half = min(slot, 1 / track.x.span if track.x.axis.scale == "category" else WIDEST_SLOT) / 2
            half *= -1 if track.x.reversed else 1
            for x, y in track.data.values():
                centre = track.x.axis.position(x)
                first, last = (
                    map(track.x.axis.position, edges) if (edges := track.bin(x)) else (centre - half, centre + half)
                )
                start = piles[centre, track.y.key, y < 0] if track.stacked else 0
                piles[centre, track.y.key, y < 0] = start + y
                base = _position(track, start) if start else min(max(_position(track, 0), 0), 1)
                bars[track].append(Bar(first, last, base, _position(track, start + y) if start + y else base))
        return cls(bars, max(centres.values(), default=0) > 1 and not any(track.stacked for track in tracks))

    def slot(self, frame: Frame) -> float:
        """The narrowest, on the page."""
        return min(abs((bar.last - bar.first) * frame.scales["x"].rate) for bars in self.of.values() for bar in bars)

    def most_series(self, frame: Frame) -> int:
        """How many fit on one graph."""
        if not self.side_by_side:
            return VARIETY
        return min(max(int((self.slot(frame) - APART + 0.01) / WIDE_ENOUGH), 1), VARIETY)

    def merge(self, frame: Frame) -> bool:
        """Whether they are too thin to be felt singly, so that one outline runs round a series."""
        return self.slot(frame) - (0 if next(iter(self.of)).chart.edges else APART) < NARROWEST

    def shapes(self, track: Track, neighbours: list[Track], frame: Frame) -> list[Geometry]:
        """A rectangle for each bar, or a line where it has no size."""
        lane, lanes = (neighbours.index(track), len(neighbours)) if self.side_by_side else (0, 1)
        merged, scale = self.merge(frame), frame.scales["x"]
        shapes: list[Geometry] = []
        for bar in self.of[track]:
            slot = bar.last - bar.first
            width = abs(slot * scale.rate)
            filled = min(max(FILLED * width, lanes * WIDE_ENOUGH), lanes * WIDEST, width - APART) / width
            # A little over, so that neighbours join.
            filled = 1.001 if merged else 1 if track.chart.edges and lanes == 1 else filled
            sides = bar.first + slot * ((1 - filled) / 2 + filled * np.array([lane, lane + 1]) / lanes)
            if scale.window[0] <= sides.mean() <= scale.window[1]:
                ends = np.clip([bar.base, bar.tip], *frame.scales[track.y.key].window)
                corners = LineString(frame.place(track.y.key, sides.clip(*scale.window), ends))
                shapes.append(corners.envelope if corners.envelope.area else corners)
        return list(shapely.get_parts(shapely.union_all(shapes))) if merged else shapes


def _position(track: Track, value: float) -> float:
    if value == 0 and track.y.axis.scale == "log":
        return float(track.y.ends[0] > track.y.ends[1])
    return track.y.axis.position(value)
