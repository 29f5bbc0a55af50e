"""Finds typefaces, and sets a line of text as a mask."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font
from PIL import Image, ImageDraw, ImageFont

from ....maps import Picture
from ..dice import Dice

# File names of text faces by how often charts use their like. Any that are missing are passed over.
FAMILIES = {
    r"LiberationSans-|NimbusSans-|FreeSans|texgyreheros-|[Aa]rial": 10,
    r"DejaVuSans(-|\.|Cond)": 4,
    r"LiberationSerif|NimbusRoman|STIXGeneral|[Tt]imes": 4,
    r"Carlito|[Cc]alibri": 3,
    r"OpenSans-(Reg|Bold|Ital|Semi|Light)|Lato-(Reg|Bold|Ital|Light)|Roboto(Condensed)?-(Reg|Bold|Light|Med)": 5,
    r"cmun(rm|ss|bx|ti)\.|DejaVuSerif(-|\.)|Caladea|P052|C059|URWBookman": 2.5,
    r"(Inter|Cabin|ClearSans|Karla|Oxygen-Sans|Quicksand)-(Regular|Bold|Medium)\.|PT[SC]55F|PTS75F|tahoma|B612-": 2,
    r"OldStandard|CharisSIL|LinLibertine_RB?I?\.|PTF[57]5F|texgyreschola": 1,
    r"Mono(-|\.|PS)|Courier Prime( Bold)?\.|cmuntt|Hack-": 1.3,
    r"routed-gothic|osifont|Humor-Sans|dkg\.": 1,
    r"Narrow|URWGothic|ComicNeue|Z003": 1,
}
HAN_FONTS = r"wqy-|CJK"
# Beside the system's fonts, for a machine where none can be installed.
EXTRA_FONTS = Path("build/fonts")
SCRIPT_SCALE = 0.7
BOLD, SLANTED = "[Bb]old|bx|Demi|75F|bd|_RB", "[Ii]tal|Obli|nti|I\\."


@cache
def installed() -> list[str]:
    folders = [str(Path(matplotlib.get_data_path(), "fonts", "ttf")), str(EXTRA_FONTS)]
    return sorted({*font_manager.findSystemFonts(), *font_manager.findSystemFonts(folders)})


@cache
def named(pattern: str) -> tuple[str, ...]:
    return tuple(file for file in installed() if re.search(pattern, Path(file).name))


def families() -> dict[tuple[str, ...], float]:
    return {named(pattern): weight for pattern, weight in FAMILIES.items() if named(pattern)}


@cache
def letters(path: str) -> frozenset[str]:
    return frozenset(map(chr, FT2Font(path).get_charmap()))


def font_for(path: str, text: str) -> str:
    """The font, or another if it lacks some of the text's letters."""
    others = (*named(r"^DejaVuSans\.ttf"), *named(HAN_FONTS))
    return next((one for one in (path, *others) if letters(one).issuperset(text)), path)


def pick_face(dice: Dice, family: tuple[str, ...], bold: float, slant: float = 0.08) -> str:
    """One file of the family, bold and slanted with the given probabilities."""
    heavy, slanted = dice.chance(bold), dice.chance(slant)

    def fits(path: str) -> bool:
        name = Path(path).name
        return (bool(re.search(BOLD, name)), bool(re.search(SLANTED, name))) == (heavy, slanted)

    return dice.choice([path for path in family if fits(path)] or family)


@lru_cache(maxsize=600)
def load(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, max(size, 4), layout_engine=ImageFont.Layout.BASIC)


@dataclass(frozen=True)
class Setting:
    """A line of text as a mask, with its cap band's edges in the mask."""

    mask: Picture
    left: float
    top: float
    right: float
    baseline: float


@lru_cache(maxsize=400)
def typeset(text: str, path: str, size: int) -> Setting:
    """`^{...}` is raised, by more in some typefaces than in others, and `_{...}` is lowered."""
    path = font_for(path, text)
    cap = -load(path, size).getbbox("H", anchor="ls")[1]
    runs = []
    x = 3.0
    for part in filter(None, re.split(r"([\^_]\{.*?\})", text)):
        rise = {"^{": (0.5, 0.65, 0.9)[size % 3], "_{": -0.25}.get(part[:2], 0.0)
        font = load(path, round(size * SCRIPT_SCALE) if rise else size)
        run = part[2:-1] if rise else part
        runs.append((x, rise * cap, run, font))
        x += font.getlength(run)
    baseline = round(size * 1.35) + 2
    sheet = Image.new("L", (int(x + size * 0.3) + 3, baseline + size // 2 + 2))
    pen = ImageDraw.Draw(sheet)
    for left, rise, run, font in runs:
        pen.text((left, baseline - rise), run, 255, font, "ls")
    left, _, right, _ = sheet.getbbox() or (3, 0, 4, 0)
    return Setting(np.asarray(sheet), left, baseline - cap, right, baseline)
