"""The conclusions drawn from a series, in words: its trend and its extremes."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from touchplot.svg.prose import counted, listed, stretch
from touchplot.svg.tracks import Datum, Track
from touchplot.svg.trends import correlation, turning_points

# As a share of a line's own spread: a smaller reversal is a wiggle, not a turn.
WIGGLE = 0.05
# As a share of the x axis: a traced step or steep stretch can lean back this far without being a loop.
BACKTRACK = 0.01
# As a share of either axis: a line that strays further beyond its markers is not summed up by them.
MARKER_REACH = 0.03
# More stretches, or more places sharing an extreme, are too many to hold in mind.
MOST_STRETCHES = 3
MOST_PLACES = 4
# The least correlation that earns each word.
STRENGTHS = {"strong": 0.8, "moderate": 0.5, "weak": 0.3}


def findings(track: Track) -> list[str]:
    data = list(track.data.values())
    if not data:
        return ["It has no values."]
    if len(data) == 1:
        return [f"Its only value: {track.say(data[0])}."]
    if track.series.kind == "line":
        return _line(track, data)
    return _scatter(track, data) if track.series.kind == "scatter" else extremes(track, data)


def extremes(track: Track, data: Sequence[Datum], noun: str = "value") -> list[str]:
    if level := _level(track, data):
        return [f"Every {noun} is {level}."]
    sentences = []
    for word, pick in (("Highest", max), ("Lowest", min)):
        best = pick(y for _, y in data)
        places = list(dict.fromkeys(track.say_x(x) for x, y in data if _alike(track, y, best)))
        if len(places) > MOST_PLACES:
            places[MOST_PLACES - 1 :] = [counted(len(places) - MOST_PLACES + 1, "other place")]
        sentences.append(f"{word} {noun}: {track.say_y(best)}, {_at(track, listed(places))}.")
    return sentences


def _numeric_x(track: Track) -> bool:
    """Whether a place is a bare number, which the ear would take for a value."""
    return track.x.axis.scale in ("linear", "log") and not track.chart.horizontal


def _at(track: Track, place: str) -> str:
    if track.series.kind == "bar":
        return f"for {place}"
    if _numeric_x(track):
        return f"where x is {place}"
    return place if place.startswith(("between ", "before ", "after ")) else f"at {place}"


def _alike(track: Track, a: float, b: float) -> bool:
    """Whether the picture cannot tell the two values apart, or a reader would hear them as the same."""
    if {a, b} <= track.printed:
        return a == b
    close = track.y.measured and abs(track.y.level(a) - track.y.level(b)) <= track.y.tolerance
    return close or track.say_y(a) == track.say_y(b)


def _level(track: Track, data: Sequence[Datum]) -> str | None:
    """The one value that the picture cannot tell any of these from, if there is one."""
    ys = [y for _, y in data]
    low, high = min(ys), max(ys)
    # A traced line wavers by the precision to either side of its true course.
    wavers = track.series.kind == "line" and track.y.measured and _spread(track, data) <= 2 * track.y.tolerance
    return track.say_y((low + high) / 2) if wavers or _alike(track, low, high) else None


def _spread(track: Track, data: Sequence[Datum]) -> float:
    levels = [track.y.level(y) for _, y in data]
    return max(levels) - min(levels)


def _line(track: Track, path: list[Datum]) -> list[str]:
    xs = [track.x.level(x) for x, _ in path]
    by_markers = _markers_suffice(track)
    data = list(track.markers.values()) if by_markers else path
    if xs[0] > xs[-1]:
        data = data[::-1]
    gaps = [f"It has {counted(len(track.runs) - 1, 'gap')}."] if len(track.runs) > 1 else []
    if level := _level(track, data):
        return [f"It stays level at {level}, {extent(track, data)}.", *gaps]

    tolerance = max(WIGGLE * _spread(track, data), track.y.tolerance)
    turns = turning_points([track.y.level(y) for _, y in data], tolerance)
    corners = [data[index] for index in (0, *turns, -1)]
    if max(xs) - min(xs) <= track.x.tolerance:
        trend = f"It is upright, {_at(track, track.say_x(data[0][0]))}."
    elif turning_points(xs, BACKTRACK):
        trend = f"It loops or doubles back, {extent(track, data)}, so it has no single trend."
    elif track.y.axis.scale == "category":
        return [f"It runs {extent(track, data)}.", *gaps]
    else:
        trend = _trend(track, corners)
    # On a traced path, the neighbours of a peak are as high as it is, but are no further peaks.
    peaks = {*corners, max(data, key=lambda datum: datum[1]), min(data, key=lambda datum: datum[1])}
    return [trend, *extremes(track, [datum for datum in data if by_markers or datum in peaks]), *gaps]


def _markers_suffice(track: Track) -> bool:
    """Whether the line only joins its markers, with no turn or reach of its own."""
    marked = list(track.markers)
    if len(marked) < 2:
        return False
    for index, datum in track.data.items():
        after = bisect(marked, index)
        neighbours = [track.data[marker] for marker in marked[max(after - 1, 0) : after + 1]]
        for ruler, value, *ends in zip((track.x, track.y), datum, *neighbours, strict=True):
            offsets = [ruler.level(end) - ruler.level(value) for end in ends]
            if min(offsets) > MARKER_REACH or max(offsets) < -MARKER_REACH:
                return False
    return True


def _trend(track: Track, corners: list[Datum]) -> str:
    def point(datum: Datum) -> str:
        return f"{track.say_y(datum[1])} {_at(track, track.say_x(datum[0]))}"

    first, last = corners[0], corners[-1]
    if len(corners) - 1 > MOST_STRETCHES or (len(corners) == 2 and _alike(track, first[1], last[1])):
        ending = "the same" if _alike(track, first[1], last[1]) else "higher" if last[1] > first[1] else "lower"
        return f"It goes up and down. It starts at {point(first)}, and ends {ending}, at {point(last)}."
    moves = [f"{'rises' if end[1] > start[1] else 'falls'} to {point(end)}" for start, end in pairwise(corners)]
    return f"It starts at {point(first)}, and overall {', then '.join(moves)}."


def extent(track: Track, data: Sequence[Datum]) -> str:
    """How far the data reach along x."""
    first, last = (pick((x for x, _ in data), key=track.x.level) for pick in (min, max))
    start, end = track.bin(first) or [first], track.bin(last) or [last]
    words = stretch(track.x.say_place(start[0]), track.x.say_place(end[-1]))
    return f"{words} along x" if _numeric_x(track) else words


def _scatter(track: Track, data: list[Datum]) -> list[str]:
    sentences = [f"They lie {extent(track, data)}."]
    xs, ys = [track.x.level(x) for x, _ in data], [track.y.level(y) for _, y in data]
    ordered = "category" not in (track.x.axis.scale, track.y.axis.scale)
    if ordered and max(xs) - min(xs) > 2 * track.x.tolerance and max(ys) - min(ys) > 2 * track.y.tolerance:
        r = correlation(xs, ys)
        strength = next((word for word, least in STRENGTHS.items() if abs(r) >= least), None)
        direction = "positive trend: y tends to rise" if r > 0 else "negative trend: y tends to fall"
        sentences.append(
            f"They show a {strength} {direction} as x grows." if strength else "They show no clear straight-line trend."
        )
    return sentences if track.y.axis.scale == "category" else sentences + extremes(track, data)
