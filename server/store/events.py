"""The log of changes. A change and its event share a transaction, so clients hear of exactly what happened."""

from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from touchplot.server.store.tables import Event, EventName

BATCH = 50


def record(session: Session, name: EventName, **payload: str) -> None:
    session.add(Event(name=name, payload=payload))


def latest(session: Session) -> int:
    return session.scalar(select(func.max(Event.seq))) or 0


def after(session: Session, seq: int) -> Sequence[Event]:
    return session.scalars(select(Event).where(Event.seq > seq).order_by(Event.seq).limit(BATCH)).all()
