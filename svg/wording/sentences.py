"""Putting words together, and making recognised text safe to put anywhere."""

import re
from collections.abc import Sequence

# Control characters, lone surrogates and non-characters: XML forbids them, and a terminal may obey them.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def tidy(text: str | None) -> str:
    """One line, with no space at either end: such a space crashes the GraVVITAS app."""
    return " ".join(UNPRINTABLE.sub(" ", text or "").split())


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def stretch(first: str, last: str) -> str:
    return f"at {first}" if first == last else f"from {first} to {last}"
