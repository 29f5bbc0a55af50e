"""A series' printed look in everyday words, so that a reader can follow someone who sees it."""

import colorsys

from scipy.special import softmax

from ..chart import Style
from ..maps import DASHES, MARKERS, Floats, Maps
from .found import Found
from .names import COLORED, color_of

# Each name holds up to this hue, in degrees.
HUES = {14: "red", 42: "orange", 68: "yellow", 165: "green", 192: "turquoise", 255: "blue", 295: "purple", 345: "pink"}


def color_name(color: Floats) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*color)
    if saturation * value < COLORED * 0.8:
        return "black" if value < 0.25 else "grey" if value < 0.92 else "white"
    name = next((name for limit, name in HUES.items() if hue * 360 < limit), "red")
    if value < 0.65 and name in ("orange", "yellow", "pink"):
        return {"orange": "brown", "yellow": "olive", "pink": "purple"}[name]
    if saturation < 0.42 and value > 0.75:
        return "pink" if name in ("red", "pink") else f"light {name}"
    return f"dark {name}" if value < 0.5 else name


def commonest(maps: Maps, trait: str, at: Floats, names: tuple[str, ...]) -> str:
    return names[int(softmax(maps.trait(trait, at), axis=1).sum(0).argmax())]


def style_of(maps: Maps, one: Found) -> Style:
    marker = commonest(maps, "shape", one.markers, MARKERS) if len(one.markers) else None
    return Style(
        color=color_name(color_of(maps, one)),
        dash=commonest(maps, "dash", one.ink, DASHES) if one.paths else None,
        marker="symbol" if marker == "other" else marker,
    )
