"""Putting words together, and making recognised text safe to put anywhere."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

# Control characters, lone surrogates and non-characters: XML forbids them, and a terminal may obey them.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# A longer list is too much to hold in mind.
MOST_LISTED = 4


def tidy(text: str | None) -> str:
    """One line, with no space at either end: such a space crashes the GraVVITAS app."""
    return " ".join(UNPRINTABLE.sub(" ", text or "").split())


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def few(items: Sequence[T], rest: str, say: Callable[[T], str] = str) -> list[str]:
    """The words for as many as can be held in mind, and then a count of the `rest`, such as "other place"."""
    if len(items) <= MOST_LISTED:
        return list(map(say, items))
    return [*map(say, items[: MOST_LISTED - 1]), counted(len(items) - MOST_LISTED + 1, rest)]


def clauses(items: Sequence[str]) -> str:
    """A list of long items, with a pause before the last so that it is not heard as part of the one before."""
    return ", and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def at(place: str) -> str:
    return place if place.startswith(("between ", "before ", "after ", "near ")) else f"at {place}"


def stretch(first: str, last: str) -> str:
    return at(first) if first == last else f"from {first} to {last}"
