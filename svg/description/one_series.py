"""The conclusions drawn from one series, in words: its trend, extremes, intercepts, clusters and outliers."""

from collections.abc import Sequence
from statistics import median_low

from touchplot.svg.analysis.one_series import Course, Move, Pick
from touchplot.svg.analysis.whole_chart import Landmark
from touchplot.svg.plot.series_track import Datum, Track
from touchplot.svg.wording.sentences import counted, listed, stretch

# More stretches than these, in the short and in the long description, are too many to hold in mind.
FEW_STRETCHES, MOST_STRETCHES = 3, 6
MOST_PLACES = 4
# The least correlation that earns each word.
STRENGTHS = {"strong": 0.8, "moderate": 0.5, "weak": 0.3}
EXTREMES: dict[str, Pick] = {"Highest": max, "Lowest": min}
# What a chart's only series is called.
ONLY = {"line": "The line", "scatter": "The scatter", "bar": "The value"}


def gist(course: Course) -> str:
    """One short sentence, or nothing where there is no short truth."""
    track, kind = course.track, course.track.series.kind
    if len(track.data) < 2 or track.y.axis.scale == "category":
        return ""
    name = ONLY[kind] if len(track.chart.series) == 1 else track.name
    if course.steady is not None:
        return f"{name} stays level."
    if kind == "bar":
        return f"{name} is highest {places(track, [track.data[i] for i in course.extreme(max)])}."
    if kind == "scatter":
        return "" if course.correlation is None else f"{name} shows {_tendency(course.correlation)}{_features(course)}."
    if not course.has_trend:
        return f"{name} {'is upright' if course.upright else 'loops or doubles back'}."
    if len(course.moves) > FEW_STRETCHES:
        return f"{name} {_wandering(course)}, and ends {_ending(course)}."
    return f"{name} {', then '.join(move.kind.replace('resumes', 'has a gap') for move in course.moves)}."


def _features(course: Course) -> str:
    counts = {"cluster": len(course.clusters), "outlier": len(course.outliers)}
    features = listed([counted(count, noun) for noun, count in counts.items() if count])
    return features and f", and has {features}"


def findings(course: Course, landmarks: Sequence[Landmark]) -> list[str]:
    track = course.track
    data = [track.data[index] for index in course.values]
    if not data:
        return ["It has no values."]
    if len(data) == 1:
        return [f"Its only value: {track.say(data[0])}."]
    if track.series.kind == "line":
        gaps = [f"It has {counted(len(track.runs) - 1, 'gap')}."] if len(track.runs) > 1 else []
        return [*_line(course, data), *_intercepts(track, landmarks), *gaps]
    return _scatter(course, data) if track.series.kind == "scatter" else _extremes(course)


def _extremes(course: Course) -> list[str]:
    track = course.track
    if course.steady is not None:
        return [f"Every value is {track.say_y(course.steady)}."]
    sentences = []
    for word, pick in EXTREMES.items():
        indices = course.extreme(pick)
        data = [track.data[index] for index in indices]
        where = extent(track, data) if (indices[0], indices[-1]) in course.flats else places(track, data)
        sentences.append(f"{word} value: {track.say_y(pick(y for _, y in data))}, {where}.")
    return sentences


def few(items: Sequence[str], noun: str = "other place") -> str:
    """Listed, as many as can be held in mind."""
    if len(items) > MOST_PLACES:
        items = [*items[: MOST_PLACES - 1], counted(len(items) - MOST_PLACES + 1, noun)]
    return listed(items)


def places(track: Track, data: Sequence[Datum]) -> str:
    return _at(track, few(list(dict.fromkeys(track.say_x(x) for x, _ in data))))


def _numeric_x(track: Track) -> bool:
    """Whether a place is a bare number, which the ear would take for a value."""
    return track.x.numeric and not track.chart.horizontal


def _at(track: Track, place: str) -> str:
    if track.series.kind == "bar":
        return f"for {place}"
    if _numeric_x(track):
        return f"where x is {place}"
    return place if place.startswith(("between ", "before ", "after ")) else f"at {place}"


def point(track: Track, datum: Datum) -> str:
    return f"{track.say_y(datum[1])} {_at(track, track.say_x(datum[0]))}"


def extent(track: Track, data: Sequence[Datum]) -> str:
    """How far the data reach along x."""
    first, last = (pick((x for x, _ in data), key=track.x.level) for pick in (min, max))
    start, end = track.bin(first) or [first], track.bin(last) or [last]
    words = stretch(track.x.say_place(start[0]), track.x.say_place(end[-1]))
    return f"{words} along x" if _numeric_x(track) else words


def _line(course: Course, data: list[Datum]) -> list[str]:
    track = course.track
    if course.steady is not None:
        return [f"It stays level at {track.say_y(course.steady)}, {extent(track, data)}."]
    if course.upright:
        trend = f"It is upright, {_at(track, track.say_x(data[0][0]))}."
    elif course.loops:
        trend = f"It loops or doubles back, {extent(track, data)}, so it has no single trend."
    elif not course.has_trend:
        return [f"It runs {extent(track, data)}."]
    elif len(course.moves) > MOST_STRETCHES:
        first, last = point(track, data[0]), point(track, data[-1])
        trend = f"It {_wandering(course)}. It starts at {first}, and ends {_ending(course)}, at {last}."
    else:
        moves = ", then ".join(_move(track, move) for move in course.moves)
        trend = f"It starts at {point(track, data[0])}, and overall {moves}."
    return [trend, *_extremes(course)]


def _move(track: Track, move: Move) -> str:
    datum = track.data[move.end]
    if move.kind == "stays level":
        return f"stays level until {'x is ' if _numeric_x(track) else ''}{track.say_x(datum[0])}"
    return f"{move.kind} {'after a gap at' if move.kind == 'resumes' else 'to'} {point(track, datum)}"


def _wandering(course: Course) -> str:
    return "goes up and down" if {"rises", "falls"} <= {move.kind for move in course.moves} else "goes in stages"


def _ending(course: Course) -> str:
    first, *_, last = course.values.values()
    return "the same" if course.alike(first, last) else "higher" if last > first else "lower"


def _intercepts(track: Track, landmarks: Sequence[Landmark]) -> list[str]:
    zeros, intercepts = ([one.datum for one in landmarks if one.kind == kind] for kind in ("zero", "intercept"))
    sentences = []
    if any(one.words == "joins zero" for one in landmarks):
        sentences.append("It runs along zero for a stretch.")
    elif zeros:
        sentences.append(f"It is zero {places(track, zeros)}.")
    # A line that starts at x = 0 has had that value told.
    if intercepts and min(track.x.plain(x) for x, _ in track.data.values()) < -track.x.tolerance * track.x.span:
        sentences.append(f"Where x is 0, it is {few([track.say_y(y) for _, y in intercepts], 'other value')}.")
    return sentences


def _tendency(r: float) -> str:
    strength = next((word for word, least in STRENGTHS.items() if abs(r) >= least), None)
    return f"a {strength} {'positive' if r > 0 else 'negative'} trend" if strength else "no clear straight-line trend"


def _scatter(course: Course, data: list[Datum]) -> list[str]:
    track = course.track
    sentences = [f"They lie {extent(track, data)}."]
    if (r := course.correlation) is not None:
        meaning = f": y tends to {'rise' if r > 0 else 'fall'} as x grows" if abs(r) >= min(STRENGTHS.values()) else ""
        sentences.append(f"{'Apart from outliers, they' if course.outliers else 'They'} show {_tendency(r)}{meaning}.")
    if course.clusters:
        groups = "; ".join(_cluster(track, members) for members in course.clusters)
        sentences.append(f"They form {len(course.clusters)} clusters: {groups}.")
    if course.outliers:
        named = "; ".join(point(track, track.data[index]) for index in course.outliers)
        sentences.append(f"{counted(len(course.outliers), 'outlier')}: {named}.")
    return sentences if track.y.axis.scale == "category" else sentences + _extremes(course)


def _cluster(track: Track, members: list[int]) -> str:
    xs, ys = zip(*(track.data[index] for index in members), strict=True)
    middle = median_low(map(track.x.plain, xs)), median_low(ys)
    return f"{counted(len(members), 'point')} around {point(track, middle).removeprefix('about ')}"
