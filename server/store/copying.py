"""Copies rows from one database to another, for backups."""

from typing import Any

from sqlalchemy import ColumnElement, delete, func, insert, inspect, select, true, update
from sqlalchemy.orm import Session

from touchplot.server.store import events, tables
from touchplot.server.store.intake import jobs
from touchplot.server.store.tables import (
    OWNER,
    Base,
    Event,
    Figure,
    Job,
    Link,
    Member,
    Revocation,
    Token,
    Upload,
    next_number,
)

# Each table comes after those that it refers to. A restore adds to the first group, and replaces the second.
# The other tables hold what is short-lived, belongs to one installation, or is made again when it is missing.
ACCESS: tuple[type[Base], ...] = (Revocation, Member, Token)
CONTENT: tuple[type[Base], ...] = (
    Upload,
    tables.FilePart,
    tables.Picture,
    Job,
    Figure,
    tables.Content,
    tables.Step,
    tables.Delivery,
    tables.Collection,
    tables.CollectionEntry,
    tables.CollectionDelivery,
    Link,
)
# The owner's tokens belong to one installation, and an old one must not come back.
SAVED: dict[type[Base], ColumnElement[bool]] = {Token: Token.member_id != OWNER}
# Fewer where a row holds megabytes.
ROWS_AT_ONCE, PICTURES_AT_ONCE = 100, 4


def copy(target: Session, source: Session, table: type[Base], skip: set[Any] | None = None) -> None:
    """Leaves out the rows whose first column is in `skip`."""
    at_once = PICTURES_AT_ONCE if table in (tables.FilePart, tables.Picture) else ROWS_AT_ONCE
    query = select(table.__table__).where(SAVED.get(table, true())).execution_options(yield_per=at_once)
    for rows in source.execute(query).partitions():
        if new := [row._asdict() for row in rows if not skip or row[0] not in skip]:
            target.execute(insert(table), new)


def merge(target: Session, source: Session) -> int:
    """Returns the number of figures."""
    for table in ACCESS:
        copy(target, source, table, skip=set(target.scalars(select(inspect(table).primary_key[0]))))
    for table in reversed(CONTENT):
        target.execute(delete(table))
    for table in CONTENT:
        copy(target, source, table)
    return target.scalar(select(func.count(Figure.id))) or 0


def has_content(session: Session) -> bool:
    return any(session.scalar(select(table.id).limit(1)) for table in (Upload, tables.Collection))


def restore(session: Session, backup: Session) -> int:
    """Whoever has paired since stays paired, and whoever has been revoked since stays revoked."""
    revision = next_number(session, Figure.revision)
    count = merge(session, backup)
    # The same revision may since have come to mean another chart, to a tablet's stored copy or to an open editor.
    session.execute(update(Figure).values(revision=max(revision, next_number(session, Figure.revision))))
    revoked = select(Revocation.id)
    for key in (Link.id, Token.digest, Member.id):
        session.execute(delete(key.class_).where(key.in_(revoked)))
    for job in session.scalars(select(Job).where(Job.state == "running")).all():
        jobs.let_go(job, "queued")

    past = events.latest(session)
    events.record(session, "access", [events.NODES])
    events.record(session, "reset", [events.EVERYONE])
    session.execute(delete(Event).where(Event.seq <= past))
    return count
