"""A chart with all that is worked out about it, each thing once."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal, NamedTuple

from touchplot.recognizer.chart import Chart
from touchplot.svg.analysis.one_series import Course
from touchplot.svg.geometry.intersections import Meeting, meetings
from touchplot.svg.plot.axis_ruler import AxisKey, Ruler, rulers_of
from touchplot.svg.plot.series_track import Datum, Track, tracks_of

# Pairs of segments to compare, beyond those that any lines need: about a second's work.
MOST_TANGLE = 1_000_000
# Of more crossings than this, an even sample become places to jump to.
MOST_MARKED = 2000

Kind = Literal["highest", "lowest", "turn", "zero", "intercept", "crossing", "outlier"]


class Landmark(NamedTuple):
    """A place on a series that a reader can jump to, and that has a sound of its own."""

    kind: Kind
    # In the series, and fractional between two points.
    at: float
    datum: Datum
    words: str


class Crossing(NamedTuple):
    first: Track
    second: Track
    meeting: Meeting

    @property
    def datum(self) -> Datum:
        return self.first.at(self.meeting.first)


@dataclass(frozen=True)
class Study:
    chart: Chart
    # False in a test, where working out trends, extremes and crossings is the reader's job.
    conclusions: bool = True

    @cached_property
    def rulers(self) -> dict[AxisKey, Ruler]:
        return {} if self.chart.words_only else rulers_of(self.chart)

    @cached_property
    def tracks(self) -> list[Track]:
        return [] if self.chart.words_only else tracks_of(self.chart, self.rulers)

    @cached_property
    def courses(self) -> dict[Track, Course]:
        return {track: Course(track) for track in self.tracks}

    @cached_property
    def _lines(self) -> list[Track]:
        return [track for track in self.tracks if track.series.kind == "line" and len(track.data) > 1]

    @cached_property
    def rivals(self) -> list[tuple[Track, Track]]:
        """The pairs of lines that share an axis. Where lines on two axes cross, their values are not equal."""
        return [(a, b) for a, b in combinations(self._lines, 2) if a.y.key == b.y.key]

    @cached_property
    def tangled(self) -> bool:
        """Whether the lines double back so often that their crossings are not looked for."""
        return sum(self.courses[line].path.tangle() for line in self._lines) * (len(self._lines) - 1) > MOST_TANGLE

    @cached_property
    def crossings(self) -> list[Crossing]:
        found = []
        for a, b in [] if self.tangled else self.rivals:
            first, second = self.courses[a], self.courses[b]
            reach = max(first.contact, second.contact)
            found += [Crossing(a, b, one) for one in meetings(first.path, second.path, reach)]
        return found

    @cached_property
    def landmarks(self) -> dict[Track, list[Landmark]]:
        found: dict[Track, list[Landmark]] = defaultdict(list)
        if self.conclusions:
            found |= {track: _own_landmarks(course) for track, course in self.courses.items() if track.data}
            for crossing in self.crossings[:: math.ceil(len(self.crossings) / MOST_MARKED) or 1]:
                (a, b, (verb, on_a, on_b)), datum = crossing, crossing.datum
                found[a].append(Landmark("crossing", on_a, datum, f"{verb} {b.name}"))
                found[b].append(Landmark("crossing", on_b, datum, f"{verb} {a.name}"))
        return found


def _own_landmarks(course: Course) -> list[Landmark]:
    track = course.track
    named: list[tuple[Kind, int, str]] = [("turn", index, words) for index, words in course.turns.items()]
    named += [("outlier", index, "outlier") for index in course.outliers]
    if course.steady is None and track.y.axis.scale != "category":
        named += [("highest", index, "highest") for index in course.extremes[max]]
        named += [("lowest", index, "lowest") for index in course.extremes[min]]
    landmarks = [Landmark(kind, index, track.data[index], words) for kind, index, words in named]
    for verb, index, _ in course.zeros(track.y):
        landmarks.append(Landmark("zero", index, (track.at(index)[0], 0), f"{verb} zero"))
    for _, index, _ in course.zeros(track.x):
        landmarks.append(Landmark("intercept", index, (0, track.at(index)[1]), "y intercept"))
    return landmarks
