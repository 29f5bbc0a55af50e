"""Plausible text for titles, names and notes. The network learns where text is, never what it says."""

import calendar
import re
import string

from ..dice import Dice

NOUN_TEXT = """time rate age height weight price income distance speed temperature pressure voltage current energy
frequency probability density error loss accuracy count share population growth dose response concentration yield
depth length mass volume score index ratio level value sales revenue rainfall survival intensity absorbance strain
stress power iterations epochs samples patients students users year month day week hours cycles threshold residuals
control treatment model baseline group test training observed predicted male female adults children north south
total average mean median relative annual daily normalised cumulative estimated initial maximum high low wild type
Australia Brazil Canada Denmark Egypt France Ghana India Japan Kenya Mexico Norway Peru Spain Vietnam Europe"""
NOUNS = NOUN_TEXT.split()
LINKS = ["of", "in", "per", "by", "and", "vs.", "for", "with", "from", "the"]
UNITS = ["(%)", "(s)", "(m)", "(mg/L)", "(°C)", "[kg]", "(µm)", "/ min", "(m s^{-1})", "(cm^{2})", "in millions", "($)"]
SYMBOLS = ["x", "y", "t", "n", "k", "T", "P", "V", "f(x)", "x_{1}", "CO_{2}", "R^{2}", "pH", "log(N)", "E/V", "PC1"]
HAN, CYRILLIC = range(0x4E00, 0x5400), range(0x430, 0x450)
MONTHS = calendar.month_name[1:]


def gibberish(dice: Dice, low: int, high: int) -> str:
    return "".join(dice.choices(string.ascii_letters + "     ", k=dice.randint(low, high))).strip() or "a"


def phrase(dice: Dice, low: int, high: int) -> str:
    words = [dice.choice(LINKS if i % 2 and dice.chance(0.4) else NOUNS) for i in range(dice.randint(low, high))]
    text = " ".join(words)
    return dice.weighted({text.capitalize(): 6, text: 2, text.title(): 2, text.upper(): 0.4})


def foreign(dice: Dice, low: int, high: int, script: range | None = None) -> str:
    """Random letters of another script."""
    return "".join(map(chr, dice.choices(script or dice.choice([HAN, HAN, CYRILLIC]), k=dice.randint(low, high))))


def prose(dice: Dice, length: int, han: bool = False) -> str:
    """About as wide as this many letters."""
    if han:
        return "".join(foreign(dice, 4, 9, HAN) + dice.choice(",,.12x") for _ in range(length // 12 + 1))[: length // 2]
    text = ""
    while len(text) < length:
        text += dice.choice([phrase(dice, 3, 9).lower(), phrase(dice, 2, 6).capitalize(), note(dice)][: 2 + length % 2])
        text += dice.choice([" ", " ", ", ", ". "])
    return re.sub("[{}^]", "", text[:length]).strip() or "a"


def caption_start(dice: Dice) -> str:
    form = dice.choice(["Figure {}. ", "Fig. {}. ", "FIG. {}. ", "Figure {}.2: ", "Figure {} "])
    return form.format(dice.randint(1, 12))


def axis_title(dice: Dice) -> str:
    if dice.chance(0.02):
        return foreign(dice, 2, 6)
    title = dice.weighted({phrase(dice, 1, 4): 8, dice.choice(SYMBOLS): 1.5, gibberish(dice, 4, 22): 1})
    return f"{title} {dice.choice(UNITS)}" if dice.chance(0.4) else title


def series_names(dice: Dice, count: int) -> list[str]:
    stem, unit = dice.choice(NOUNS + SYMBOLS), dice.choice(["mM", "%", "°C", "h", "mg/kg", "K"])
    step = dice.choice([0.1, 1, 2, 5, 10, 25])
    form = dice.randrange(8)

    def name(i: int) -> str:
        code = "".join(dice.choices(string.ascii_uppercase, k=dice.randint(1, 5)))
        coded = [f"{stem} = {step * i:g}", f"{step * i:g} {unit}", f"{stem} {i}", code, f"{code}-{i} (n={i * 7})"]
        return coded[form] if form < len(coded) else phrase(dice, 1, dice.choice([1, 2, 4]))

    return [name(i + 1) for i in range(count)]


def note(dice: Dice) -> str:
    a, b = dice.uniform(0, 9), dice.random()
    formulas = [
        f"y = {a:.3f}x + {b:.2f}",
        f"R^{{2}} = {b:.3f}",
        f"p < {b / 10:.3f}",
        f"r = {b:.2f}",
        f"n = {a * 9:.0f}",
    ]
    return dice.choice([*formulas, phrase(dice, 1, 4), phrase(dice, 1, 2), dice.choice(["A", "B", "(a)", "b)", "C"])])
