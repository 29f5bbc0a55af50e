"""Pairing: a secret that is used once, and soon, gives a device a token of its own."""

import re
import secrets
import time
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from touchplot.server.store import events
from touchplot.server.store.access import members, tokens
from touchplot.server.store.errors import TooMany
from touchplot.server.store.tables import Invitation, Member, Role, WrongCode, new_id

LIFETIME_SECONDS = 10 * 60
# Digits, because they survive being spoken in any language and are quick to type without sight.
CODE_DIGITS = 8
# In any lifetime. With the second, all guessers together have one chance in a million at a code.
WRONG_CODES_FROM_ONE_ADDRESS = 10
WRONG_CODES_IN_ALL = 100
TOO_MANY = f"Too many wrong codes have been tried. Wait {LIFETIME_SECONDS // 60} minutes, or scan the QR code."


@dataclass(frozen=True)
class Secrets:
    long: str
    code: str


@dataclass(frozen=True)
class Pairing:
    token: str
    member: Member


def create(session: Session, inviter_id: str, role: Role, name: str, member_id: str | None = None) -> Secrets:
    forget_expired(session)
    taken = set(session.scalars(select(Invitation.code_digest)))
    while tokens.digest(code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}") in taken:
        pass
    long = tokens.new_secret()
    invitation = Invitation(
        digest=tokens.digest(long),
        code_digest=tokens.digest(code),
        inviter_id=members.find(session, inviter_id).id,
        role=role,
        name=name,
        member_id=member_id and members.find(session, member_id).id,
        expires=time.time() + LIFETIME_SECONDS,
    )
    session.add(invitation)
    return Secrets(long, code)


def redeem(session: Session, secret: str, address: str) -> Pairing | None:
    """A wrong secret gives None, and no exception, so that its count is committed."""
    forget_expired(session)
    code = re.sub(r"[\s.,-]", "", secret)
    is_code = code.isdecimal()
    invitation = use_code(session, code, address) if is_code else session.get(Invitation, tokens.digest(secret))
    if invitation is None:
        return None
    session.delete(invitation)
    if invitation.member_id:
        member = members.find(session, invitation.member_id)
    else:
        inviter = members.find(session, invitation.inviter_id)
        member = Member(id=new_id(), role=invitation.role, name=invitation.name, paired_by=inviter.name)
        session.add(member)
    session.flush()
    events.record(session, "paired", [events.STAFF], id=member.id, name=member.name)
    return Pairing(tokens.issue(session, member.id, "device"), member)


def use_code(session: Session, code: str, address: str) -> Invitation | None:
    guessers = session.scalars(select(WrongCode.address)).all()
    if len(guessers) >= WRONG_CODES_IN_ALL or guessers.count(address) >= WRONG_CODES_FROM_ONE_ADDRESS:
        raise TooMany(TOO_MANY)
    # A tablet's keyboard may give the digits of another script.
    digest = tokens.digest("".join(str(int(digit)) for digit in code))
    invitation = session.scalar(select(Invitation).where(Invitation.code_digest == digest))
    if invitation is None:
        session.add(WrongCode(address=address, expires=time.time() + LIFETIME_SECONDS))
    return invitation


def forget_expired(session: Session) -> None:
    for table in (Invitation, WrongCode):
        session.execute(delete(table).where(table.expires < time.time()))
