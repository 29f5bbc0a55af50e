"""The conclusions drawn from several series together, in words: crossings, who ends highest, and totals."""

import math
from collections import Counter, defaultdict
from decimal import Decimal
from itertools import zip_longest

from touchplot.svg.analysis.one_series import Course
from touchplot.svg.analysis.whole_chart import MOST_MARKED, Crossing, Study
from touchplot.svg.description.one_series import EXTREMES
from touchplot.svg.description.places import extent, places, point
from touchplot.svg.plot.series_track import Track
from touchplot.svg.wording.numbers import decimal
from touchplot.svg.wording.sentences import clauses, counted, few, listed, times

# With more pairs of lines meeting, only their number is told. Each place can still be jumped to.
MOST_PAIRS = 6
# As a share of the x axis: lines that end further apart than this are not compared at one place.
SAME_END = 0.03
VERBS = {"crosses": "cross", "meets": "meet", "joins": "run together"}


def crossings_in_short(study: Study) -> list[str]:
    if not study.rivals:
        return []
    if study.tangled:
        return ["The lines double back too often for their crossings to be found."]
    counts: Counter[str] = Counter(crossing.meeting.kind for crossing in study.crossings)
    if not counts:
        one_axis = len({track.y.key for track in study.tracks}) == 1
        return ["The lines do not cross." if one_axis else "No lines on one axis cross."]
    ways = [f"{VERBS[kind]} {times(counts[kind])}" for kind in ("crosses", "meets") if counts[kind]]
    if counts["joins"]:
        ways.append(f"run together in {counted(counts['joins'], 'place')}")
    return [f"The lines {listed(ways)}."]


def crossings(study: Study) -> list[str]:
    pairs: dict[tuple[Track, Track], list[Crossing]] = defaultdict(list)
    for crossing in study.crossings:
        pairs[crossing.first, crossing.second].append(crossing)
    if 0 < len(pairs) <= MOST_PAIRS:
        sentences = [f"{a.name} and {b.name} {_meetings(some)}." for (a, b), some in pairs.items()]
    else:
        sentences = crossings_in_short(study)
    return sentences + ["Only some of these places are marked on the lines."] * (len(study.crossings) > MOST_MARKED)


def _meetings(crossings: list[Crossing]) -> str:
    """Of one pair of lines."""
    found: dict[str, list[list[Crossing]]] = defaultdict(list)
    for crossing, after in zip_longest(crossings, crossings[1:]):
        if (kind := crossing.meeting.kind) != "leaves":
            found[kind].append([crossing, after] if kind == "joins" else [crossing])
    return "; they ".join(f"{VERBS[kind]} {clauses(few(some, 'other place', _where))}" for kind, some in found.items())


def _where(ends: list[Crossing]) -> str:
    track, data = ends[0].first, [end.datum for end in ends]
    return extent(track, data) if len(ends) > 1 else f"at {point(track, data[0])}"


def endings(study: Study) -> list[str]:
    courses = [course for course in study.courses.values() if course.has_trend]
    if len(courses) < 2 or len({course.track.y.key for course in courses}) > 1:
        return []
    ends = [course.levels[course.runs[-1][-1], 0] for course in courses]
    caveat = ["They end at different places along the x axis."] * bool(max(ends) - min(ends) > SAME_END)
    lasts = {number: course.y(course.runs[-1][-1]) for number, course in enumerate(courses)}
    highest, lowest = (courses[0].tied(lasts, pick) for pick in (max, min))
    if len(highest) == len(courses):
        return ["The lines end at the same value.", *caveat]
    sentences = []
    for word, numbers in (("highest", highest), ("lowest", lowest)):
        names = listed([courses[number].track.name for number in numbers])
        value = courses[numbers[0]].track.say_y(lasts[numbers[0]])
        sentences.append(f"{names} {'ends' if len(numbers) == 1 else 'end'} {word}, at {value}.")
    return sentences + caveat


def bars(study: Study) -> list[str]:
    """Of several series of bars: the totals of a stack, or the tallest bar of all."""
    tracks = [track for track in study.tracks if track.series.kind == "bar" and track.data]
    if len(tracks) < 2 or len({track.y.key for track in tracks}) > 1:
        return []
    course = study.courses[tracks[0]]
    every = [(track, datum) for track in tracks for datum in track.data.values()]
    if not study.chart.stacked:
        tallest = [every[n] for n in course.tied({n: datum[1] for n, (_, datum) in enumerate(every)}, max)]
        named = few(tallest, "other bar", lambda bar: f"{bar[0].name}, with {point(*bar)}")
        return [f"Highest of all bars: {clauses(named)}."]
    totals: dict[float, Decimal] = defaultdict(Decimal)
    for track, (x, y) in every:
        totals[track.x.plain(x)] += decimal(y)
    sums = {x: float(total) for x, total in totals.items()}
    return _totals(course, sums, all(track.exact for track in tracks)) if all(map(math.isfinite, sums.values())) else []


def _totals(course: Course, totals: dict[float, float], exact: bool) -> list[str]:
    track, data, sizes = course.track, list(totals.items()), dict(enumerate(totals.values()))
    say = track.y.say_exactly if exact else track.say_y
    if len(course.tied(sizes, max)) == len(sizes):
        return [f"Every total is {say(sizes[0])}."]
    sentences = []
    for word, pick in EXTREMES.items():
        where = places(track, [data[number] for number in course.tied(sizes, pick)])
        sentences.append(f"{word} total: {say(pick(sizes.values()))}, {where}.")
    return sentences
