"""Where bars stand on their axes, before they are given a width on glass or on paper."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from touchplot.svg.plot.series_track import Track

# As a share of the axis: a lone bar, or a few far apart on a numbered axis, need not fill the plot.
WIDEST_SLOT = 0.25


class Bar(NamedTuple):
    """In positions on its axes. `first` and `last` are the sides of its slot or bin, in the order of the series."""

    first: float
    last: float
    base: float
    tip: float


def pile_up(tracks: list[Track]) -> tuple[dict[Track, dict[int, Bar]], bool]:
    """Each of these series' bars by its point's index, and whether the series stand side by side in their slots."""
    centres = Counter(track.x.position(x) for track in tracks for x, _ in track.data.values())
    slot = min((b - a for a, b in pairwise(sorted(centres))), default=1)
    piles: dict[tuple[float, str, bool], float] = defaultdict(float)
    bars: dict[Track, dict[int, Bar]] = {track: {} for track in tracks}
    for track in tracks:
        # Series follow the axis' direction: down the page, where sideways bars are listed from the top.
        width = min(slot, 1 / track.x.span if track.x.axis.scale == "category" else WIDEST_SLOT)
        half = width / (-2 if track.x.reversed else 2)
        for index, (x, y) in track.data.items():
            centre, edges = track.x.position(x), track.bin(x)
            first, last = map(track.x.position, edges) if edges else (centre - half, centre + half)
            start = piles[centre, track.y.key, y < 0] if track.stacked else 0
            piles[centre, track.y.key, y < 0] = start + y
            base = min(max(track.y.position(start), 0), 1)
            bars[track][index] = Bar(first, last, base, track.y.position(start + y))
    return bars, max(centres.values(), default=0) > 1 and not any(track.stacked for track in tracks)
