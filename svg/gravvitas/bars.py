"""Bars as shapes: single, side by side, stacked, or a histogram's."""

from touchplot.svg.gravvitas.shapes import Shape, limits, mark, place, rectangle
from touchplot.svg.plot.axis_ruler import Ruler, clamp
from touchplot.svg.plot.bar_slots import Bar, pile_up
from touchplot.svg.plot.series_track import Track

# The share of a category's slot that its bars fill; the rest lets a finger notice the next category.
FILLED = 0.8
# In canvas units: a bar of zero must still be there to find.
SHORTEST_BAR = 12


def bar_shapes(tracks: list[Track]) -> list[Shape]:
    """The bars of all these series together, since each one's place depends on the others."""
    piled, side_by_side = pile_up(tracks)
    bars: list[Shape] = []
    stubs: list[Shape] = []
    for order, track in enumerate(tracks):
        lane, lanes = (order, len(tracks)) if side_by_side else (0, 1)
        for index, bar in piled[track].items():
            left, right = (bar.first, bar.last) if track.bin(track.data[index][0]) else _filled(track.x, bar)
            width = (right - left) / lanes
            left += lane * width
            tip = clamp(bar.tip, *limits(track.y))
            ends = _lengthened(track.y, bar.base, tip)
            outline = rectangle(place(track.x, left, ends[0]), place(track.x, left + width, ends[1]))
            shape = mark(f"{track.id}-{index + 1}", "bar", outline, place(track.x, left + width / 2, tip), track, index)
            (bars if ends == (bar.base, tip) else stubs).append(shape)
    # A lengthened segment overlaps its neighbours, so it goes on top of them.
    return bars + stubs


def _filled(ruler: Ruler, bar: Bar) -> tuple[float, float]:
    centre, half = clamp((bar.first + bar.last) / 2, *limits(ruler)), FILLED * (bar.last - bar.first) / 2
    return centre - half, centre + half


def _lengthened(ruler: Ruler, base: float, tip: float) -> tuple[float, float]:
    shortest = SHORTEST_BAR / ruler.length
    if abs(tip - base) >= shortest:
        return base, tip
    return (base + tip - shortest) / 2, (base + tip + shortest) / 2
