"""Pairs legend samples with their text, and gathers the labels that may name a line from beside it."""

import re
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..filters import usual_color
from ..geometry import bounds, gap_between, inside, regions, window
from ..maps import Floats, Maps, Picture, Role, centres, values_at
from ..text.labels import FOOTER, SAMPLE_PROBABILITY, TEXT_GAP, Label, join_rows
from .found import look_at

FEWEST_CELLS = 3
NO_MATCH = 1e3
# Cap heights. A longer sample is a piece of line.
LINE_SAMPLE = 1.9
# Pixels from the plot at which a legend of one entry may stand.
FURTHEST_ALONE = 130.0
# Cap heights between neighbouring entries, at most.
NEIGHBOURLY = 14.0
# Levels, of 255, by which the ground of a logo differs from the chart's.
OTHER_GROUND = 90
# A sample's own ink, or a leader line, that was read as the start of the name.
SAMPLE_INK = re.compile(
    r"^(?:[^\w\s(\[<>≤≥$€£#.+−-]|[口中日●○]|[-.+−](?!\d)|-(?=(?:19|20)\d\d$)|[Oo] (?=[a-zA-Z]{2})|\s)+"
)
# Notes that are values or statistics, and so no names.
NOT_A_NAME = re.compile(r"(?i)[^a-zα-ω]*|.*\b(?:[pnry]|r²|r2)\s*[=<>].*")


@dataclass(eq=False)
class Entry:
    """A series' printed name. Without a `sample`, it is a label that may stand beside its line."""

    labels: list[Label]
    sample: Floats | None = None
    look: Floats | None = None
    beside_plot: bool = False  # a loose label to the right of the plot, where only a line's name would stand

    @property
    def name(self) -> str:
        text = join_rows(self.labels)
        return SAMPLE_INK.sub("", text) or text

    @property
    def box(self) -> Floats:
        return bounds(np.vstack([label.box for label in self.labels]))

    @property
    def shows_line(self) -> bool:
        if self.sample is None:
            return self.beside_plot
        return bool(np.ptp(self.sample[:, 0]) > LINE_SAMPLE * self.labels[0].height)


def pairing_costs(samples: list[Floats], labels: list[Label], text_first: bool) -> Floats:
    costs = np.full((len(samples), len(labels)), NO_MATCH)
    for i, cells in enumerate(samples):
        box = bounds(cells)
        for j, label in enumerate(labels):
            gap = (box[0, 0] - label.box[1, 0] if text_first else label.box[0, 0] - box[1, 0]) / label.height
            off = abs(box[:, 1].mean() - label.centre[1]) / label.height
            if -1.5 < gap < TEXT_GAP and off < 1.2:
                costs[i, j] = abs(gap) + 3 * off + 2 * (label.role != Role.LEGEND)
    return costs


def find_samples(maps: Maps) -> list[Floats]:
    """Each sample's cells. The dashes of one sample are joined."""
    pieces = [cells for cells in regions(maps.sample > SAMPLE_PROBABILITY) if len(cells) >= FEWEST_CELLS]
    samples: list[Floats] = []
    for cells in sorted(pieces, key=lambda cells: cells[:, 0].min()):
        if np.mean(values_at(maps.text, cells)) > 0.35:
            continue
        for i, other in enumerate(samples):
            if abs(other[:, 1].mean() - cells[:, 1].mean()) < 3 and cells[:, 0].min() - other[:, 0].max() < 9:
                samples[i] = np.vstack([other, cells])
                break
        else:
            samples.append(cells)
    return samples


def entry_with(maps: Maps, label: Label, cells: Floats) -> Entry:
    weights = np.maximum.reduce([values_at(layer, cells) for layer in (maps.sample, maps.marker, maps.line, maps.bar)])
    return Entry([label], bounds(cells), np.average(look_at(maps, cells), 0, weights**4))


def overlooked_sample(maps: Maps, label: Label, entries: list[Entry], text_first: bool, plot: Floats) -> Floats | None:
    """The cells of whatever is drawn where this label's sample would be, going by the other entries."""
    side, height = int(text_first), label.height
    shifts = [
        entry.sample - (entry.labels[0].box[side, 0], entry.labels[0].centre[1])
        for entry in entries
        if entry.sample is not None
        and min(
            abs(entry.labels[0].box[side, 0] - label.box[side, 0]), abs(entry.labels[0].centre[1] - label.centre[1])
        )
        < height
        and 0.75 < entry.labels[0].height / height < 1.33
    ]
    if not shifts and (label.role != Role.LEGEND or entries or not in_company([label], plot)):
        return None
    shift = np.median(shifts, axis=0) if shifts else np.array([[-3, -0.4], [-0.4, 0.4]]) * height
    drawn = (maps.sample > 0.1) | (maps.bar > 0.5) | (bool(shifts) & (np.maximum(maps.marker, maps.line) > 0.2))
    cells = centres(drawn & (maps.text < 0.3))
    cells = cells[inside(cells, shift + (label.box[side, 0], label.centre[1]), 1.0)]
    return cells if len(cells) >= FEWEST_CELLS else None


def is_next_row(entry: Entry, label: Label) -> bool:
    last = entry.labels[-1]
    drop = (label.centre[1] - last.centre[1]) / last.height
    if entry.sample is None:  # only wording can tell a wrapped name from the next line's
        wrapped = label.text[0].islower() and " " in last.text
        return bool(wrapped and 0.8 < drop < 2.1 and abs(label.centre[0] - last.centre[0]) < last.length / 2)
    return bool(abs(label.box[0, 0] - last.box[0, 0]) < last.height and 0.8 < drop < 2.3)


def may_name_a_line(label: Label, plot: Floats) -> bool:
    level = plot[0, 1] - 1.5 * label.height < label.centre[1] < plot[1, 1] + 1.5 * label.height
    if not level or label.centre[0] < plot[0, 0] or label.confidence < 0.7:
        return False
    return label.role == Role.LEGEND or not NOT_A_NAME.fullmatch(label.text)


def in_company(labels: list[Label], plot: Floats) -> list[int]:
    """The labels that make up a legend. An icon with a word, alone and off the plot's corner, is a logo or a link."""

    def belongs(label: Label) -> bool:
        others = (one for one in labels if one is not label)
        if any(gap_between(one.box, label.box) < NEIGHBOURLY * label.height for one in others):
            return True
        beyond = (label.box[0] < plot[0] - label.height) | (label.box[1] > plot[1] + label.height)
        return not beyond.all() and gap_between(label.box, plot) < FURTHEST_ALONE

    return [k for k, label in enumerate(labels) if belongs(label)]


def is_logo(picture: Picture, label: Label, grounds: Floats) -> bool:
    patch = picture[window(label.box + np.array([[-2], [3]]))]
    ground = usual_color(patch[[0, -1]]) if patch.size else grounds[0]
    return bool(np.abs(ground - grounds).mean(1).min() > OTHER_GROUND)


def read_legend(picture: Picture, maps: Maps, labels: list[Label], plot: Floats) -> list[Entry]:
    samples = find_samples(maps)
    grounds = np.array([usual_color(part) for part in (picture[::9, ::9], picture[[0, -1]])])
    texts = [one for one in labels if one.role in (Role.LEGEND, Role.NOTE, Role.OTHER)]
    texts = [one for one in texts if not (FOOTER.match(one.text) or is_logo(picture, one, grounds))]
    # Samples stand on one side of their text throughout a legend, nearly always the left.
    options = []
    for text_first in (False, True):
        costs = pairing_costs(samples, texts, text_first)
        pairs = [(i, j) for i, j in zip(*linear_sum_assignment(costs), strict=True) if costs[i, j] < NO_MATCH]
        options.append((sum(12 - costs[pair] for pair in pairs) - 4 * text_first, text_first, pairs))
    _, text_first, pairs = max(options, key=lambda option: option[0])

    pairs = [pairs[k] for k in in_company([texts[j] for _, j in pairs], plot)]
    entries = [entry_with(maps, texts[j], samples[i]) for i, j in pairs]
    paired, loose = {j for _, j in pairs}, list[Entry]()
    for label in sorted((one for j, one in enumerate(texts) if j not in paired), key=lambda one: one.centre[1]):
        if (cells := overlooked_sample(maps, label, entries, text_first, plot)) is not None:
            entries.append(entry_with(maps, label, cells))
        elif above := next((entry for entry in entries + loose if is_next_row(entry, label)), None):
            above.labels.append(label)
        elif may_name_a_line(label, plot):
            loose.append(Entry([label]))
    if len(entries) == 1 and sum(entry.labels[0].role == Role.LEGEND for entry in loose) > 1:
        entries = []  # lines that are named where they run have no legend as well
    for entry in loose if not entries else ():
        entry.beside_plot = bool(entry.labels[0].role == Role.LEGEND and entry.labels[0].centre[0] > plot[1, 0])
    return entries + loose
