"""Random data, in a square from 0 to 1."""

from collections.abc import Callable

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import gaussian_filter1d

from ....maps import Floats
from ..dice import Dice


def walk(dice: Dice, x: Floats) -> Floats:
    steps = np.cumsum(dice.arrays.normal(dice.uniform(-0.4, 0.4), 1, len(x))) / np.sqrt(len(x))
    return np.asarray(gaussian_filter1d(steps, len(x) * dice.choice([1e-4, 1e-4, 0.01, 0.05]), mode="nearest"))


def bell(dice: Dice, x: Floats, widest: float = 0.3) -> Floats:
    width = dice.log_uniform(widest / 7, widest)
    return np.asarray(dice.uniform(0.3, 1) * np.exp(-(((x - dice.uniform(0.1, 0.9)) / width) ** 2)))


def spikes(dice: Dice, x: Floats) -> Floats:
    """A spectrum or a chromatogram."""
    count = dice.randint(3, 40)
    offsets = (x[:, None] - dice.arrays.random(count)) / max(1 / len(x), dice.log_uniform(0.001, 0.008))
    return np.asarray(np.exp(-(offsets**2)) @ dice.arrays.random(count) ** 4 + bell(dice, x) * dice.uniform(0, 0.2))


def survival(dice: Dice, x: Floats) -> Floats:
    drops = dice.arrays.exponential(1, len(x)) * (dice.arrays.random(len(x)) < 0.6) * np.exp(-2 * x)
    return np.asarray(1 - (np.cumsum(drops) - drops[0]) / (drops.sum() + 1e-6) * dice.uniform(0.2, 1))


Shape = Callable[[Dice, Floats], Floats]
SHAPES: dict[Shape, float] = {
    walk: 7,
    bell: 2,
    survival: 1.5,
    spikes: 1.2,
    lambda d, x: d.uniform(0.3, 1) * (1 - np.exp(-x * d.log_uniform(1.5, 40))): 3,
    lambda d, x: np.exp(-x * d.log_uniform(1, 25)) * d.uniform(0.6, 1) + d.uniform(0, 0.25): 2.5,
    lambda d, x: d.uniform(0.7, 1) / (1 + np.exp((d.uniform(0.2, 0.8) - x) * d.log_uniform(6, 70))): 2,
    lambda d, x: d.uniform(0.2, 1) * x ** d.log_uniform(0.25, 4): 3,
    lambda d, x: d.uniform(-1, 1) * x + d.random(): 1.5,
    lambda d, x: d.uniform(-0.06, 0.06) * x + d.random(): 1,
    lambda d, x: d.uniform(0.3, 1) * np.sin(x * d.log_uniform(3, 35) + d.uniform(0, 6)): 1.5,
    lambda d, x: np.sum([bell(d, x, 0.06) for _ in range(d.randint(1, 7))], axis=0): 1.5,
    lambda d, x: d.arrays.random(len(x)) * 0.6 * min(1, 25 / len(x)) + d.random(): 2,
    lambda d, x: x * np.exp(-x * d.uniform(3, 12)) * d.uniform(4, 12): 1,
    lambda d, x: d.uniform(1, 3) * (x - d.uniform(0.3, 0.7)) ** 2: 0.7,
}


def fit_into(dice: Dice, values: list[Floats], tight: float = 0.25) -> list[Floats]:
    """Scale all together into most of the range from 0 to 1; with the chance `tight`, up to an edge."""
    every = np.concatenate(values)
    low = 0.0 if dice.chance(tight) else dice.triangular(0.01, 0.4, 0.04)
    high = 1.0 if dice.chance(tight / 2) else dice.triangular(0.62, 0.99, 0.96)
    return [low + (high - low) * (v - every.min()) / (np.ptp(every) or 1) for v in values]


def pick_xs(dice: Dice, count: int) -> Floats:
    x = np.linspace(0, 1, count)
    if count < 40 and dice.chance(0.25):
        x = x ** dice.uniform(1.3, 2.2) if dice.chance(0.6) else np.sort(x + dice.arrays.normal(0, 0.3 / count, count))
    margin = dice.choice([0, 0.04, 0.045, dice.uniform(0, 0.15)])
    return np.asarray(np.interp(x, (x[0], x[-1]), (margin, 1 - dice.choice([margin, dice.uniform(0, 0.15)]))))


def curves(dice: Dice, x: Floats, count: int) -> list[Floats]:
    """Related series, which may run side by side, start together or cross."""
    shape, along = dice.weighted(SHAPES), (x - x[0]) / (x[-1] - x[0])
    noise = dice.choice([0, 0, dice.log_uniform(0.003, 0.12)])
    shared, likeness = shape(dice, along), dice.choice([0, 0, 0, 0.5, 0.5, 0.85, 0.85, 0.95])
    offset, fan = dice.choice([0, 0, dice.uniform(0.04, 0.6)]), dice.choice([0, 0, dice.uniform(0.1, 0.5)])
    spiky = dice.chance(0.06)
    ys = []
    for i in dice.sample(range(count), count):
        y = likeness * shared + (1 - likeness) * shape(dice, along)
        y = (y - y[0] * bool(fan)) * (1 + fan * i) + offset * i * (np.ptp(shared) or 1)
        ys.append(y + dice.arrays.normal(0, noise * np.ptp(y), len(y)))
        if len(x) > 100 and spiky:
            ys[-1][:: len(x) // dice.randint(8, 35)] += np.ptp(y) * dice.uniform(0.05, 0.4)
    flip = -1 if dice.chance(0.2) else 1
    ys = fit_into(dice, [y * flip for y in ys])
    if dice.chance(0.06):  # all nearly level
        ys = [dice.uniform(0.05, 0.95) + (y - y.mean()) * dice.choice([0, 0.03, 0.1]) for y in ys]
    elif dice.chance(0.1):
        ys[dice.randrange(count)] = np.full(len(x), dice.choice([0, 1, dice.random(), dice.random()]))
    elif dice.chance(0.12):  # resting on the axis, or held at the top, for a stretch
        ys = [np.clip((y - 0.5) * 1.5 + dice.choice([0.3, 0.3, 0.7]), 0, 1) for y in ys]
    return [np.column_stack([x, y]) for y in ys]


def loop(dice: Dice) -> Floats:
    """A curve that turns back on itself, as in a hysteresis or phase plot."""
    t = np.linspace(0, dice.choice([2, 2, 1.3, 3.5]) * np.pi, 160)
    shrink = np.exp(-t * dice.choice([0, 0, 0.1]))
    x, y = np.cos(t) * shrink, (np.sin(t + dice.uniform(-1.2, 1.2)) + dice.uniform(0, 0.6) * np.cos(t) ** 3) * shrink
    return np.column_stack([fit_into(dice, [x], 0)[0], fit_into(dice, [y], 0)[0]])


def joined(points: Floats, how: str) -> Floats:
    """The path through the points: straight, smooth or in steps."""
    if how == "steps":
        return np.column_stack([np.repeat(points[:, 0], 2)[1:], np.repeat(points[:, 1], 2)[:-1]])
    if how == "smooth" and len(points) > 2:
        t = np.arange(len(points))
        return np.asarray(PchipInterpolator(t, points)(np.linspace(0, t[-1], 8 * len(points))))
    return points.copy()


def clouds(dice: Dice, count: int, total: int) -> list[Floats]:
    """Scattered points for each series."""
    form = dice.weighted({"trend": 6, "blobs": 3, "even": 1.5, "columns": 1.2, "skewed": 1.2, "ranked": 0.9})
    slope, bend, spread = dice.uniform(-1, 1), dice.choice([0, 0, dice.uniform(-2, 2)]), dice.log_uniform(0.015, 0.4)
    levels, rng = dice.randint(2, 12), dice.arrays
    groups = []
    for _ in range(count):
        n = max(1, round(total / count * dice.uniform(0.5, 1.5)))
        x = rng.random(n) if dice.chance(0.5) else rng.normal(0.5, 0.22, n)
        y = slope * x + bend * x * x + rng.normal(dice.uniform(0, spread * 2), spread, n)
        if form == "blobs":
            x, y = (rng.normal(dice.random(), dice.uniform(0.06, 0.3), n) for _ in range(2))
        elif form == "even":
            x, y = rng.random((2, n))
        elif form == "columns":
            x = np.round(x * levels)
        elif form == "ranked":  # a quantile plot
            x, y = np.sort(rng.normal(size=n)), np.sort(rng.standard_t(levels + 2, n))
        elif form == "skewed":
            x = rng.exponential(1, n)
            y = x * abs(slope) + rng.exponential(0.7, n)
        groups.append((x, y))
    xs, ys = (fit_into(dice, [group[k] for group in groups], 0.07) for k in (0, 1))
    return [np.column_stack(pair) for pair in zip(xs, ys, strict=True)]
