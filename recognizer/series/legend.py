"""Pairs legend samples with their text."""

import re
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..geometry import bounds, regions
from ..maps import Floats, Maps, Role, values_at
from ..text.labels import Label, join_rows

SAMPLE_PROBABILITY = 0.35
FEWEST_CELLS = 3
# Cap heights between a sample and its text, at most.
TEXT_GAP = 4.5
NO_MATCH = 1e3


@dataclass
class Entry:
    """A series' printed name. Without a `sample`, it is a label beside its line."""

    labels: list[Label]
    sample: Floats | None = None
    embedding: Floats | None = None
    color: Floats | None = None
    beside_plot: bool = False  # a loose label to the right of the plot, where only a line's name would stand

    @property
    def name(self) -> str:
        # The end of the sample, or of a leader line, may be read as a dash.
        return re.sub(r"^[-–—·•]+\s*(?=[^\d\s.])", "", join_rows(self.labels))

    @property
    def box(self) -> Floats:
        return bounds(np.vstack([label.box for label in self.labels]))


def pairing_costs(samples: list[Floats], labels: list[Label], text_first: bool) -> Floats:
    costs = np.full((len(samples), len(labels)), NO_MATCH)
    for i, cells in enumerate(samples):
        box = bounds(cells)
        for j, label in enumerate(labels):
            gap = (box[0, 0] - label.box[1, 0] if text_first else label.box[0, 0] - box[1, 0]) / label.height
            off = abs(box[:, 1].mean() - label.centre[1]) / label.height
            if -1 < gap < TEXT_GAP and off < 1.2:
                costs[i, j] = abs(gap) + 3 * off + 2 * (label.role != Role.LEGEND)
    return costs


def is_next_row(entry: Entry, label: Label) -> bool:
    last = entry.labels[-1]
    drop = (label.centre[1] - last.centre[1]) / last.height
    aligned = abs(label.box[0, 0] - last.box[0, 0]) < last.height
    return bool(aligned and 0.8 < drop < (2.3 if entry.sample is not None else 0))


def read_legend(maps: Maps, labels: list[Label], plot: Floats) -> list[Entry]:
    samples = [cells for cells in regions(maps.sample > SAMPLE_PROBABILITY) if len(cells) >= FEWEST_CELLS]
    samples = [cells for cells in samples if np.mean(values_at(maps.text, cells)) < 0.3]
    texts = [label for label in labels if label.role in (Role.LEGEND, Role.NOTE)]
    # Samples stand on one side of their text throughout a legend, nearly always the left.
    options = []
    for text_first in (False, True):
        costs = pairing_costs(samples, texts, text_first)
        pairs = [(i, j) for i, j in zip(*linear_sum_assignment(costs), strict=True) if costs[i, j] < NO_MATCH]
        options.append((sum(12 - costs[pair] for pair in pairs) - 4 * text_first, pairs))
    pairs = max(options, key=lambda option: option[0])[1]

    entries = []
    for i, j in pairs:
        weights = values_at(maps.sample, samples[i]) ** 4
        embedding, color = (np.average(maps.trait(name, samples[i]), 0, weights) for name in ("embedding", "color"))
        entries.append(Entry([texts[j]], bounds(samples[i]), embedding, color))
    paired = {j for _, j in pairs}
    loose = [label for j, label in enumerate(texts) if j not in paired and label.role == Role.LEGEND]
    for label in sorted(loose, key=lambda label: label.centre[1]):
        if above := next((entry for entry in entries if is_next_row(entry, label)), None):
            above.labels.append(label)
        else:
            beside = (
                plot[1, 0] < label.centre[0] and plot[0, 1] - label.height < label.centre[1] < plot[1, 1] + label.height
            )
            entries.append(Entry([label], beside_plot=bool(beside) and not pairs))
    return entries
