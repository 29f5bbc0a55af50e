"""Decides whether what was found is a chart. The network finds dots and lines in maps, tables and photos too."""

import numpy as np
from scipy.ndimage import maximum_filter1d

from ..axes.choice import span_of
from ..axes.layout import Frame
from ..axes.ruler import Ruler
from ..geometry import grown, inside, window
from ..maps import STRIDE, Floats, Maps, Picture
from ..series.found import Found
from ..text.readers import LEGIBLE

# Grey levels within which a pixel is of the ground.
GROUND_TOLERANCE = 22
# Pixels from the plot's edge within which its axis line lies.
EDGE_REACH = 12
# Cells by which a rule may waver.
WAVER = 5
# A plot with no labels on its axes must fill this share of its view, and hold no more words than a table would.
LEAST_SKETCH, SKETCH_WORDS = 0.25, 7


def has_axis_line(maps: Maps, plot: Floats, along: int) -> bool:
    """Whether a rule runs the length of the plot, at its edge or through it."""
    cells = window(grown(plot, EDGE_REACH) / STRIDE)
    part = maps.upright[cells].T if along else maps.level[cells]
    return bool(part.size and np.mean(maximum_filter1d(part, WAVER, axis=0) > 0.4, axis=1).max() > 0.7)


def has_plain_ground(picture: Picture, plot: Floats) -> bool:
    part = picture[window(plot)].mean(2)
    return bool(part.size and np.mean(np.abs(part[2:, 2:] - part[:-2, :-2]) < GROUND_TOLERANCE / 4) > 0.6)


def axis_evidence(ruler: Ruler, plot: Floats) -> int:
    """2 for numbers that fit along the plot, 1 for a row of legible labels at its edge."""
    if ruler.box is None or span_of(ruler, plot) < 0.25:
        return 0
    fitting = len(ruler.ticks)
    if ruler.scale != "category" and fitting > 2 and fitting > 0.6 * len(ruler.printed):
        return 1 if any(concern.code in ("weak-axis", "uneven-axis") for concern in ruler.concerns) else 2
    legible = np.mean([tick.confidence > LEGIBLE for tick in ruler.printed]) > 0.7
    whole = fitting > 0.6 * len(ruler.printed)
    return int(legible and whole and not inside(ruler.box.mean(0), plot, -EDGE_REACH))


def is_chart(picture: Picture, maps: Maps, frame: Frame, series: list[Found]) -> bool:
    if not series:
        return False
    axes = [axis_evidence(ruler, frame.plot) for ruler in (frame.x, frame.y)]
    if min(axes) == 2:
        return True
    ink = np.vstack([np.vstack([one.ink, *one.boxes]) for one in series])
    spread = (np.ptp(ink, axis=0) / np.ptp(frame.plot, axis=0)).max() > 0.3
    drawn = any(one.kind != "scatter" for one in series)
    # In a table, a column of years passes for an axis, but the plot is full of words and nothing is drawn.
    words = sum(bool(inside(label.centre, frame.plot)) for label in frame.spare)
    if not spread or (not drawn and words > 3 * len(ink)):
        return False
    if sum(axes) > 2:
        return True
    large = np.ptp(frame.plot, axis=0).prod() > LEAST_SKETCH * picture[..., 0].size
    if not any(axes) and not (large and words <= SKETCH_WORDS):
        return False
    ruled = [has_axis_line(maps, frame.plot, along) for along in (0, 1)]
    return has_plain_ground(picture, frame.plot) and sum(map(max, axes, ruled)) + (drawn and max(axes) > 0) >= 2
