"""Has the labels read, and looks again where readers are known to go wrong."""

import re
from dataclasses import replace

import numpy as np

from ..axes.numbers import parse_number
from ..geometry import gap_between, inside
from ..maps import Floats, Picture, Role
from ..view import View
from .crops import bordered, cut_out
from .glyphs import find_exponent, starts_with_point
from .labels import TICK_ROLES, Label
from .numbers import NumberReader
from .readers import Reader, Reading

# A page of prose is no chart, so reading stops at this many labels of one role.
MOST_PER_ROLE = 80
# Cap heights. Text with no role is read if it is level with the plot, or this short and this near to it.
SHORT_ASIDE = 7.0
UNSURE = 0.85
# Cap heights: the longest label that may be a number. What a number looks like.
LONGEST_NUMBER = 13.0
NUMERIC = re.compile(r"[-+$€£]{0,2}[.,]?\d[\d.,: ]*(?:[eE][-+]?\d+|[x×]10)?⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]*(?: ?[%kM°π])?")
# The number reader's confidence from which no second opinion is sought, and from which it outweighs one.
SURE_NUMBER, LIKELY_NUMBER = 0.9, 0.5
SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
DIGIT_LOOKALIKES = str.maketrans("OoDlI|Ss", "00011155")
# What a power looks like to a reader that misses the raising.
POWER = re.compile(r"(.*?(?:10|1[oO])|2|e)\s*\S{0,4}")


def turn_upright_text(labels: list[Label], crops: list[Picture], readings: list[Reading], reader: Reader) -> None:
    """Upright text may read upwards or downwards, and the network can be wrong. An axis' labels turn together."""
    upright = [i for i, label in enumerate(labels) if abs(label.direction[1]) > 0.9]
    parties = [[i for i in upright if labels[i].role == role] for role in TICK_ROLES]
    for party in filter(None, parties + [[i] for i in upright if labels[i].role not in TICK_ROLES]):
        if (before := np.mean([readings[i].confidence for i in party])) < UNSURE:
            turned = reader.read([bordered(crops[i][::-1, ::-1]) for i in party])
            if np.mean([one.confidence for one in turned]) > max(UNSURE, before + 0.1):
                for i, reading in zip(party, turned, strict=True):
                    crops[i], readings[i] = crops[i][::-1, ::-1], reading


def read_exponents(view: View, labels: list[Label], reader: Reader) -> list[Label]:
    """Writes exponents as superscripts. Returns the labels without those that are only another's exponent."""
    powers = [
        (label, re.sub("1[oO]$", "10", power[1]), exponent)
        for label in labels
        if label.role != Role.LEGEND
        and (power := POWER.fullmatch(label.text))
        and (exponent := find_exponent(view, label))
    ]
    for (label, base, exponent), reading in zip(
        powers, reader.read([bordered(exponent.crop) for *_, exponent in powers]), strict=True
    ):
        text = reading.text.replace(" ", "").translate(DIGIT_LOOKALIKES)
        if digits := re.fullmatch(rf"{base[-2:]}(\d\d?)", text):
            label.text = base + ("-" * exponent.negative + digits[1]).translate(SUPERSCRIPTS)
            labels = [one for one in labels if one is label or not inside(one.centre, exponent.box, label.height / 3)]
    return labels


def read_as_numbers(view: View, labels: list[Label], numbers: NumberReader) -> list[Reading]:
    """The number reader's answers. It too turns an axis' upright labels, where they read better the other way."""
    readings = numbers.read(view, labels)
    for role in TICK_ROLES:
        party = [i for i, label in enumerate(labels) if label.role == role and abs(label.direction[1]) > 0.9]
        if party and (before := np.mean([readings[i].confidence for i in party])) < UNSURE:
            turned = [replace(labels[i], direction=-labels[i].direction) for i in party]
            others = numbers.read(view, turned)
            if np.mean([one.confidence for one in others]) > before + 0.15:
                for i, label, reading in zip(party, turned, others, strict=True):
                    labels[i], readings[i] = label, reading
    return [reading if NUMERIC.fullmatch(reading.text) else Reading("", 0.0) for reading in readings]


def read_as_text(view: View, labels: list[Label], reader: Reader) -> list[Label]:
    crops = [cut_out(view, label) for label in labels]
    readings = reader.read([bordered(crop) for crop in crops])
    turn_upright_text(labels, crops, readings, reader)
    labels = [
        replace(one, text=text, confidence=sure, as_read=text)
        for one, (text, sure) in zip(labels, readings, strict=True)
    ]
    for label, crop in zip(labels, crops, strict=True):
        if (number := re.fullmatch(r"([-−–]?)\s?(\d{1,3})", label.text)) and starts_with_point(crop):
            label.text = f"{number[1]}.{number[2]}"
    return labels


def may_matter(label: Label, plot: Floats) -> bool:
    """Whether text to which the network gave no role could yet be a name, a title or a multiplier."""
    reach = SHORT_ASIDE * label.height
    return bool(plot[0, 1] < label.centre[1] < plot[1, 1] or max(label.length, gap_between(label.box, plot)) < reach)


def with_second_reading(label: Label, number: Reading) -> Label:
    """The text reader's label and the number reader's answer: the likelier is the text, and the other `as_read`."""
    if number.confidence > LIKELY_NUMBER and not re.search(r"\d ?[A-Za-z]{1,2}$|\^", label.text):
        return replace(label, text=number.text, confidence=number.confidence)
    return replace(label, as_read=number.text or label.as_read)


def read_numbers_first(view: View, labels: list[Label], numbers: NumberReader, reader: Reader) -> list[Label]:
    """The text reader is many times slower. It gets the unsure labels, and one of each role as a check on the rest."""
    firsts = read_as_numbers(view, labels, numbers)
    sure = {
        role: [i for i, one in enumerate(labels) if one.role == role and firsts[i].confidence > SURE_NUMBER]
        for role in Role
    }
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


def read_labels(
    view: View, labels: list[Label], plots: list[Floats], numbers: NumberReader, reader: Reader
) -> list[Label]:
    """The labels that say something."""
    labels = [one for one in labels if one.role != Role.OTHER or any(may_matter(one, plot) for plot in plots)]
    roles, most = (role for role in Role if role != Role.PROSE), MOST_PER_ROLE * len(plots)
    labels = [one for role in roles for one in [label for label in labels if label.role == role][:most]]
    short = [one.role in (*TICK_ROLES, Role.NOTE) and one.length < LONGEST_NUMBER * one.height for one in labels]
    candidates, words = ([one for one, its in zip(labels, short, strict=True) if its == kind] for kind in (True, False))
    labels = read_numbers_first(view, candidates, numbers, reader) + read_as_text(view, words, reader)
    return [label for label in read_exponents(view, labels, reader) if label.text]
