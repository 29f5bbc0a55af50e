"""What a server remembers about itself: whether it serves tablets, and the address where the owner signs in."""

from typing import Literal

from sqlalchemy.orm import Session

from touchplot.server.store.tables import Preference

Name = Literal["lan", "origin"]


def get(session: Session, name: Name) -> str | None:
    preference = session.get(Preference, name)
    return None if preference is None else preference.value


def put(session: Session, name: Name, value: str) -> None:
    session.merge(Preference(name=name, value=value))
