"""What was drawn, and exactly where."""

from dataclasses import dataclass, field

import numpy as np

from ...maps import Floats, Role

Color = tuple[float, float, float]
# From each corner of a quad towards its middle.
INWARD = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])


def no_points() -> Floats:
    return np.empty((0, 2))


@dataclass(frozen=True)
class Pen:
    """How one series is drawn. Sizes are in pixels; `marker` is a matplotlib marker code."""

    color: Color
    width: float = 1.0
    dash: str = "solid"
    pattern: tuple[float, ...] = ()
    rounded: bool = False
    alpha: float = 1.0
    marker: str | None = None
    size: float = 0.0
    face: Color | None = None
    edge: Color | None = None
    edge_width: float = 1.0
    hatch: str | None = None


@dataclass
class Drawn:
    """One series. Series that look alike share a `style`. `sample` is the two ends of its legend sample."""

    kind: str
    pen: Pen
    style: int
    paths: list[Floats] = field(default_factory=list)
    markers: Floats = field(default_factory=no_points)
    bars: list[Floats] = field(default_factory=list)
    sample: Floats = field(default_factory=no_points)


@dataclass
class Words:
    """One line of text. `quad` runs top left, top right, bottom right, bottom left of its cap band, as it reads."""

    role: Role
    quad: Floats
    tick: Floats = field(default_factory=no_points)


@dataclass
class Truth:
    series: list[Drawn] = field(default_factory=list)
    words: list[Words] = field(default_factory=list)
    plots: list[Floats] = field(default_factory=list)
    covers: list[Floats] = field(default_factory=list)  # opaque boxes that hide the data under them
    rules: list[Floats] = field(default_factory=list)  # the two ends of each line of axis, frame and grid

    def positions(self) -> list[Floats]:
        """Every array of positions, for moving them in place along with the picture."""
        marks = [part for s in self.series for part in (*s.paths, s.markers, *s.bars, s.sample)]
        texts = [part for w in self.words for part in (w.quad, w.tick)]
        return [*marks, *texts, *self.plots, *self.covers, *self.rules]


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def quad(self) -> Floats:
        corners = [[self.left, self.top], [self.right, self.top], [self.right, self.bottom], [self.left, self.bottom]]
        return np.array(corners, dtype=float)

    def place(self, unit: Floats) -> Floats:
        """Pixels for positions from 0 to 1, with y upwards."""
        return np.asarray(unit * (self.width, -self.height) + (self.left, self.bottom))

    def holds(self, points: Floats) -> int:
        x, y = points.T
        return int(np.sum((x > self.left) & (x < self.right) & (y > self.top) & (y < self.bottom)))
