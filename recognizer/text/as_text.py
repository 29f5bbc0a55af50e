"""Has labels read by the text reader, and looks again where it is known to go wrong."""

import re
from dataclasses import replace

import numpy as np

from ..geometry import inside
from ..maps import Picture, Role
from ..view import View
from .crops import bordered, cut_out
from .glyphs import find_exponent, starts_with_point
from .labels import TICK_ROLES, Label
from .readers import Reader, Reading

UNSURE = 0.85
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
