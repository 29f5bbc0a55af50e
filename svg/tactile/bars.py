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
