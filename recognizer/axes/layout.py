"""Decides which rows of ticks are the chart's axes, and how far its plot reaches."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from ..geometry import bounds, gap_between, inside, overhang, reading_order
from ..maps import Floats, Maps, Role
from ..text.labels import FOOTER, TICK_ROLES, Label
from ..view import View
from .calibrate import calibrate, name_of, unknown_ruler
from .numbers import parse_number
from .ruler import Concern, Ruler
from .ticks import PrintedTick, box_of, find_ticks, shared_zeros
from .titles import find_multiplier, find_title, is_multiplier

# Only the fullest few rows of labels are tried as axes.
MOST_ROWS = 4
# A second y axis is this many pixels from the plot at most, and spans this share of its height.
BESIDE_PLOT = 45.0
SECOND_SPAN = 0.4
NARROWEST_PANEL = 90.0  # pixels


@dataclass
class Frame:
    """The plot area's corners and its axes. `x` runs across the picture and `y` up it.

    `spare` holds the labels that are no ticks of these axes.
    """

    plot: Floats
    x: Ruler
    y: Ruler
    y2: Ruler | None = None
    spare: list[Label] = field(default_factory=list)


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


def overlap(first: Floats, second: Floats) -> bool:
    """Whether two spans share most of the shorter."""
    return bool(min(first[1], second[1]) - max(first[0], second[0]) > min(np.ptp(first), np.ptp(second)) / 2)


def marks_box(ruler: Ruler) -> Floats:
    """Around its tick marks, which stand nearer their own plot than wide labels do."""
    marks = [tick.mark for tick in ruler.printed if tick.mark is not None]
    return bounds(np.array(marks)) if marks else box_of(ruler.printed)


def is_nearest(box: Floats, plots: list[Floats]) -> bool:
    """Whether the first plot is the nearest to the box."""
    return not np.argmin([gap_between(box, plot) for plot in plots])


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


def join_parts(labels: list[Label], rows: list[list[list[PrintedTick]]], plots: list[Floats]) -> list[Floats]:
    """An axis through the middle, or a wide bar, can cut a plot in two. One scale then runs through both parts."""
    for i, other in enumerate(plots[1:], 1):
        whole, rest = bounds(np.vstack([plots[0], other])), plots[1:i] + plots[i + 1 :]
        along = int(np.abs(other.mean(0) - plots[0].mean(0)).argmax())
        ruler = read_rulers(labels, rows[along], along, [whole, *rest])[0]
        texts = [tick.text for _, tick in ruler.ticks]
        reaches = any(other[0, along] - 10 < place < other[1, along] + 10 for place, _ in ruler.ticks)
        one_scale = len(set(texts)) == len(texts) > max(2, 0.7 * len(ruler.printed)) and not ruler.concerns
        if (reaches and one_scale) or gap_between(plots[0], other) == 0:
            return join_parts(labels, rows, [whole, *rest])
    return plots


def halves(labels: list[Label], rows: list[list[list[PrintedTick]]], plots: list[Floats]) -> list[Floats]:
    """Panels that stand close can pass for one plot. It then has one axis at its edge and another inside."""
    plot = plots[0]
    for along in (along for along in (0, 1) if len(rows[along]) > 1):
        across = 1 - along
        sound = [
            r.box
            for r in read_rulers(labels, rows[along], along, plots)
            if r.box is not None and r.scale != "category" and len(r.ticks) > 2 and span_of(r, plot) > 0.5
        ]
        margin = min(0.2 * float(np.ptp(plot[:, across])), NARROWEST_PANEL)
        inner = [box for box in sound if plot[0, across] + margin < box[:, across].mean() < plot[1, across] - margin]
        if inner and sum(gap_between(box, plot) < BESIDE_PLOT for box in sound) > 1:
            first, second = plot.copy(), plot.copy()
            first[1, across], second[0, across] = inner[0][:, across] + (-BESIDE_PLOT * along, 0)
            if min(float(part[1, across] - part[0, across]) for part in (first, second)) > margin / 2:
                return [first, second]
    return []


def split_panels(labels: list[Label], rows: list[list[list[PrintedTick]]], plots: list[Floats]) -> list[Floats]:
    whole: list[Floats] = []
    while plots:
        parts = halves(labels, rows, plots + whole)
        whole, plots = whole + ([] if parts else plots[:1]), parts + plots[1:]
    return whole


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


def reach_of(ruler: Ruler, plot: Floats) -> Floats:
    """The plot's ends along the axis. It takes in every tick, and no axis runs on for long without a number."""
    places = ruler.places
    ends = bounds(np.array([*plot[:, ruler.along], *places]))
    if len(places) < 4 or ruler.scale == "log":
        return ends
    room, printed = 2.1 * float(np.diff(places).max()), [tick.place for tick in ruler.printed]
    return np.clip(ends, min(printed) - room, max(printed) + room)


def take_title_from_ticks(rows: list[list[PrintedTick]], plot: Floats) -> None:
    """A title looks like a label where it is set close under the middle one, or in their row at the axis' arrow."""
    row = rows[0] if rows else []
    longer = [tick for tick in row if len(tick.labels) > 1]
    if len(longer) == 1 and len(row) > 2 and abs(longer[0].place - plot[:, 0].mean()) < 0.06 * np.ptp(plot[:, 0]):
        max(longer[0].labels, key=lambda label: abs(label.centre[1] - plot[:, 1].mean())).role = Role.X_TITLE
    elif len(row) > 3 and row[-1].labels[0].box[1, 0] > plot[1, 0] - 0.08 * np.ptp(plot[:, 0]):
        plain = [len(tick.text) == 1 or bool(parse_number(tick.text)) for tick in row]
        steps = np.diff([tick.place for tick in row])
        odd = row[-1].mark is None or abs(steps[-1] / np.median(steps[:-1]) - 1) > 0.15
        if all(plain[:-1]) and odd and not re.search(r"\d", row[-1].text) and (not plain[-1] or row[-2].text.isdigit()):
            row[-1].labels[0].role = Role.X_TITLE


def take_ticks_from_titles(labels: list[Label], plot: Floats) -> None:
    """Two or three long labels, each far from the next, look like titles. But an axis has one title in a row."""
    under = [
        one
        for one in labels
        if 0 < one.centre[1] - plot[1, 1] < 3.5 * one.height and plot[0, 0] < one.centre[0] < plot[1, 0]
    ]
    if len(under) > 1 and sum(one.role == Role.X_TICK for one in under) < 2:
        first = min(under, key=lambda one: one.centre[1])
        row = [one for one in under if one.centre[1] - first.centre[1] < first.height / 2]
        for one in row if len(row) > 1 else ():
            one.role, one.tick = Role.X_TICK, np.array([one.centre[0], plot[1, 1]])


def read_frame(labels: list[Label], rows: list[list[list[PrintedTick]]], plots: list[Floats]) -> Frame:
    """The frame of the first plot."""
    (x, *_), (y, *others) = (read_rulers(labels, rows[along], along, plots) for along in (0, 1))
    plot = np.column_stack([reach_of(x, plots[0]), reach_of(y, plots[0])])
    y2 = find_second_axis(y, [one for one in others if is_nearest(marks_box(one), plots)], plot)
    if y2 and y.box is not None and y2.box is not None and y2.box[0, 0] < y.box[0, 0]:
        y, y2 = y2, y

    used = {id(label) for ruler in (x, y, y2) if ruler for tick in ruler.printed for label in tick.labels}
    spare = [
        one for one in labels if id(one) not in used and (one.role not in TICK_ROLES or is_nearest(one.box, plots))
    ]
    spare = [replace(one, role=Role.NOTE if one.role in TICK_ROLES else one.role) for one in spare]
    x.title, y.title = find_title(spare, x, None, plot), find_title(spare, y, y2, plot)
    if y2:
        y2.title = find_title(spare, y2, y, plot)
    return Frame(plot, x, y, y2, spare)


def read_frames(maps: Maps, labels: list[Label], plots: list[Floats], view: View) -> list[Frame]:
    """One for each panel, in reading order."""

    def rows_along(along: int) -> list[list[PrintedTick]]:
        rows = find_ticks(maps, [label for label in labels if not is_multiplier(label)], along)
        return [[replace(tick, uneven=view.is_photo) for tick in row] for row in rows]

    take_ticks_from_titles(labels, plots[0])
    labels = labels + shared_zeros(labels)
    rows = [rows_along(0), rows_along(1)]
    plots = split_panels(labels, rows, join_parts(labels, rows, plots))
    if not any(label.role == Role.X_TITLE and not FOOTER.match(label.text) for label in labels):
        take_title_from_ticks(rows[0], plots[0])
        rows[0] = rows_along(0)
    return [read_frame(labels, rows, [plots[i], *plots[:i], *plots[i + 1 :]]) for i in reading_order(plots)]


def as_values(ruler: Ruler, plot: Floats) -> Ruler:
    """Only the axis that the data runs along may have categories."""
    if ruler.scale != "category":
        return ruler
    numeric = calibrate(ruler.printed, ruler.along, plot, ruler.factor, may_be_category=False)
    return replace(numeric, title=ruler.title, printed=ruler.printed)


def oriented(frame: Frame, sideways: bool) -> Frame:
    if sideways:
        return replace(frame, x=as_values(frame.x, frame.plot), y2=None)
    return replace(frame, y=as_values(frame.y, frame.plot))
