"""What each tablet has, whether it has stored it, and how much it is told."""

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session

from touchplot.server.store import events
from touchplot.server.store.access import members
from touchplot.server.store.errors import Conflict, found
from touchplot.server.store.library import figures
from touchplot.server.store.tables import Collection, CollectionDelivery, CollectionEntry, Delivery, Figure, Member


def send(session: Session, figure_id: str, tablet_id: str) -> None:
    figure, tablet = figures.find(session, figure_id), members.tablet(session, tablet_id)
    session.merge(Delivery(member_id=tablet.id, figure_id=figure.id, direct=True))
    figures.announce(session, [figure], [tablet.id])
    figures.tell_staff(session, figure_id)


def take_back(session: Session, figure_id: str, tablet_id: str) -> None:
    found(session.get(Delivery, (tablet_id, figure_id)), "figure on that tablet")
    holding = select(Collection.title).join(CollectionEntry).join(CollectionDelivery)
    holding = holding.where(CollectionEntry.figure_id == figure_id, CollectionDelivery.member_id == tablet_id)
    if title := session.scalar(holding):
        raise Conflict(f"That tablet has this figure as part of “{title}”. Take it out of that collection first.")
    withdraw(session, tablet_id, Delivery.figure_id == figure_id)


def withdraw(session: Session, tablet_id: str, which: ColumnElement[bool]) -> None:
    removal = delete(Delivery).where(Delivery.member_id == tablet_id, which)
    gone = session.scalars(removal.returning(Delivery.figure_id)).all()
    events.record_each(session, "removed", [tablet_id], [{"id": id} for id in gone])
    figures.tell_staff(session, *gone)


def follow_collections(session: Session, tablet_id: str) -> None:
    """Gives a tablet what its collections now hold, and takes off what came only with them."""
    collected = (
        select(Figure.id)
        .join(CollectionEntry)
        .join(CollectionDelivery, CollectionDelivery.collection_id == CollectionEntry.collection_id)
        .where(CollectionDelivery.member_id == tablet_id)
    )
    withdraw(session, tablet_id, ~Delivery.direct & Delivery.figure_id.not_in(collected))

    lacking = collected.with_only_columns(Figure).where(~figures.is_on(tablet_id)).order_by(CollectionEntry.position)
    new = session.scalars(lacking).unique().all()
    session.add_all(Delivery(member_id=tablet_id, figure_id=figure.id, direct=False) for figure in new)
    shown = [figure for figure in new if not figure.binned]
    figures.announce(session, shown, [tablet_id])
    figures.tell_staff(session, *(figure.id for figure in shown))


def note_saved(session: Session, figure_id: str, tablet: Member, revision: int) -> None:
    figures.find(session, figure_id, tablet)
    delivery = session.get(Delivery, (tablet.id, figure_id))
    if delivery and delivery.saved != revision:
        delivery.saved = revision
        figures.tell_staff(session, figure_id)


def set_test_mode(session: Session, tablet_id: str, on: bool) -> Member:
    """The tablet's figures all change with it, so its stored copies no longer count."""
    tablet = members.tablet(session, tablet_id)
    if tablet.test_mode != on:
        tablet.test_mode = on
        session.execute(update(Delivery).where(Delivery.member_id == tablet_id).values(saved=None))
        events.record(session, "mode", [events.STAFF, tablet_id], id=tablet_id, test_mode=on)
        its_figures = select(Figure).where(figures.visible_to(tablet)).order_by(Figure.number)
        figures.announce(session, session.scalars(its_figures), [tablet_id])
    return tablet


def in_test_mode(session: Session) -> set[str]:
    return set(session.scalars(select(Member.id).where(Member.test_mode)))
