"""Bars on a graph: single, side by side, stacked, or a histogram's."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import shapely
from shapely import Geometry, LineString

from touchplot.svg.plot.bar_slots import Bar, pile_up
from touchplot.svg.plot.series_track import Track
from touchplot.svg.tactile.frame import Frame
from touchplot.svg.tactile.paper import OUTLINE_WIDTH, VARIETY

# A bar that shows its texture is this wide, and one that shows its own two sides is `NARROWEST`.
WIDE_ENOUGH, NARROWEST = 7.0, 3.0
# A fingertip or two spans a bar.
WIDEST = 25.0
# Between the outlines' middles, from one category to the next.
APART = 3 + OUTLINE_WIDTH
# The share of its slot that a category's bars fill, where there is room to spare.
FILLED = 0.75
# Bars that share an outline are widened to multiples of this, so that they join, and the outline has no finer steps.
GRAIN = 0.25


@dataclass(frozen=True)
class Bars:
    """All of a chart's bars, since each one's place depends on the others."""

    of: dict[Track, list[Bar]]
    side_by_side: bool

    @classmethod
    def among(cls, tracks: list[Track]) -> Self:
        bars, side_by_side = pile_up([track for track in tracks if track.series.kind == "bar" and track.data])
        return cls({track: list(own.values()) for track, own in bars.items()}, side_by_side)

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
        firsts, lasts, *ends = np.transpose(self.of[track])
        slots = lasts - firsts
        widths = abs(slots * scale.rate)
        filled = np.minimum(np.clip(FILLED * widths, lanes * WIDE_ENOUGH, lanes * WIDEST), widths - APART) / widths
        if merged or (track.chart.edges and lanes == 1):
            filled[:] = 1
        sides = np.array([firsts + slots * ((1 - filled) / 2 + filled * side / lanes) for side in (lane, lane + 1)])
        shown = (scale.window[0] <= sides.mean(axis=0)) & (sides.mean(axis=0) <= scale.window[1])
        sides, tips = sides[:, shown].clip(*scale.window), np.clip(ends, *frame.scales[track.y.key].window)[:, shown]
        corners = np.array([frame.place(track.y.key, sides[end], tips[end]) for end in (0, 1)])
        low, high = corners.min(axis=0), corners.max(axis=0)
        if merged:
            across = int(scale.ruler.upright)
            low[:, across] -= low[:, across] % GRAIN
            high[:, across] += -high[:, across] % GRAIN
        shapes = [
            shapely.box(*a, *b) if a[0] < b[0] and a[1] < b[1] else LineString([a, b])
            for a, b in zip(low.tolist(), high.tolist(), strict=True)
        ]
        return list(shapely.get_parts(shapely.union_all(shapes))) if merged else list(shapes)
