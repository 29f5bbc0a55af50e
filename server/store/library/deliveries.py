"""What each tablet has, whether it has stored it, and how much it is told."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from touchplot.server.store import events
from touchplot.server.store.access import members
from touchplot.server.store.errors import Conflict, found
from touchplot.server.store.library import figures
from touchplot.server.store.tables import Collection, CollectionDelivery, CollectionEntry, Delivery, Figure, Member


def send(session: Session, figure_id: str, tablet_id: str) -> None:
    figure, tablet = figures.find(session, figure_id), members.tablet(session, tablet_id)
    session.merge(Delivery(member_id=tablet.id, figure_id=figure.id, direct=True))
    figures.announce(session, figure, [tablet.id])
    figures.tell_staff(session, figure_id)


def take_back(session: Session, figure_id: str, tablet_id: str) -> None:
    delivery = found(session.get(Delivery, (tablet_id, figure_id)), "figure on that tablet")
    holding = select(Collection.title).join(CollectionEntry).join(CollectionDelivery)
    holding = holding.where(CollectionEntry.figure_id == figure_id, CollectionDelivery.member_id == tablet_id)
    if title := session.scalar(holding):
        raise Conflict(f"That tablet has this figure as part of “{title}”. Take it out of that collection first.")
    withdraw(session, delivery)


def withdraw(session: Session, delivery: Delivery) -> None:
    session.delete(delivery)
    events.record_about_figure(session, "removed", [delivery.member_id], id=delivery.figure_id)
    figures.tell_staff(session, delivery.figure_id)


def follow_collections(session: Session, tablet_id: str) -> None:
    """Gives a tablet what its collections now hold, and takes off what came only with them."""
    entries = select(Figure).join(CollectionEntry).join(Collection).join(CollectionDelivery)
    entries = entries.where(CollectionDelivery.member_id == tablet_id).order_by(CollectionEntry.position)
    wanted = {figure.id: figure for figure in session.scalars(entries)}
    for delivery in session.scalars(select(Delivery).where(Delivery.member_id == tablet_id)).all():
        if wanted.pop(delivery.figure_id, None) is None and not delivery.direct:
            withdraw(session, delivery)
    for figure in wanted.values():
        session.add(Delivery(member_id=tablet_id, figure_id=figure.id, direct=False))
        if not figure.binned:
            figures.announce(session, figure, [tablet_id])
            figures.tell_staff(session, figure.id)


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
        for figure in session.scalars(select(Figure).where(figures.visible_to(tablet)).order_by(Figure.number)).all():
            figures.announce(session, figure, [tablet_id])
    return tablet


def in_test_mode(session: Session) -> set[str]:
    return set(session.scalars(select(Member.id).where(Member.test_mode)))
