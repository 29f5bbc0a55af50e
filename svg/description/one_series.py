"""The conclusions drawn from one series, in words: its trend, extremes, intercepts, clusters and outliers."""

from collections.abc import Sequence
from itertools import zip_longest
from statistics import median_low

from touchplot.svg.analysis.one_series import Course, Move, Pick
from touchplot.svg.analysis.whole_chart import Landmark
from touchplot.svg.description.places import extent, places, point, until
from touchplot.svg.plot.series_track import Datum, Track
from touchplot.svg.wording.sentences import clauses, counted, few, listed

# More stretches than these, in the short and in the long description, are too many to hold in mind.
FEW_STRETCHES, MOST_STRETCHES = 3, 6
# The least correlation that earns each word.
STRENGTHS = {"strong": 0.8, "moderate": 0.5, "weak": 0.2}
EXTREMES: dict[str, Pick] = {"Highest": max, "Lowest": min}
# What a chart's only series is called, and an unnamed one that is the only one of its kind.
ONLY = {"line": "The line", "scatter": "The scatter", "bar": "The value"}


def gist(course: Course) -> str:
    """One short sentence, or nothing where there is no short truth."""
    track, kind = course.track, course.track.series.kind
    if len(track.data) < 2 or track.y.axis.scale == "category":
        return ""
    alone = sum(series.kind == kind for series in track.chart.series) == 1
    name = ONLY[kind] if len(track.chart.series) == 1 or (alone and not track.series.name) else track.name
    if course.steady is not None:
        return f"{name} stays level."
    if kind == "bar":
        return f"{name} is at its highest {places(track, [track.data[i] for i in course.extremes[max]])}."
    if kind == "scatter":
        return "" if course.correlation is None else f"{name} shows {_tendency(course.correlation)}{_features(course)}."
    if not course.has_trend:
        return f"{name} {'is upright' if course.upright else 'loops or doubles back'}."
    if len(course.moves) > FEW_STRETCHES:
        return f"{name} {_wandering(course)}."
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
        return [*_line(course, data), *_zeros(course, landmarks), *_intercepts(track, landmarks), *gaps]
    return _scatter(course, data) if track.series.kind == "scatter" else _extremes(course)


def _extremes(course: Course) -> list[str]:
    track = course.track
    if course.steady is not None:
        return [f"Every value is {track.say_y(course.steady)}."]
    sentences = []
    for word, pick in EXTREMES.items():
        indices = course.extremes[pick]
        data = [track.data[index] for index in indices]
        where = extent(track, data) if course.is_stretch(indices) else places(track, data)
        sentences.append(f"{word} value: {track.say_y(pick(y for _, y in data))}, {where}.")
    return sentences


def _line(course: Course, data: list[Datum]) -> list[str]:
    track = course.track
    if course.steady is not None:
        return [f"It stays level at {track.say_y(course.steady)}, {extent(track, data)}."]
    if course.upright:
        trend = f"It is upright, {places(track, data[:1])}."
    elif course.loops:
        trend = f"It loops or doubles back, {extent(track, data)}, so it has no single trend."
    elif not course.has_trend:
        return [f"It runs {extent(track, data)}."]
    elif len(course.moves) > MOST_STRETCHES:
        first, last = point(track, data[0]), point(track, data[-1])
        trend = f"It {_wandering(course)}. It starts at {first}, and ends at {last}."
    else:
        moves = ", then ".join(_move(track, move) for move in course.moves)
        trend = f"It starts at {point(track, data[0])}, and overall {moves}."
        ends = [[course.runs[0][0]], [course.runs[-1][-1]]]
        if len(course.moves) == 1 and list(course.extremes.values()) in (ends, ends[::-1]):
            return [trend]  # Its ends are its extremes, and have just been told.
    return [trend, *_extremes(course)]


def _move(track: Track, move: Move) -> str:
    datum = track.data[move.end]
    if move.kind == "stays level":
        return f"stays level {until(track, datum)}"
    return f"{move.kind} {'after a gap at' if move.kind == 'resumes' else 'to'} {point(track, datum)}"


def _wandering(course: Course) -> str:
    """A line with too many stretches to tell."""
    kinds = {move.kind for move in course.moves} - {"stays level"}
    if kinds in ({"rises"}, {"falls"}):
        return f"{kinds.pop()} in stages"
    both_ways = {"rises", "falls"} <= kinds
    if both_ways and course.drift:
        return f"{course.drift} overall, with ups and downs"
    first, *_, last = course.values.values()
    ending = "the same" if course.alike(first, last) else "higher" if last > first else "lower"
    return f"{'goes up and down' if both_ways else 'is in several pieces'}, and ends {ending}"


def _zeros(course: Course, landmarks: Sequence[Landmark]) -> list[str]:
    track, zeros = course.track, [one for one in landmarks if one.kind == "zero"]
    if not zeros or course.steady is not None:
        return []
    stretches = [[one.datum, end.datum] for one, end in zip_longest(zeros, zeros[1:]) if one.words == "joins zero"]
    where = few(stretches, "other place", lambda ends: extent(track, ends))
    if points := [one.datum for one in zeros if one.words not in ("joins zero", "leaves zero")]:
        where.insert(0, places(track, points))
    return [f"It is zero {clauses(where)}."]


def _intercepts(track: Track, landmarks: Sequence[Landmark]) -> list[str]:
    values = [one.datum[1] for one in landmarks if one.kind == "intercept"]
    # A line that starts at x = 0 has had that value told.
    if values and min(track.x.plain(x) for x, _ in track.data.values()) < -track.x.tolerance * track.x.span:
        return [f"Where x is 0, it is {listed(few(values, 'other value', track.say_y))}."]
    return []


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
