"""Random axes: where the ticks stand, from 0 to 1, and what they say."""

import math
from dataclasses import dataclass, field

import numpy as np

from ....maps import Floats
from ..dice import Dice
from .wording import MONTHS, phrase

# With strftime's letters, and `z` for the next year and `q` for the quarter.
CALENDAR_FORMS = {
    "{Y}": 12,
    "'{y:02}": 1,
    "{Y}/{z:02}": 1,
    "Q{q} '{y:02}": 2,
    "{b} '{y:02}": 1.5,
    "{b}": 1.5,
    "{B} {Y}": 0.7,
    "{b} {d}, {Y}": 0.7,
    "{Y}-{m:02}-{d:02}": 0.7,
    "{b}\n{Y}": 0.7,
    "{d} {b}": 0.7,
    "{d}:00": 0.5,
}


@dataclass
class Scale:
    """A newline in a label starts a second row. `slots` are the categories' places, labelled or not."""

    kind: str
    places: Floats
    labels: list[str]
    minor: Floats = field(default_factory=lambda: np.empty(0))
    slots: Floats = field(default_factory=lambda: np.empty(0))
    multiplier: str | None = None


def even_places(dice: Dice, count: int) -> Floats:
    before, after = (0.0, 0.0) if dice.chance(0.45) else (dice.choice([0, 0.2, dice.random()]), dice.random())
    return (np.arange(count) + before) / (count - 1 + before + after)


def number_labels(dice: Dice, count: int) -> list[str]:
    power = dice.weighted({-4: 0.2, -3: 0.5, -2: 1.5, -1: 4, 0: 6, 1: 6, 2: 3, 3: 2, 4: 1.2, 5: 0.5, 6: 0.3})
    step = dice.choice([1, 1, 2, 2, 5, 5, 2.5]) * 10.0**power
    first = dice.weighted({0: 5, 1: 1, -dice.randint(1, count): 2.5, dice.randint(-30, 40): 2})
    values = (first + np.arange(count)) * step
    digits = len(f"{step:.6f}".rstrip("0").split(".")[1]) + dice.chance(0.12)
    forms = {"fixed": 9, "short": 3, "comma": 2, "space": 1.5, "decimal": 0.7, "science": 0.5, "suffix": 1, "bare": 1}
    form, minus = dice.weighted(forms), dice.choice("-−")
    frame = dice.weighted({"{}": 14, "{}%": 2, "${}": 0.6, "{} " + dice.choice(["m", "kg", "t", "years", "°C"]): 0.5})

    def label(value: float) -> str:
        fixed, grouped = f"{value:.{digits}f}", f"{value:,.{digits}f}"
        return {
            "fixed": fixed,
            "short": f"{value:.8g}",
            "comma": grouped,
            "space": grouped.replace(",", " "),
            "decimal": fixed.replace(".", ","),
            "science": f"{value:.1E}" if first % 2 else f"{value:.0e}",
            "suffix": f"{value / 1000:g}{'kM'[power % 2]}" if power > 2 and value else f"{value:g}",
            "bare": fixed.removeprefix("0") or "0",
        }[form]

    return [frame.format(label(value + 0.0)).replace("-", minus) for value in values]


def linear(dice: Dice) -> Scale:
    count = dice.weighted({2: 0.4, 3: 1, 4: 2, 5: 4, 6: 5, 7: 4, 8: 3, 9: 2, 11: 2, dice.randint(10, 22): 1.5})
    places = even_places(dice, count)
    labels = number_labels(dice, count)
    minor = np.arange(places[0], 1, (places[1] - places[0]) / dice.choice([2, 2, 4, 5, 10]))
    multiplier = dice.choice(["1e6", "1e−3", "×10^{4}", "x 10^{-3}", "x 10^{7}"]) if dice.chance(0.06) else None
    return Scale("linear", places, labels[::-1] if dice.chance(0.03) else labels, minor, multiplier=multiplier)


def logarithmic(dice: Dice) -> Scale:
    count, first = dice.randint(2, 7), dice.randint(-6, 2)
    decades = even_places(dice, count)
    length = decades[1] - decades[0]
    minor = np.array([decades[0] + length * (d + math.log10(m)) for d in range(-1, count) for m in range(2, 10)])
    steps = (1, 2, 5) if count < 5 and dice.chance(0.35) else (1,)
    ticks = [(decades[d] + length * math.log10(m), m, first + d) for d in range(count) for m in steps]
    ticks = [tick for tick in ticks if tick[0] <= 1]
    form = "{v:g}" if len(steps) > 1 else dice.weighted({"10^{{{e}}}": 5, "{v:g}": 3, "{v:.0e}": 1, "{v:.2E}": 0.4})
    labels = [form.format(v=m * 10.0**e, e=e) for _, m, e in ticks]
    return Scale("log", np.array([tick[0] for tick in ticks]), labels, minor[(minor > 0) & (minor < 1)])


def calendar_labels(dice: Dice, count: int) -> list[str]:
    year, month, step = dice.randint(1940, 2020), dice.randrange(12), dice.choice([1, 1, 1, 2, 5, 10])
    form = dice.weighted(CALENDAR_FORMS)
    yearly = len(form) < 11 and "b" not in form.lower()
    labels = []
    for i in range(count):
        m = (month + i) % 12
        when = year + (i * step if yearly else i // 4)
        parts = {"Y": when, "y": when % 100, "z": (when + 1) % 100, "q": i % 4 + 1, "m": m + 1, "d": (i * 7) % 28 + 1}
        labels.append(form.format(b=MONTHS[m][:3], B=MONTHS[m], **parts))
    return labels


def dates(dice: Dice) -> Scale:
    count = dice.randint(3, 13)
    return Scale("date", even_places(dice, count), calendar_labels(dice, count))


def categories(dice: Dice, count: int, padded: bool) -> Scale:
    form = dice.weighted({"calendar": 6, "words": 3 if count < 16 else 0.5, "codes": 1.5, "numbers": 2})
    stem, wrap = dice.choice(["", "T", "D", "Day ", "S", "wk"]), dice.chance(0.3)
    if form == "calendar":
        labels = calendar_labels(dice, count)
    elif form == "words":
        labels = [phrase(dice, 1, 2).replace(" ", "\n" if wrap else " ") for _ in range(count)]
    elif form == "codes":
        labels = [dice.choice([f"{i * 5}-{i * 5 + 4}"] if wrap else [chr(65 + i % 26)]) for i in range(count)]
    else:
        labels = [f"{stem}{i + 1}" for i in range(count)]
    slots = (np.arange(count) + 0.5) / count if padded else np.linspace(0, 1, count)
    return Scale("category", slots, labels, np.linspace(0, 1, count + 1), slots)
