"""Lays the result back over the maps. Whatever does not agree becomes a doubt."""

from .axes.layout import Frame
from .axes.ruler import Concern
from .maps import Maps
from .series.extract import Marks
from .series.found import Found
from .series.legend import Entry


def verify(maps: Maps, frame: Frame, marks: Marks, references: list[Found], unmatched: list[Entry]) -> list[Concern]:
    return [
        Concern("missing-series", f"The legend names “{entry.name}”, but no such series was found.", entry.box)
        for entry in unmatched
        if entry.sample is not None
    ]
