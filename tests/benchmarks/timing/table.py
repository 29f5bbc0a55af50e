"""The rows of the table, and what each is held against."""

from dataclasses import dataclass
from statistics import median, quantiles
from typing import NamedTuple

HEADING = (
    "| Part | What | Result | 95th percentile | Runs | Peak memory | Must | Goal | Verdict |\n"
    "|---|---|--:|--:|--:|--:|--:|--:|---|"
)
# Of a row's runs. A refusal is quick, so such runs are left out of the times, and too many leave the rest unfair.
MOST_FAILED = 0.1


class Target(NamedTuple):
    must: float
    goal: float | None = None
    more_is_better: bool = False

    def reaches(self, value, bound):
        return bound is not None and (value >= bound if self.more_is_better else value <= bound)


TENFOLD = Target(12)


@dataclass(frozen=True)
class Row:
    name: str
    value: float | None  # None where every run failed
    unit: str
    target: Target | None = None
    late: float | None = None
    runs: int = 0
    failed: int = 0
    peak_mb: float | None = None

    @property
    def verdict(self):
        if self.value is None or self.failed > MOST_FAILED * self.runs:
            return "**FAILED**"
        if not self.target:
            return ""
        if self.target.reaches(self.value, self.target.goal):
            return "goal met"
        return "must met" if self.target.reaches(self.value, self.target.must) else "**MISSED**"

    @property
    def passes(self):
        return self.verdict not in ("**FAILED**", "**MISSED**")

    def markdown(self, part):
        runs = f"{self.runs - self.failed} of {self.runs}" if self.failed else str(self.runs or "")
        bounds = [written(bound, self.unit) for bound in (self.target or (None, None))[:2]]
        results = [written(self.value, self.unit), written(self.late, self.unit), runs, written(self.peak_mb, "MB")]
        return f"| {' | '.join([part, self.name, *results, *bounds, self.verdict])} |"


def written(value, unit):
    if value is None:
        return ""
    if unit == "s" and value < 0.1:
        value, unit = value * 1000, "ms"
    return f"{value:,.0f} {unit}" if abs(value) >= 100 else f"{round(value, 3):.3g} {unit}"


def timed(name, seconds, target=None, peak_mb=None):
    """The median of these runs. None stands for one that did not give what it should."""
    good = [taken for taken in seconds if taken is not None]
    late = quantiles(good, n=20, method="inclusive")[-1] if len(good) > 1 else None
    return Row(name, median(good) if good else None, "s", target, late, len(seconds), len(seconds) - len(good), peak_mb)


def ratio(name, one, other, target=TENFOLD):
    return Row(name, one.value and other.value and one.value / other.value, "times", target)
