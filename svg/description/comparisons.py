"""The conclusions drawn from several series together, in words: crossings, who ends highest, and totals."""

from collections import defaultdict
from itertools import zip_longest

from touchplot.svg.analysis.one_series import Course
from touchplot.svg.analysis.whole_chart import Crossing, Study
from touchplot.svg.description.one_series import EXTREMES, extent, few, places, point
from touchplot.svg.plot.series_track import Track
from touchplot.svg.wording.sentences import listed

# With more pairs of lines meeting, only their number is told. Each place can still be jumped to.
MOST_PAIRS = 6
VERBS = {"crosses": "cross at", "meets": "meet at"}


def crossings_in_short(study: Study) -> list[str]:
    if not study.rivals:
        return []
    kinds = [crossing.meeting.kind for crossing in study.crossings if crossing.meeting.kind != "leaves"]
    if not kinds:
        return [
            "The lines do not cross." if len({t.y.key for t in study.tracks}) == 1 else "No lines on one axis cross."
        ]
    verb = "cross" if set(kinds) == {"crosses"} else "cross or meet" if "crosses" in kinds else "meet"
    return [f"The lines {verb} {({1: 'once', 2: 'twice'}).get(len(kinds), f'{len(kinds)} times')}."]


def crossings(study: Study) -> list[str]:
    pairs: dict[tuple[Track, Track], list[Crossing]] = defaultdict(list)
    for crossing in study.crossings:
        pairs[crossing.first, crossing.second].append(crossing)
    if not 0 < len(pairs) <= MOST_PAIRS:
        return crossings_in_short(study)
    return [f"{a.name} and {b.name} {_meetings(some)}." for (a, b), some in pairs.items()]


def _meetings(crossings: list[Crossing]) -> str:
    found: dict[str, list[str]] = defaultdict(list)
    for crossing, after in zip_longest(crossings, crossings[1:]):
        if crossing.meeting.kind == "joins":
            found["run together"].append(extent(crossing.first, [crossing.datum, after.datum]))
        elif crossing.meeting.kind != "leaves":
            found[VERBS[crossing.meeting.kind]].append(point(crossing.first, crossing.datum))
    return "; they ".join(f"{verb} {few(some)}" for verb, some in found.items())


def endings(study: Study) -> list[str]:
    courses = [course for course in study.courses.values() if course.has_trend]
    if len(courses) < 2 or len({course.track.y.key for course in courses}) > 1:
        return []
    lasts = {number: course.y(course.runs[-1][-1]) for number, course in enumerate(courses)}
    highest, lowest = (courses[0].tied(lasts, pick) for pick in (max, min))
    if len(highest) == len(courses):
        return ["The lines end at the same value."]
    sentences = []
    for word, numbers in (("highest", highest), ("lowest", lowest)):
        names = listed([courses[number].track.name for number in numbers])
        value = courses[numbers[0]].track.say_y(lasts[numbers[0]])
        sentences.append(f"{names} {'ends' if len(numbers) == 1 else 'end'} {word}, at {value}.")
    return sentences


def bars(study: Study) -> list[str]:
    """Of several series of bars: the totals of a stack, or the tallest bar of all."""
    tracks = [track for track in study.tracks if track.series.kind == "bar" and track.data]
    if len(tracks) < 2 or len({track.y.key for track in tracks}) > 1:
        return []
    course = study.courses[tracks[0]]
    every = [(track, datum) for track in tracks for datum in track.data.values()]
    if not study.chart.stacked:
        tallest = [every[n] for n in course.tied({n: datum[1] for n, (_, datum) in enumerate(every)}, max)]
        named = few([f"{track.name} with {point(track, datum)}" for track, datum in tallest], "other bar")
        return [f"Highest of all bars: {named}."]
    totals: dict[float, float] = defaultdict(float)
    for track, (x, y) in every:
        totals[track.x.plain(x)] += y
    return _totals(course, list(totals.items()))


def _totals(course: Course, totals: list[tuple[float, float]]) -> list[str]:
    track, sizes = course.track, dict(enumerate(size for _, size in totals))
    if len(course.tied(sizes, max)) == len(sizes):
        return [f"Every total is {track.say_y(sizes[0])}."]
    sentences = []
    for word, pick in EXTREMES.items():
        where = places(track, [totals[number] for number in course.tied(sizes, pick)])
        sentences.append(f"{word} total: {track.say_y(pick(sizes.values()))}, {where}.")
    return sentences
