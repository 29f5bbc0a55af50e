"""The log of changes. A change and its event share a transaction, so clients hear of exactly what happened."""

import time
from collections.abc import Collection, Mapping, Sequence
from itertools import product

from sqlalchemy import bindparam, delete, func, insert, select
from sqlalchemy.orm import Session

from touchplot.server.store.tables import Event, EventName, Member, next_number

Payload = Mapping[str, object]

# The audiences, besides one tablet: the owner and the caregivers; every client; the web nodes themselves.
STAFF, EVERYONE, NODES = "staff", "everyone", "nodes"
PROGRESS_KEPT_SECONDS = 24 * 3600


def audiences_of(member: Member) -> tuple[str, str]:
    return EVERYONE, member.id if member.role == "tablet" else STAFF


def record(session: Session, name: EventName, audiences: Collection[str], /, **payload: object) -> None:
    record_each(session, name, audiences, [payload])


def record_each(session: Session, name: EventName, audiences: Collection[str], payloads: Sequence[Payload]) -> None:
    """A `figure` or a `removed` replaces that figure's earlier `figure` events, so that a client that catches up
    gets no figure twice, and none that was taken back."""
    pairs = list(product(payloads, audiences))
    if not pairs:
        return
    first, connection = next_number(session, Event.seq), session.connection()
    if name in ("figure", "removed"):
        earlier = delete(Event).where(Event.figure_id == bindparam("id"), Event.audience == bindparam("whose"))
        connection.execute(earlier, [{"id": payload["id"], "whose": audience} for payload, audience in pairs])
    rows = [
        {"seq": seq, "audience": audience, "payload": payload, "figure_id": payload["id"] if name == "figure" else None}
        for seq, (payload, audience) in enumerate(pairs, first)
    ]
    connection.execute(insert(Event).values(name=name), rows)


def latest(session: Session) -> int:
    return session.scalar(select(func.max(Event.seq))) or 0


def after(session: Session, seq: int, limit: int, audiences: Collection[str] | None = None) -> Sequence[Event]:
    query = select(Event).where(Event.seq > seq).order_by(Event.seq).limit(limit)
    return session.scalars(query if audiences is None else query.where(Event.audience.in_(audiences))).all()


def forget_old_progress(session: Session) -> None:
    """The other events stay, so a client can resume after any absence."""
    horizon = min(int((time.time() - PROGRESS_KEPT_SECONDS) * 1e6), latest(session))
    session.execute(delete(Event).where(Event.name.in_(("progress", "status", "access")), Event.seq < horizon))
