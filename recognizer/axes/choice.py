"""Decides which rows of ticks are a plot's axes. Where `plots` are given, the first is the one in question."""

import numpy as np

from ..geometry import bounds, gap_between, inside, is_nearest, overhang, overlap
from ..maps import Floats
from ..text.labels import Label
from .calibrate import calibrate, name_of, unknown_ruler
from .ruler import Concern, Ruler
from .ticks import PrintedTick, box_of
from .titles import find_multiplier

# Only the fullest few rows of labels are tried as axes.
MOST_ROWS = 4
# An axis is this many pixels from its plot at most. A second y axis spans this share of the plot's height.
BESIDE_PLOT = 45.0
SECOND_SPAN = 0.4


def span_of(ruler: Ruler, plot: Floats) -> float:
    """The share of the plot's side that the ticks cover."""
    return float(np.ptp(ruler.places) / np.ptp(plot[:, ruler.along])) if ruler.ticks else 0.0


def merit(ruler: Ruler, plot: Floats) -> float:
    """Numbers that fit are strong evidence of an axis. Words are, only at the plot's edge."""
    if ruler.box is None:
        return 0.0
    count = min(len(ruler.ticks), 6) + len(ruler.ticks) / 50 - 0.5 * len(ruler.concerns)
    near = 1 / (1 + gap_between(ruler.box, plot) / BESIDE_PLOT / 2)
    if ruler.scale == "category":
        count *= 0.2 if inside(ruler.box.mean(0), plot, -10.0) else 0.7
    return count * near * min(1.0, 0.3 + span_of(ruler, plot))


def ticks_beside(row: list[PrintedTick], along: int, plots: list[Floats]) -> list[PrintedTick]:
    """Those that stand level with the first plot, however far off, as where panels share an axis."""
    in_line = [plots[0], *(box for box in plots[1:] if not overlap(box[:, along], plots[0][:, along]))]
    offs = overhang(np.array([tick.place for tick in row])[:, None], np.array(in_line)[..., along].T)
    own = (offs.argmin(1) == 0) & ((offs[:, 0] < BESIDE_PLOT) | (len(plots) == 1))
    return [tick for tick, its in zip(row, own, strict=True) if its]


def marks_box(ruler: Ruler) -> Floats:
    """Around its tick marks, which stand nearer their own plot than wide labels do."""
    marks = [tick.mark for tick in ruler.printed if tick.mark is not None]
    return bounds(np.array(marks)) if marks else box_of(ruler.printed)


def read_rulers(labels: list[Label], rows: list[list[PrintedTick]], along: int, plots: list[Floats]) -> list[Ruler]:
    """The first plot's possible axes along x or y, the likeliest first."""
    plot, rulers = plots[0], []
    own = (ticks_beside(row, along, plots) for row in rows)
    for ticks in sorted(filter(None, own), key=len, reverse=True)[: MOST_ROWS + len(plots) - 1]:
        factor = find_multiplier(labels, ticks, along, plot)
        ruler = calibrate(ticks, along, plot, factor or 1.0, may_be_category=True)
        if factor is None:
            message = f"A multiplier is printed on the {name_of(along)}, but could not be read or applied."
            ruler.concerns.append(Concern("multiplier", message, ruler.box))
        ruler.printed, ruler.factor = ticks, factor or 1.0
        rulers.append(ruler)

    def rank(ruler: Ruler) -> float:
        """The next panel's own axis may stand very near."""
        return -merit(ruler, plot) * (1 if is_nearest(marks_box(ruler), plots) else 0.5)

    return sorted(rulers, key=rank) or [unknown_ruler(along, plot)]


def find_second_axis(y: Ruler, others: list[Ruler], plot: Floats) -> Ruler | None:
    middle = plot[:, 0].mean()
    for other in others if y.scale in ("linear", "log") else ():
        if y.box is None or other.box is None or other.scale not in ("linear", "log") or len(other.ticks) < 3:
            continue
        opposite = (y.box[:, 0].mean() - middle) * (other.box[:, 0].mean() - middle) < 0
        sound = len(other.ticks) > 0.7 * len(other.printed) and span_of(other, plot) > SECOND_SPAN
        same = np.abs(y.amounts(plot[:, 1]) - other.amounts(plot[:, 1])).max() < 4 * y.per_pixel
        if opposite and sound and not same and not other.concerns and gap_between(other.box, plot) < BESIDE_PLOT:
            return other
    return None
