"""Where on a series something is, in words."""

from collections.abc import Sequence

from touchplot.svg.plot.series_track import Datum, Track
from touchplot.svg.wording.dates import when
from touchplot.svg.wording.sentences import at, few, listed, stretch


def point(track: Track, datum: Datum) -> str:
    return f"{track.say_y(datum[1])} {_at(track, track.say_x(datum[0]))}"


def places(track: Track, data: Sequence[Datum]) -> str:
    words = list(dict.fromkeys(track.say_x(x) for x, _ in data))
    return _at(track, listed(few(words, "other place")))


def extent(track: Track, data: Sequence[Datum]) -> str:
    """How far the data reach along x."""
    first, last = (pick((x for x, _ in data), key=track.x.level) for pick in (min, max))
    start, end = track.bin(first) or [first], track.bin(last) or [last]
    words = stretch(track.say_end(start[0]), track.say_end(end[-1]))
    return f"{words} along x" if _numeric_x(track) else words


def until(track: Track, datum: Datum) -> str:
    return f"until {'x is ' if _numeric_x(track) else ''}{track.say_end(datum[0])}"


def _numeric_x(track: Track) -> bool:
    """Whether a place is a bare number, which the ear would take for a value."""
    return track.x.numeric and not track.chart.horizontal


def _at(track: Track, place: str) -> str:
    if track.series.kind == "bar":
        return f"for {place}"
    if _numeric_x(track):
        return f"where x is {place}"
    return when(place) if track.x.axis.scale == "date" else at(place)
