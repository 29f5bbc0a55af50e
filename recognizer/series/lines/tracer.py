"""Traces every line: one price map per style, from the embedding, and the best path through each."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from ...geometry import is_near, travelled
from ...maps import Floats, Maps, Mask
from ..found import SAME_STYLE, Found
from ..legend import Entry
from .crossings import settle_crossings
from .paths import best_path, grow
from .pieces import ON_PATH, continue_under, join_pieces, splice_peaks
from .strokes import Strokes

MOST_TRIES = 30
# Embedding distances between which ink goes from surely this style to surely another.
NEAR, FAR = 0.22, 0.7
# The price of another line's ink. Above 1, a path crosses it but does not end along it.
FOREIGN = 1.12
# The most that ink costs when no other line wants it.
UNCLAIMED = 0.5
# A line needs this share of the plot's width in ink of its own.
SHORTEST = 0.07
# The probability from which the network is clear that ink is a line.
CLEAR = 0.55


@dataclass(eq=False)
class Trace:
    """`mismatch` and `covers` have a value for each stroke."""

    embedding: Floats
    mismatch: Floats
    steps: list[int]
    path: Floats
    covers: Mask


class Tracer:
    def __init__(self, strokes: Strokes, width: float) -> None:
        self.strokes, self.width = strokes, width
        self.ink = strokes.lengths * np.clip(strokes.strengths / 0.55, 0, 1)
        self.faintness = np.clip((0.6 - strokes.strengths) * 1.2, 0, 0.53)

    def mismatch(self, embedding: Floats) -> Floats:
        """For each stroke, from 0 where it is surely of this style to 1 where it is surely not."""
        return np.asarray(np.clip((cdist(self.strokes.embeddings, [embedding])[:, 0] - NEAR) / (FAR - NEAR), 0, 1))

    def prices(self, own: Floats, others: list[Trace], ceiling: float) -> Floats:
        """Ink that another line lies on stays cheap only where it looks clearly more like this one, of mismatch `own`."""
        prices = own * ceiling
        for other in others:
            ours, theirs = own[other.covers], other.mismatch[other.covers]
            prices[other.covers] = np.maximum(
                prices[other.covers], FOREIGN * np.clip(1 - 1.5 * (theirs - ours), ours, 1)
            )
        return np.asarray(np.maximum(prices, self.faintness))

    def trace(self, embedding: Floats, others: list[Trace], ceiling: float) -> Trace:
        prices = self.prices(self.mismatch(embedding), others, ceiling)
        steps = grow(self.strokes, best_path(self.strokes, prices), prices)
        used = np.array(steps) // 2
        weights = self.ink[used] * (np.maximum(1 - prices[used], 0) ** 2 + 1e-6)
        path = self.strokes.walk(steps)
        covers = is_near(self.strokes.middles, [path], ON_PATH)
        embedding = np.average(self.strokes.embeddings[used], 0, weights)
        return Trace(embedding, self.mismatch(embedding), steps, path, covers)

    def evidence(self, trace: Trace, others: list[Trace]) -> float:
        """Pixels of ink that this line explains and the others do not."""
        used = np.unique(np.array(trace.steps) // 2)
        shared = np.any([other.covers[used] for other in others], axis=0)
        prices = self.prices(trace.mismatch, others, UNCLAIMED)[used]
        return float(self.ink[used] @ np.where(shared, np.maximum(0, 0.6 - prices), 1))

    def discover(self) -> list[Trace]:
        """Trace the commonest unexplained style, again and again, until little ink is left."""
        alike = cdist(self.strokes.embeddings, self.strokes.embeddings, "sqeuclidean")
        np.exp(np.divide(alike, -((NEAR * 1.3) ** 2), out=alike), out=alike)
        unexplained = self.ink.copy()
        traces: list[Trace] = []
        for _ in range(MOST_TRIES):
            support = alike @ unexplained * (unexplained > 0)
            seed = int(support.argmax())
            if support[seed] < SHORTEST * self.width / 3:
                break
            embedding = np.average(self.strokes.embeddings, 0, alike[seed] * unexplained)
            trace = self.trace(self.trace(embedding, traces, FOREIGN).embedding, traces, FOREIGN)
            if self.evidence(trace, traces) > SHORTEST * self.width / 2:
                traces.append(trace)
            if unexplained[trace.covers].sum() < 5:
                unexplained[alike[seed] > 0.6] = 0
            unexplained[trace.covers] = 0
        return traces

    def settle(self, traces: list[Trace], expected: int) -> list[Trace]:
        """Trace each line again knowing the others, and drop those that the others explain."""
        for _ in range(2):
            for i, trace in enumerate(traces):
                traces[i] = self.trace(trace.embedding, [t for t in traces if t is not trace], UNCLAIMED)
            while traces:
                evidence = [self.evidence(trace, [t for t in traces if t is not trace]) for trace in traces]
                least = SHORTEST * self.width * (0.5 if len(traces) <= expected else 2.5 if expected else 1.3)
                if min(evidence) >= least:
                    break
                del traces[int(np.argmin(evidence))]
            traces = self.join(traces, expected)
        return traces

    def join(self, traces: list[Trace], expected: int) -> list[Trace]:
        """Drop a trace whose own ink another can take in without giving any up: they are parts of one line."""
        for short in sorted(traces, key=lambda trace: len(trace.steps)):
            for long in traces:
                if long is short or len(long.steps) < len(short.steps) or short not in traces:
                    continue
                spare = len(traces) > expected
                rest = [t for t in traces if t is not short and t is not long]
                if np.linalg.norm(long.embedding - short.embedding) > (3 if spare else 1.6) * SAME_STYLE:
                    continue
                both = self.trace(long.embedding, rest, UNCLAIMED / 2)
                lost = [self.evidence(part, [both, *rest]) for part in (short, long)]
                if sum(lost) < min(SHORTEST * self.width * 1.3, 0.4 * self.evidence(short, [long, *rest])):
                    long.steps, long.path, long.covers = both.steps, both.path, both.covers
                    traces = [t for t in traces if t is not short]
                    break
        return traces


def find_spurs(strokes: Strokes, trace: Trace, traces: list[Trace]) -> list[Floats]:
    """Steep runs of the line's own ink that leave its path and end in the open."""
    taken = np.zeros(len(strokes.lengths), bool)
    taken[np.concatenate([other.steps for other in traces]) // 2] = True
    free = ~taken & (trace.mismatch < 0.6) & (strokes.strengths > 0.45)
    touching = strokes.links[(strokes.gaps == 0) & free[strokes.links[:, 1] // 2]]
    spurs = []
    for first in np.unique(touching[np.isin(touching[:, 0], trace.steps), 1]):
        steps = [int(first)]
        while onward := [
            int(s) for s in touching[touching[:, 0] == steps[-1], 1] if s not in steps and s ^ 1 not in steps
        ]:
            steps.append(max(onward, key=lambda s: abs(strokes.ends[s, 1] - strokes.starts[first, 1])))
        spur = strokes.walk(steps)
        run, rise = np.abs(spur[-1] - spur[0])
        if rise > 2.5 * run and not is_near(spur[-1:], [t.path for t in traces if t is not trace], ON_PATH)[0]:
            spurs.append(spur)
    return spurs


def is_needle(trace: Trace, traces: list[Trace]) -> bool:
    """Whether a trace is only a sharp peak of another line. It is then taken up as a spur."""
    width, height = np.ptp(trace.path, axis=0)
    alike = [t.path for t in traces if t is not trace and np.linalg.norm(t.embedding - trace.embedding) < FAR]
    return bool(width < 0.1 * height and is_near(trace.path[[0, -1]], alike, 2 * ON_PATH).any())


def trace_lines(maps: Maps, strokes: Strokes | None, plot: Floats, legend: list[Entry]) -> list[Found]:
    if strokes is None:
        return []
    tracer = Tracer(strokes, float(np.ptp(plot[:, 0])))
    traces = tracer.settle(tracer.discover(), sum(entry.sample is not None for entry in legend))
    traces = [trace for trace in traces if not is_needle(trace, traces)]
    lines = []
    for trace in traces:
        others = [t for t in traces if t is not trace]
        own = tracer.prices(trace.mismatch, others, UNCLAIMED) < 0.5
        seen = [strokes.points[step // 2] for step in trace.steps if own[step // 2]] or [trace.path]
        path = splice_peaks(trace.path, find_spurs(strokes, trace, traces))
        for _ in range(2):
            path = continue_under(path[::-1], [other.path for other in others])
        path = path[::-1] if path[0, 0] > path[-1, 0] else path
        if travelled(path)[-1] > 0:
            faint = bool(np.median(strokes.strengths[np.array(trace.steps) // 2]) < CLEAR)
            lines.append(Found("line", trace.embedding, np.vstack(seen), [path], faint=faint))
    lines = join_pieces(maps, lines)
    settle_crossings(maps, lines)
    return lines
