"""Users' text, made safe for a terminal and for any database, and made fit to be searched."""

import unicodedata


def printable(text: str) -> str:
    """A terminal would obey a control character, and PostgreSQL refuses a null one."""
    return "".join(character if character.isprintable() else " " for character in text)


def folded(text: str) -> str:
    """Without case or accents, so that "cafe" finds "Café" in either database."""
    letters = unicodedata.normalize("NFKD", printable(text)).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
