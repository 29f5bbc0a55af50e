"""Ordered sets of figures."""

from collections.abc import Sequence

from pydantic import BaseModel, Field
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from touchplot.server.store.errors import Missing, found
from touchplot.server.store.tables import Collection, CollectionEntry, Figure


class Entry(BaseModel):
    id: str
    title: str
    revision: int


class Contents(BaseModel):
    id: str
    title: str
    figures: list[Entry] = Field(description="In the collection's order.")


def find(session: Session, collection_id: str) -> Collection:
    return found(session.get(Collection, collection_id), "collection")


def contents(session: Session, collection_id: str) -> Contents:
    rows = session.execute(
        select(Figure.id, Figure.title, Figure.revision)
        .join(CollectionEntry)
        .where(CollectionEntry.collection_id == collection_id)
        .order_by(CollectionEntry.position)
    )
    figures = [Entry.model_validate(row, from_attributes=True) for row in rows]
    return Contents(id=collection_id, title=find(session, collection_id).title, figures=figures)


def every(session: Session) -> list[Contents]:
    return [contents(session, id) for id in session.scalars(select(Collection.id).order_by(Collection.created)).all()]


def create(session: Session, title: str, figure_ids: Sequence[str]) -> Contents:
    collection = Collection(title=title)
    session.add(collection)
    session.flush()
    return replace(session, collection.id, title, figure_ids)


def replace(session: Session, collection_id: str, title: str, figure_ids: Sequence[str]) -> Contents:
    find(session, collection_id).title = title
    if set(session.scalars(select(Figure.id).where(Figure.id.in_(figure_ids)))) != set(figure_ids):
        raise Missing("figure")
    session.execute(delete(CollectionEntry).where(CollectionEntry.collection_id == collection_id))
    for position, figure_id in enumerate(dict.fromkeys(figure_ids)):
        session.add(CollectionEntry(collection_id=collection_id, figure_id=figure_id, position=position))
    return contents(session, collection_id)


def remove(session: Session, collection_id: str) -> None:
    """Its links go with it. Its figures stay."""
    session.delete(find(session, collection_id))
