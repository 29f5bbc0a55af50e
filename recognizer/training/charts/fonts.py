"""Finds typefaces, and sets a line of text as a mask."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from ...maps import Picture
from .dice import Dice

# File names of text faces by how often charts use their like. Any that are missing are passed over.
FAMILIES = {
    r"LiberationSans-|NimbusSans-|FreeSans|[Aa]rial": 10,
    r"DejaVuSans(-|\.|Cond)": 4,
    r"LiberationSerif|NimbusRoman|STIXGeneral|[Tt]imes": 4,
    r"Carlito|[Cc]alibri": 3,
    r"OpenSans-(Reg|Bold|Ital|Semi|Light)|Lato-(Reg|Bold|Ital|Light)|Roboto(Condensed)?-(Reg|Bold|Light|Med)": 5,
    r"cmun(rm|ss|bx|ti)\.|DejaVuSerif(-|\.)|Caladea|P052|C059|URWBookman": 2.5,
    r"Mono(-|\.|PS)": 1,
    r"Narrow|URWGothic|ComicNeue|Z003": 1,
}
# Beside the system's fonts, for a machine where none can be installed.
EXTRA_FONTS = Path("build/fonts")
SCRIPT_SCALE = 0.7


@cache
def families() -> dict[tuple[str, ...], float]:
    folders = [str(Path(matplotlib.get_data_path(), "fonts", "ttf")), str(EXTRA_FONTS)]
    files = sorted({*font_manager.findSystemFonts(), *font_manager.findSystemFonts(folders)})
    found = {tuple(f for f in files if re.search(name, Path(f).name)): weight for name, weight in FAMILIES.items()}
    return {paths: weight for paths, weight in found.items() if paths}


def pick_face(dice: Dice, family: tuple[str, ...], bold: float) -> str:
    """One file of the family, bold with the given probability and seldom slanted."""
    heavy, slanted = dice.chance(bold), dice.chance(0.08)

    def fits(path: str) -> bool:
        name = Path(path).name
        return (bool(re.search("Bol|bx|Demi", name)), bool(re.search("Ital|Obli|nti", name))) == (heavy, slanted)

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
