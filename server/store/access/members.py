"""The owner, the caregivers and the tablets."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from touchplot.server.store.access import tokens
from touchplot.server.store.errors import Conflict, found
from touchplot.server.store.tables import Member, Revocation, Token


def everyone(session: Session) -> Sequence[Member]:
    return session.scalars(select(Member).order_by(Member.created, Member.id)).all()


def find(session: Session, member_id: str) -> Member:
    return found(session.get(Member, member_id), "member")


def tablet(session: Session, member_id: str) -> Member:
    return found(session.scalar(select(Member).where(Member.id == member_id, Member.role == "tablet")), "tablet")


def revoke(session: Session, member_id: str) -> None:
    """Their tokens, invitations and links go with them. Their figures stay."""
    member = find(session, member_id)
    if member.role == "owner":
        raise Conflict(
            "The owner cannot be revoked. To sign the owner's browsers out, run `touchplot link --sign-out`."
        )
    tokens.end(session, Token.member_id == member_id)
    session.delete(member)
    session.merge(Revocation(id=member_id))
