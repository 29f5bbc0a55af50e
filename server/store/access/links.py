"""Links whose address is their secret, for clients that cannot send a header."""

from pydantic import BaseModel, Field
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from touchplot.server.store.access import members, tokens
from touchplot.server.store.errors import found
from touchplot.server.store.library import collections, figures
from touchplot.server.store.tables import Collection, CollectionEntry, Figure, Link, Revocation


class LinkSummary(BaseModel):
    id: str
    figure: str | None
    collection: str | None
    title: str = Field(description="Of the figure or the collection.")
    created: float = Field(description="Seconds since 1970.")


def create(session: Session, member_id: str, figure_id: str | None, collection_id: str | None) -> tuple[str, str]:
    """Returns the link's id and its secret."""
    secret = tokens.new_secret()
    link = Link(
        digest=tokens.digest(secret),
        member_id=members.find(session, member_id).id,
        figure_id=figure_id and figures.find(session, figure_id).id,
        collection_id=collection_id and collections.find(session, collection_id).id,
    )
    session.add(link)
    session.flush()
    return link.id, secret


def every(session: Session) -> list[LinkSummary]:
    targets = Link.figure_id.label("figure"), Link.collection_id.label("collection")
    title = func.coalesce(Figure.title, Collection.title).label("title")
    query = select(Link.id, *targets, title, Link.created).select_from(Link).outerjoin(Figure).outerjoin(Collection)
    rows = session.execute(query.order_by(Link.created))
    return [LinkSummary.model_validate(row, from_attributes=True) for row in rows]


def revoke(session: Session, link_id: str) -> None:
    session.delete(found(session.get(Link, link_id), "link"))
    session.merge(Revocation(id=link_id))


def find(session: Session, secret: str) -> Link:
    return found(session.scalar(select(Link).where(Link.digest == tokens.digest(secret))), "link")


def index(session: Session, secret: str) -> collections.Contents:
    return collections.contents(session, found(find(session, secret).collection_id, "link"))


def figure(session: Session, secret: str, figure_id: str | None) -> figures.Stored:
    """The link's own figure, or with `figure_id` one from its collection."""
    link = find(session, secret)
    if figure_id is None:
        figure_id = found(link.figure_id, "link")
    else:
        found(session.get(CollectionEntry, (found(link.collection_id, "link"), figure_id)), "link")
    return figures.stored(session, figure_id)
