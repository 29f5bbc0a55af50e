"""The log of changes. A change and its event share a transaction, so clients hear of exactly what happened."""

import time
from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import delete, func, insert, select
from sqlalchemy.orm import Session

from touchplot.server.store.tables import Event, EventName, Member, next_number

# The audiences, besides one tablet: the owner and the caregivers; every client; the web nodes themselves.
STAFF, EVERYONE, NODES = "staff", "everyone", "nodes"
PROGRESS_KEPT_SECONDS = 24 * 3600


def audiences_of(member: Member) -> tuple[str, str]:
    return EVERYONE, member.id if member.role == "tablet" else STAFF


def record(session: Session, name: EventName, audiences: Iterable[str], /, **payload: object) -> None:
    common = {"name": name, "payload": payload, "figure_id": payload["id"] if name == "figure" else None}
    numbered = enumerate(audiences, next_number(session, Event.seq))
    session.execute(insert(Event), [{"seq": seq, "audience": audience, **common} for seq, audience in numbered])


def record_about_figure(
    session: Session, name: EventName, audiences: Collection[str], /, id: str, **payload: str
) -> None:
    """Replaces their earlier `figure` events, so that a client that catches up gets no figure twice or taken back."""
    before = latest(session)
    record(session, name, audiences, id=id, **payload)
    session.execute(delete(Event).where(Event.figure_id == id, Event.audience.in_(audiences), Event.seq <= before))


def latest(session: Session) -> int:
    return session.scalar(select(func.max(Event.seq))) or 0


def after(session: Session, seq: int, limit: int, audiences: Collection[str] | None = None) -> Sequence[Event]:
    query = select(Event).where(Event.seq > seq).order_by(Event.seq).limit(limit)
    return session.scalars(query if audiences is None else query.where(Event.audience.in_(audiences))).all()


def forget_old_progress(session: Session) -> None:
    """The other events stay, so a client can resume after any absence."""
    horizon = min(int((time.time() - PROGRESS_KEPT_SECONDS) * 1e6), latest(session))
    session.execute(delete(Event).where(Event.name.in_(("progress", "status", "access")), Event.seq < horizon))
