"""Bars as shapes: single, side by side, stacked, or a histogram's."""

from collections import Counter, defaultdict
from itertools import pairwise

from touchplot.recognizer.chart import Value
from touchplot.svg.ruler import Ruler
from touchplot.svg.shapes import Shape, clamp, limits, mark, place, rectangle
from touchplot.svg.tracks import Track

# The share of a category's slot that its bars fill; the rest lets a finger notice the next category.
FILLED = 0.8
# As a share of the axis: a lone bar, or a few far apart on a numbered axis, need not fill the plot.
WIDEST_SLOT = 0.25
# In canvas units: a bar of zero must still be there to find.
SHORTEST_BAR = 12


def bar_shapes(tracks: list[Track]) -> list[Shape]:
    """The bars of all these series together, since each one's place depends on the others."""
    centres = Counter(track.x.position(x) for track in tracks for x, _ in track.data.values())
    slot = min((b - a for a, b in pairwise(sorted(centres))), default=WIDEST_SLOT)
    shared = max(centres.values(), default=0) > 1
    piles: dict[tuple[float, str, bool], float] = defaultdict(float)
    bars: list[Shape] = []
    stubs: list[Shape] = []
    for order, track in enumerate(tracks):
        lane, lanes = (order, len(tracks)) if shared and not track.stacked else (0, 1)
        for index, (x, y) in track.data.items():
            left, right = _sides(track, x, slot)
            width = (right - left) / lanes
            left += lane * width
            pile = (track.x.position(x), track.y.key, y < 0)
            start = piles[pile] if track.stacked else 0
            piles[pile] = start + y
            base, tip = clamp(_position(track.y, start), 0, 1), _position(track.y, start + y)
            ends = _lengthened(track.y, base, tip)
            outline = rectangle(place(track.x, left, ends[0]), place(track.x, left + width, ends[1]))
            bar = mark(f"{track.id}-{index + 1}", "bar", outline, place(track.x, left + width / 2, tip), track, index)
            (bars if ends == (base, tip) else stubs).append(bar)
    # A lengthened segment overlaps its neighbours, so it goes on top of them.
    return bars + stubs


def _sides(track: Track, x: Value, slot: float) -> tuple[float, float]:
    if edges := track.bin(x):
        return track.x.position(edges[0]), track.x.position(edges[1])
    slot = min(slot, 1 / track.x.span if track.x.axis.scale == "category" else WIDEST_SLOT)
    # Series follow the axis' direction: down the page, where sideways bars are listed from the top.
    half = FILLED * slot / (-2 if track.x.reversed else 2)
    centre = clamp(track.x.position(x), *limits(track.x))
    return centre - half, centre + half


def _position(ruler: Ruler, value: float) -> float:
    return clamp(ruler.position(value), *limits(ruler))


def _lengthened(ruler: Ruler, base: float, tip: float) -> tuple[float, float]:
    shortest = SHORTEST_BAR / ruler.length
    if abs(tip - base) >= shortest:
        return base, tip
    return (base + tip - shortest) / 2, (base + tip + shortest) / 2
