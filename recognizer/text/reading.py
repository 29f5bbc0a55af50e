"""Shares the labels out between the number reader and the text reader, and settles where they disagree."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from ..axes.numbers import parse_number
from ..geometry import gap_between
from ..maps import Floats, Maps, Role
from ..view import View
from .as_text import UNSURE, read_as_text, read_exponents
from .labels import TICK_ROLES, Label, find_labels, mark_prose
from .numbers import NumberReader
from .readers import Reader, Reading
from .rows import line_up

# A page of prose is no chart, so reading stops at this many labels of one role.
MOST_PER_ROLE = 80
# Cap heights. Text with no role is read if it is level with the plot, or this short and this near to it.
SHORT_ASIDE = 7.0
# Cap heights: the longest label that may be a number, and an axis' multiplier. What a number looks like.
LONGEST_NUMBER, LONGEST_MULTIPLIER = 13.0, 5.5
NUMERIC = re.compile(r"[-+$€£]{0,2}[.,]?\d[\d.,: ]*(?:[eE][-+]?\d+|[x×]10)?⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]*(?: ?[%kM°π])?")
# Cap heights. A label as short as this is about as high as it is long.
STUBBY = 1.8
# The number reader's confidence from which no second opinion is sought, and from which it outweighs one.
SURE_NUMBER, LIKELY_NUMBER = 0.9, 0.5
# The share of an axis' labels that must be numbers for it to be trusted there.
MOSTLY = 0.45


def read_as_numbers(view: View, labels: list[Label], numbers: NumberReader) -> list[Reading]:
    """The number reader's answers. Upright labels, and those too short to show their way, are tried turned too."""

    def read(labels: list[Label]) -> list[Reading]:
        return [one if NUMERIC.fullmatch(one.text) else Reading("", 0.0) for one in numbers.read(view, labels)]

    readings = read(labels)
    for role in TICK_ROLES:
        party = [i for i, label in enumerate(labels) if label.role == role]
        if not party or (before := np.mean([readings[i].confidence for i in party])) > UNSURE:
            continue
        if all(abs(labels[i].direction[1]) > 0.9 for i in party):
            turned = [replace(labels[i], direction=-labels[i].direction) for i in party]
        elif role == Role.Y_TICK and all(labels[i].length < STUBBY * labels[i].height for i in party):
            turned = [replace(labels[i], direction=np.array([0.0, -1]), length=1.3 * labels[i].height) for i in party]
        else:
            continue
        others = read(turned)
        if np.mean([one.confidence for one in others]) > before + 0.2:
            for i, label, reading in zip(party, turned, others, strict=True):
                labels[i], readings[i] = label, reading
    return readings


def may_matter(label: Label, plot: Floats) -> bool:
    """Whether text to which the network gave no role could yet be a name, a title or a multiplier."""
    reach = SHORT_ASIDE * label.height
    return bool(plot[0, 1] < label.centre[1] < plot[1, 1] or max(label.length, gap_between(label.box, plot)) < reach)


def with_second_reading(label: Label, number: Reading) -> Label:
    """The text reader's label and the number reader's answer: the likelier is the text, and the other `as_read`."""
    if number.confidence > LIKELY_NUMBER and not re.search(r"\d ?[A-Za-z]{1,2}$|\^|\d\+", label.text):
        return replace(label, text=number.text, confidence=number.confidence)
    return replace(label, as_read=number.text or label.as_read)


def read_numbers_first(view: View, labels: list[Label], numbers: NumberReader, reader: Reader) -> list[Label]:
    """The text reader is many times slower. It gets the unsure labels, and one of each role as a check on the rest."""
    firsts, sure = read_as_numbers(view, labels, numbers), {}
    for role in (*TICK_ROLES, Role.NOTE):
        own = [i for i, label in enumerate(labels) if label.role == role]
        if role in TICK_ROLES and sum(bool(firsts[i].text) for i in own) < MOSTLY * len(own):
            for i in own:  # among words, what looks like a number may be a word too
                firsts[i] = Reading(firsts[i].text, 0.0)
        sure[role] = [i for i in own if firsts[i].confidence > SURE_NUMBER]
    checks = [max(its, key=lambda i: len(firsts[i].text)) for its in sure.values() if its]
    asked = checks + [i for i, first in enumerate(firsts) if first.confidence <= SURE_NUMBER]
    read = dict(zip(asked, read_as_text(view, [labels[i] for i in asked], reader), strict=True))
    failed = (labels[i].role for i in checks if parse_number(read[i].text) != parse_number(firsts[i].text))
    asked = [i for role in failed for i in sure[role] if i not in read]
    read |= zip(asked, read_as_text(view, [labels[i] for i in asked], reader), strict=True)
    return [
        with_second_reading(read.get(i, replace(one, as_read=firsts[i].text)), firsts[i])
        for i, one in enumerate(labels)
    ]


def find_text(view: View, maps: Maps) -> list[Label]:
    """Every line of text, with its role, yet to be read."""
    return line_up(maps, mark_prose(find_labels(maps), view))


def worth_reading(labels: list[Label], plots: list[Floats]) -> list[Label]:
    labels = [one for one in labels if one.role != Role.OTHER or any(may_matter(one, plot) for plot in plots)]
    roles, most = (role for role in Role if role != Role.PROSE), MOST_PER_ROLE * len(plots)
    return [one for role in roles for one in [label for label in labels if label.role == role][:most]]


def may_be_number(label: Label) -> bool:
    return label.role in (*TICK_ROLES, Role.NOTE) and label.length < LONGEST_NUMBER * label.height


def can_wait(label: Label) -> bool:
    """Nothing is measured by such a title. One under the plot may yet prove a label, and a short one a multiplier."""
    return label.role in (Role.TITLE, Role.Y_TITLE) and label.length > LONGEST_MULTIPLIER * label.height


@contextmanager
def reading_labels(
    view: View, labels: list[Label], plots: list[Floats], numbers: NumberReader, reader: Reader
) -> Iterator[list[Label]]:
    """The labels that say something. Long titles are read while the block runs, and have no text until it ends."""
    labels = worth_reading(labels, plots)
    candidates, titles = list(filter(may_be_number, labels)), [replace(one) for one in labels if can_wait(one)]
    words = [one for one in labels if not (may_be_number(one) or can_wait(one))]
    with ThreadPoolExecutor(1) as aside:
        read_words = aside.submit(read_as_text, view, words, reader)
        labels = read_numbers_first(view, candidates, numbers, reader)
        labels = [one for one in read_exponents(view, labels + read_words.result(), reader) if one.text]
        read_titles = aside.submit(read_as_text, view, titles, reader)
        yield sorted(labels + titles, key=lambda one: (not may_be_number(one), one.role))
        for title, read in zip(titles, read_titles.result(), strict=True):
            title.text, title.confidence = read.text, read.confidence
