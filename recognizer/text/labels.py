"""Finds each line of text in the maps: its box, its direction and its role."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree
from scipy.special import softmax

from ..geometry import groups, grown, inside, peaks, regions, unit
from ..maps import CORE_END_INSET, STRIDE, TICK_OFFSET_UNIT, Floats, Maps, Role, cap_height_of, centres, values_at
from ..view import View

CORE_PROBABILITY = 0.45
FEWEST_CELLS = 2
# Cap heights. From this length on, a core's own long axis is surer than the network's direction.
ELONGATED = 2.5
# The sine of the angle within which text is taken as exactly level or upright.
SQUARE = 0.1
# Cap heights. Pieces of one line of prose are no further apart than this.
WORD_GAPS = {Role.TITLE: 1.3, Role.X_TITLE: 1.3, Role.Y_TITLE: 1.3, Role.LEGEND: 0.8, Role.PROSE: 2.2, Role.OTHER: 0.9}
WORD_SPACE = 0.6
# Cap heights. A line of a paragraph is longer than the first, and within the second of the next line.
PROSE_LINE, LINE_SPACING = 16.0, 2.4
# Pixels from a label within which its tick lies.
MARK_REACH = 70.0
SAMPLE_PROBABILITY = 0.3
# Cap heights between a legend's sample and its text, at most.
TEXT_GAP = 4.5
CAPTION = re.compile(
    r"(?i:\W*(fig(ure|ura|\.|\b)|chart|graph|diagram|exhibit|abb(ildung|\.)|рис|[图圖図])\W{0,2}[a-z]?\d)"
)
FOOTER = re.compile(rf"(?i)(sources?|notes?)\b\s*[:\d]|{CAPTION.pattern}|.*(©|\.org\b|\.com\b|CC BY)")
TICK_ROLES = (Role.X_TICK, Role.Y_TICK)


@dataclass
class Label:
    """`length` and `height` measure the cap band. `tick` is where the network expects a tick label's tick."""

    cells: Floats
    role: Role
    centre: Floats
    direction: Floats
    length: float
    height: float
    tick: Floats
    text: str = ""
    confidence: float = 0.0
    is_name: bool = False  # it stands in the legend, or names a series
    as_read: str = ""  # the reader's own answer, before any second look

    @property
    def down(self) -> Floats:
        return np.array([-self.direction[1], self.direction[0]])

    @cached_property
    def box(self) -> Floats:
        reach = np.abs(self.direction) * self.length / 2 + np.abs(self.down) * self.height / 2
        return np.array([self.centre - reach, self.centre + reach])


def direction_of(maps: Maps, cells: Floats, height: float) -> Floats:
    weights = values_at(maps.text, cells)
    direction = unit(weights @ maps.trait("direction", cells))
    offsets = cells - np.average(cells, 0, weights)
    spreads, axes = np.linalg.eigh(offsets.T @ offsets / len(cells))
    length = np.sqrt(12 * abs(spreads[1]))
    if length > ELONGATED * height:
        direction = axes[:, 1] * (1 if axes[:, 1] @ direction > 0 else -1)
    slant = np.abs(direction).min()
    return np.round(direction) if slant < SQUARE and slant * length < height * 0.4 else direction


def measure(maps: Maps, cells: Floats, direction: Floats | None = None, height: float | None = None) -> Label:
    """The direction and cap height are the network's unless they are given."""
    weights = values_at(maps.text, cells)
    height = height or cap_height_of(maps.trait("log_height", cells))
    direction = direction_of(maps, cells, height) if direction is None else direction
    middle = weights @ cells / weights.sum(dtype=float)
    along = (cells - middle) @ direction
    centre = middle + direction * (along.min() + along.max()) / 2
    length = float(np.ptp(along)) + STRIDE + 2 * CORE_END_INSET * height
    role = Role(int(np.argmax(weights @ softmax(maps.trait("role", cells), axis=1))))
    tick = np.median(cells + maps.trait("to_tick", cells) * TICK_OFFSET_UNIT, axis=0)
    return Label(cells, role, centre, direction, length, height, tick)


def has_gap(maps: Maps, label: Label, along: int, near: float) -> bool:
    """Whether the core thins or fades close to this place."""
    lanes, which = np.unique(label.cells[:, along], return_inverse=True)
    weights = np.bincount(which, values_at(maps.text, label.cells))
    return bool(weights[np.abs(lanes - near) < label.height].min(initial=np.inf) < 0.85 * np.median(weights))


def split_crowded(maps: Maps, label: Label, marks: Floats) -> list[Label]:
    """Tick labels that nearly touch can share a core, but each part is still centred on a tick of its own."""
    along = int(label.role == Role.Y_TICK)
    if label.role not in TICK_ROLES or abs(label.direction[along]) < 0.95:
        return [label]
    places = np.sort(marks[inside(marks, label.box, np.array([0, MARK_REACH])[:: 1 - 2 * along]), along])
    places = places[np.diff(places, prepend=-np.inf) > 1.2 * label.height]
    if len(places) < 2 or not all(has_gap(maps, label, along, place) for place in (places[1:] + places[:-1]) / 2):
        return [label]
    nearest = np.abs(label.cells[:, along, None] - places).argmin(1)
    parts = [measure(maps, label.cells[group]) for group in groups(nearest)]
    centred = all(np.abs(places - part.centre[along]).min() < 0.15 * part.length + STRIDE for part in parts)
    return parts if centred else [label]


def continues(first: Label, second: Label) -> bool:
    """Whether `second` is the next piece of the same line of prose."""
    step, height = second.centre - first.centre, max(first.height, second.height)
    gap = step @ first.direction - (first.length + second.length) / 2
    reach = WORD_GAPS.get(first.role, 0.35) if first.role == second.role else WORD_SPACE
    same_tick = first.role not in TICK_ROLES or abs((first.tick - second.tick)[int(first.role)]) < height * 0.6
    # The network may give the words of one title different roles.
    kin = first.role == second.role or not {first.role, second.role} & {*TICK_ROLES}
    return bool(
        kin
        and same_tick
        and first.direction @ second.direction > 0.9
        and abs(step @ first.down) < 0.45 * height
        and step @ first.direction > 0
        and gap < reach * height
    )


def is_marker(maps: Maps, label: Label) -> bool:
    """Open markers look like letters, and the network may see both."""
    marker, text = (values_at(layer, label.cells) for layer in (maps.marker, maps.text))
    if marker.max() < min(0.6 * maps.marker.max(), 1.1 * text.max()):  # far weaker than the chart's markers
        return False
    return bool(marker.max() > 0.25 and np.percentile(marker, 80) > 0.18 * np.median(text) and np.median(text) < 0.8)


def follows_sample(label: Label, samples: Floats) -> bool:
    before = (label.box[0, 0], label.centre[1]) + np.array([[-TEXT_GAP / 2, -0.4], [0, 0.4]]) * label.height
    return bool(inside(samples, before).sum() > 3)


def join_pieces(maps: Maps, pieces: list[Label]) -> list[Label]:
    labels: list[Label] = []
    boxes = np.empty((0, 2, 2))
    for piece in sorted(pieces, key=lambda piece: piece.centre @ np.round(piece.direction)):
        reach = grown(piece.box, 2 * piece.height)
        near = np.flatnonzero((boxes[:, 0] < reach[1]).all(1) & (boxes[:, 1] > reach[0]).all(1))
        i = next((i for i in near if continues(labels[i], piece)), None)
        if i is None:
            labels.append(piece)
            boxes = np.concatenate([boxes, piece.box[None]])
        else:
            shared = piece.direction if np.array_equal(piece.direction, labels[i].direction) else None
            labels[i] = measure(maps, np.vstack([labels[i].cells, piece.cells]), shared)
            labels[i].role = Role.PROSE if piece.role == Role.PROSE else labels[i].role
            boxes[i] = labels[i].box
    return labels


def find_labels(maps: Maps) -> list[Label]:
    cores = [
        cells
        for cells in regions(maps.text > np.maximum(CORE_PROBABILITY, maps.sample), 4)
        if len(cells) >= FEWEST_CELLS
    ]
    marks = [peaks(layer, CORE_PROBABILITY)[0] for layer in (maps.x_tick, maps.y_tick)]
    whole = (measure(maps, cells) for cells in cores)
    pieces = [part for label in whole for part in split_crowded(maps, label, marks[label.role == Role.Y_TICK])]
    labels, samples = join_pieces(maps, pieces), centres(maps.sample > 1.4 * SAMPLE_PROBABILITY)
    labels = [label for label in labels if not is_marker(maps, label)]
    for label in labels:
        if label.role in (Role.OTHER, Role.X_TITLE, Role.TITLE) and follows_sample(label, samples):
            label.role = Role.LEGEND
    return labels


def in_one_paragraph(first: Label, second: Label) -> bool:
    flush, drop = np.abs(first.box[0] - second.box[0]) / first.height
    return bool(flush < 0.5 and drop < LINE_SPACING and abs(np.log(first.height / second.height)) < 0.15)


def mark_prose(labels: list[Label], view: View) -> list[Label]:
    """A long line is no title if it is in a paragraph, or runs out of a view that was cut from a page."""
    paragraphs = KDTree(view.prose)
    long = [one for one in labels if one.length > PROSE_LINE * one.height and one.direction[0] > 0.9]
    for label in () if view.is_whole else long:
        whole = inside(label.box, np.array([[0, 0], view.size]), -label.height / 2).all()
        seen = paragraphs.query(np.linspace(label.box[0], label.box[1], 7))[0] < label.height
        if seen.mean() > 0.6 or not whole:
            label.role = Role.PROSE
    # Without the locator, the chart network often knows only a paragraph's last line for prose.
    for label in sorted(long, key=lambda one: -one.centre[1]) if view.is_whole else ():
        if label.role == Role.TITLE and any(one.role == Role.PROSE and in_one_paragraph(label, one) for one in labels):
            label.role = Role.PROSE
    return labels


def join_rows(labels: list[Label]) -> str:
    """The text of labels that stand one under another."""
    return " ".join(label.text for label in sorted(labels, key=lambda label: label.centre @ labels[0].down))
