"""What one series does. The description and the places to jump to both come from here, so they agree."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from touchplot.svg.geometry import point_clouds
from touchplot.svg.geometry.intersections import Meeting, Path, meetings
from touchplot.svg.geometry.polylines import HAIR, Array
from touchplot.svg.geometry.trends import correlation, plateaus, turning_points
from touchplot.svg.plot.axis_ruler import Ruler
from touchplot.svg.plot.series_track import Track

# As a share of a line's own spread: a smaller reversal is a wiggle, not a turn.
WIGGLE = 0.05
# As a share of the x axis: a wiggle this short, beside a level stretch, is no stretch of its own.
HOOK = 0.03
# As a share of the x axis: a traced step or steep stretch can lean back this far without being a loop.
BACKTRACK = 0.01
# As a share of either axis: a line that strays further beyond its markers is not summed up by them.
MARKER_REACH = 0.03
# As a share of the axes: however coarse the picture, lines that are further apart are seen to be so.
WIDEST_CONTACT = 0.006
# A line's reach spans at most about this many of its points, which bounds the work on a very dense one.
DENSEST_CONTACT = 10
# A line with many turns rises or falls overall if its ends differ by this share of its spread, and its correlation is
# at least this.
DRIFT, DRIFT_CORRELATION = 0.6, 0.8
# Fewer points could lie on a line by chance.
FEWEST_FOR_TREND = 5

# `max` or `min`.
Pick = Callable[[Iterable[float]], float]


class Move(NamedTuple):
    """One stretch of a line, up to the point with this index."""

    kind: Literal["rises", "falls", "stays level", "resumes"]
    end: int


@dataclass(frozen=True, eq=False)
class Course:
    track: Track

    def y(self, index: int) -> float:
        return self.track.data[index][1]

    def alike(self, a: float, b: float) -> bool:
        """Whether the picture cannot tell the two values apart, or a reader would hear them as the same."""
        track = self.track
        if a == b or track.exact or {a, b} <= track.printed:
            return a == b
        apart = abs(track.y.level(a) - track.y.level(b))
        if track.y.measured and apart <= track.y.tolerance:
            return True
        # Rounding moves no value further than this, and wording them all would be slow.
        return (apart <= 3 * track.y.tolerance or not track.y.numeric) and track.say_y(a) == track.say_y(b)

    @cached_property
    def tolerance(self) -> float:
        """The least difference in value that means anything, as a share of the axis."""
        return HAIR if self.track.exact else self.track.y.tolerance

    def tied(self, values: dict[int, float], pick: Pick) -> list[int]:
        """The keys of the highest or lowest value, and of those like it."""
        best = pick(values.values())
        return [key for key, value in values.items() if self.alike(value, best)]

    @cached_property
    def levels(self) -> Array:
        """The points on axes that grow to the right and upwards, whichever way the printed ones run."""
        return np.where([self.track.x.reversed, self.track.y.reversed], 1 - self.track.path, self.track.path)

    @cached_property
    def by_markers(self) -> bool:
        """Whether the line only joins its markers, with no turn or reach of its own."""
        marked = list(self.track.markers)
        if len(marked) < 2:
            return False
        indices = list(self.track.data)
        afters = np.searchsorted(marked, indices, "right")
        ends = self.levels[marked][np.clip([afters - 1, afters], 0, len(marked) - 1)] - self.levels[indices]
        return bool((ends.min(axis=0) <= MARKER_REACH).all() and (ends.max(axis=0) >= -MARKER_REACH).all())

    @cached_property
    def runs(self) -> list[list[int]]:
        """The indices of the values in each stretch between gaps, as x grows."""
        runs = [[i for i in run if not self.by_markers or i in self.track.markers] for run in self.track.runs]
        runs = [run for run in runs if run]
        backwards = runs and self.levels[runs[0][0], 0] > self.levels[runs[-1][-1], 0]
        return [run[::-1] for run in reversed(runs)] if backwards else runs

    @cached_property
    def values(self) -> dict[int, float]:
        runs = self.runs if self.track.series.kind == "line" else self.track.runs
        return {index: self.y(index) for run in runs for index in run}

    @cached_property
    def steady(self) -> float | None:
        """The one value that the picture cannot tell any of them from, if there is one."""
        low, high, y = min(self.values.values()), max(self.values.values()), self.track.y
        # A traced line wavers by the precision to either side of its true course.
        wavers = self.track.series.kind == "line" and y.measured and self._spread(1) <= 2 * y.tolerance
        return low / 2 + high / 2 if wavers or self.alike(low, high) else None

    def _spread(self, axis: int) -> float:
        return float(np.ptp(self.levels[list(self.values), axis]))

    @cached_property
    def upright(self) -> bool:
        return self._spread(0) <= self.track.x.tolerance

    @cached_property
    def loops(self) -> bool:
        return bool(turning_points(self.levels[list(self.track.data), 0].tolist(), BACKTRACK))

    @property
    def has_trend(self) -> bool:
        """Whether it is a line with one value for each x."""
        ordered = self.track.series.kind == "line" and self.track.y.axis.scale != "category"
        return ordered and len(self.values) > 1 and not (self.upright or self.loops)

    @cached_property
    def _wiggle(self) -> float:
        return max(WIGGLE * self._spread(1), self.tolerance)

    @cached_property
    def turns(self) -> dict[int, Literal["peak", "trough"]]:
        if self.track.series.kind != "line" or self.steady is not None:
            return {}
        turns: dict[int, Literal["peak", "trough"]] = {}
        for run in self.runs:
            heights = self.levels[run, 1].tolist()
            for before, turn in pairwise([0, *turning_points(heights, self._wiggle)]):
                turns[run[turn]] = "peak" if heights[turn] > min(heights[before:turn]) else "trough"
        return turns

    @cached_property
    def flats(self) -> list[tuple[int, int]]:
        """The first and last index of each level stretch."""
        runs = [run for run in self.runs if len(run) > 2] if self.has_trend else []
        tolerance = 2 * self.tolerance
        return [(run[start], run[end]) for run in runs for start, end in plateaus(self.levels[run], tolerance)]

    def _off_flats(self, indices: Iterable[int]) -> set[int]:
        """These, but with each level stretch stood for by its ends."""
        beside = {i for i in indices if not any(min(flat) < i < max(flat) for flat in self.flats)}
        return beside.union(*self.flats)

    @cached_property
    def moves(self) -> list[Move]:
        """The line in stretches, from its first value on."""
        corners = self._off_flats(self.turns)
        moves: list[Move] = []
        for run in self.runs:
            moves.append(Move("resumes", run[0]))
            for start, end in pairwise(i for i in run if i in corners or i in (run[0], run[-1])):
                move = self._move(start, end)
                across, up = abs(self.levels[end] - self.levels[start])
                if move.kind == moves[-1].kind or (across < HOOK and up < self._wiggle):
                    moves[-1] = moves[-1] if moves[-1].kind == "resumes" else Move(moves[-1].kind, end)
                else:
                    moves.append(move)
        return moves[1:] or [self._move(self.runs[0][0], self.runs[-1][-1])]

    def _move(self, start: int, end: int) -> Move:
        if (start, end) in self.flats or self.alike(self.y(start), self.y(end)):
            return Move("stays level", end)
        return Move("rises" if self.y(end) > self.y(start) else "falls", end)

    @cached_property
    def drift(self) -> Literal["rises", "falls"] | None:
        """Where a line goes overall, if that stands out from its ups and downs."""
        xs, ys = self.levels[list(self.values)].T
        change = ys[-1] - ys[0]
        if abs(change) < DRIFT * self._spread(1) or np.sign(change) * correlation(xs, ys) < DRIFT_CORRELATION:
            return None
        return "rises" if change > 0 else "falls"

    @cached_property
    def extremes(self) -> dict[Pick, list[int]]:
        """The indices of the highest values, under `max`, and of the lowest, under `min`."""
        traced = self.track.series.kind == "line" and not (self.by_markers or self.track.exact)
        return {pick: self._summits(pick) if traced else self.tied(self.values, pick) for pick in (max, min)}

    def _summits(self, pick: Pick) -> list[int]:
        """On a traced path the neighbours of a peak are as high as it is, so each peak is stood for by its corner."""
        value = pick(self.values.values())
        best = next(index for index, y in self.values.items() if y == value)
        corners = sorted(self._off_flats([*self.turns, *(run[end] for run in self.runs for end in (0, -1))]))
        found = {index for index in corners if self.alike(self.y(index), value)}
        for flat in self.flats:
            if found.intersection(flat) or min(flat) < best < max(flat):
                found.update(flat)
        after = bisect_left(corners, best)
        if found.isdisjoint(corners[max(after - 1, 0) : after + 1]):
            found.add(best)
        return [index for index in self.values if index in found]

    def is_stretch(self, indices: list[int]) -> bool:
        """Whether these values, in order, make one level stretch of a line."""
        if not self.has_trend or len(indices) < 2:
            return False
        first, last = sorted((indices[0], indices[-1]))
        unbroken = all(index in self.track.data for index in range(first, last))
        in_a_row = len(indices) > 2 and unbroken and sum(first <= i <= last for i in self.values) == len(indices)
        return in_a_row or (indices[0], indices[-1]) in self.flats

    @cached_property
    def path(self) -> Path:
        return Path(self.track.path)

    @cached_property
    def contact(self) -> float:
        """How near another line must come to meet this one, as a share of the axes."""
        return min(self.tolerance, WIDEST_CONTACT, DENSEST_CONTACT / len(self.track.path))

    def zeros(self, ruler: Ruler) -> list[Meeting]:
        """Where a line's value on this axis is zero."""
        if self.track.series.kind != "line" or ruler.axis.scale != "linear":
            return []
        zero = ruler.position(0)
        line = np.array([[-1, zero], [2, zero]] if ruler is self.track.y else [[zero, -1], [zero, 2]])
        return meetings(self.path, Path(line), self.contact) if len(self.track.path) > 1 else []

    @cached_property
    def _cloud(self) -> list[int]:
        """A scatter's points, where both axes measure something."""
        ordered = "category" not in (self.track.x.axis.scale, self.track.y.axis.scale)
        return list(self.values) if ordered and self.track.series.kind == "scatter" else []

    @cached_property
    def outliers(self) -> list[int]:
        return [self._cloud[one] for one in point_clouds.outliers(self.levels[self._cloud])]

    @cached_property
    def clusters(self) -> list[list[int]]:
        return [[self._cloud[one] for one in group] for group in point_clouds.clusters(self.levels[self._cloud])]

    @cached_property
    def correlation(self) -> float | None:
        """Of the points that are no outliers. None where they are too few, or have no extent on one axis."""
        if len(self._cloud) < FEWEST_FOR_TREND or self.steady is not None:
            return None
        if self._spread(0) <= 2 * self.track.x.tolerance:
            return None
        return correlation(*self.levels[[index for index in self._cloud if index not in self.outliers]].T)
