"""Ordered sets of figures. A tablet that is sent one follows it as it changes."""

from collections.abc import Sequence

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, delete, exists, select, true
from sqlalchemy.orm import Session

from touchplot.server.store import events
from touchplot.server.store.access import members
from touchplot.server.store.errors import Conflict, Missing, found
from touchplot.server.store.library import deliveries, figures
from touchplot.server.store.library.listing import SAVED, OnTablet
from touchplot.server.store.tables import Collection, CollectionDelivery, CollectionEntry, Delivery, Figure, Member

MAX_FIGURES = 2000


class Entry(BaseModel):
    id: str
    title: str
    revision: int


class Contents(BaseModel):
    id: str
    title: str
    figures: list[Entry] = Field(description="In the collection's order.")
    tablets: list[OnTablet] = Field(description="Those that have it. A tablet is told only of itself.")


def find(session: Session, collection_id: str) -> Collection:
    return found(session.get(Collection, collection_id), "collection")


def tablets_with(session: Session, collection_id: str) -> list[str]:
    holders = select(CollectionDelivery.member_id).where(CollectionDelivery.collection_id == collection_id)
    return list(session.scalars(holders))


def contents(session: Session, collection_id: str) -> Contents:
    return found(next(iter(describe(session, Collection.id == collection_id)), None), "collection")


def every(session: Session, viewer: Member) -> list[Contents]:
    if viewer.role != "tablet":
        return describe(session, true())
    sent = select(CollectionDelivery.collection_id).where(CollectionDelivery.member_id == viewer.id)
    seen = describe(session, Collection.id.in_(sent))
    for one in seen:
        one.tablets = [tablet for tablet in one.tablets if tablet.id == viewer.id]
    return seen


def describe(session: Session, which: ColumnElement[bool]) -> list[Contents]:
    """The oldest first."""
    rows = session.scalars(select(Collection).where(which).order_by(Collection.created))
    described = {one.id: Contents(id=one.id, title=one.title, figures=[], tablets=[]) for one in rows}
    entries = select(Collection.id).join_from(Collection, CollectionEntry).join(Figure)
    entries = entries.where(which, figures.visible_to(None))
    in_order = entries.add_columns(Figure.id, Figure.title, Figure.revision).order_by(CollectionEntry.position)
    for collection_id, id, title, revision in session.execute(in_order):
        described[collection_id].figures.append(Entry(id=id, title=title, revision=revision))
    behind = set(session.execute(entries.add_columns(Delivery.member_id).join(Delivery).where(~SAVED).distinct()))
    holders = select(Collection.id, CollectionDelivery.member_id).join(CollectionDelivery).where(which)
    for collection_id, tablet in session.execute(holders):
        described[collection_id].tablets.append(OnTablet(id=tablet, saved=(collection_id, tablet) not in behind))
    return list(described.values())


def create(session: Session, title: str, figure_ids: Sequence[str]) -> Contents:
    collection = Collection(title=title)
    session.add(collection)
    session.flush()
    return arrange(session, collection.id, figure_ids)


def arrange(session: Session, collection_id: str, figure_ids: Sequence[str]) -> Contents:
    """Figures in the bin keep their places, for when they are restored."""
    wanted = dict.fromkeys(figure_ids)
    if len(wanted) > MAX_FIGURES:
        raise Conflict(f"A collection holds at most {MAX_FIGURES:,} figures.")
    if set(session.scalars(select(Figure.id).where(Figure.id.in_(wanted), figures.visible_to(None)))) != set(wanted):
        raise Missing("figure")
    shown = exists().where(Figure.id == CollectionEntry.figure_id, figures.visible_to(None))
    session.execute(delete(CollectionEntry).where(CollectionEntry.collection_id == collection_id, shown))
    for position, figure_id in enumerate(wanted):
        session.add(CollectionEntry(collection_id=collection_id, figure_id=figure_id, position=position))
    tell(session, tablets_with(session, collection_id))
    return contents(session, collection_id)


def rename(session: Session, collection_id: str, title: str) -> Contents:
    find(session, collection_id).title = title
    tell(session, tablets_with(session, collection_id))
    return contents(session, collection_id)


def insert(session: Session, collection_id: str, figure_ids: Sequence[str], position: int | None) -> Contents:
    """At a position, to which those that are in it move. With none, those that are new to it go at the end."""
    ids = [entry.id for entry in contents(session, collection_id).figures]
    if position is None:
        return arrange(session, collection_id, [*ids, *figure_ids])
    moved = set(figure_ids)
    others = [id for id in ids if id not in moved]
    return arrange(session, collection_id, [*others[:position], *figure_ids, *others[position:]])


def take_out(session: Session, collection_id: str, figure_id: str) -> None:
    session.delete(found(session.get(CollectionEntry, (collection_id, figure_id)), "figure in that collection"))
    tell(session, tablets_with(session, collection_id))


def remove(session: Session, collection_id: str) -> None:
    """Its links go with it. Its figures stay, but leave the tablets that had them only through it."""
    tablets = tablets_with(session, collection_id)
    session.delete(find(session, collection_id))
    tell(session, tablets)


def send(session: Session, collection_id: str, tablet_id: str) -> None:
    collection, tablet = find(session, collection_id), members.tablet(session, tablet_id)
    session.merge(CollectionDelivery(member_id=tablet.id, collection_id=collection.id))
    tell(session, [tablet_id])


def take_back(session: Session, collection_id: str, tablet_id: str) -> None:
    session.delete(found(session.get(CollectionDelivery, (tablet_id, collection_id)), "collection on that tablet"))
    tell(session, [tablet_id])


def tell(session: Session, tablets: Sequence[str]) -> None:
    for tablet in tablets:
        deliveries.follow_collections(session, tablet)
    events.record(session, "collections", [events.STAFF, *tablets])


def tell_holders(session: Session, figure_id: str) -> None:
    """The collections that hold this figure look different, now that it has entered or left the bin."""
    holding = select(CollectionEntry.collection_id).where(CollectionEntry.figure_id == figure_id)
    if session.scalar(holding.limit(1)):
        tablets = select(CollectionDelivery.member_id).where(CollectionDelivery.collection_id.in_(holding))
        events.record(session, "collections", [events.STAFF, *session.scalars(tablets.distinct())])
