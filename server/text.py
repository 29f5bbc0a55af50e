"""Users' text, made safe for a terminal and for any database."""


def printable(text: str) -> str:
    """A terminal would obey a control character, and PostgreSQL refuses a null one."""
    return "".join(character if character.isprintable() else " " for character in text)
