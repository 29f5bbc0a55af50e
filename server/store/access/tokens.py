"""The secrets that let members in. Only their digests are stored."""

import hashlib
import secrets
import time
from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from touchplot.server.store import events
from touchplot.server.store.tables import OWNER, Member, Revocation, Token, TokenKind

SESSION_SECONDS = 90 * 24 * 3600
# An owner who sets their own token probably runs a service, whose output is kept. A printed link must go stale.
LINK_SECONDS = 15 * 60


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


def sign_in_link(origin: str, token: str) -> str:
    # A browser keeps the fragment to itself, so the token reaches no log.
    return f"{origin}/sign-in#{token}"


def issue(session: Session, member_id: str, kind: TokenKind, seconds: float | None = None) -> str:
    token = new_secret()
    expires = None if seconds is None else time.time() + seconds
    session.add(Token(digest=digest(token), member_id=member_id, kind=kind, expires=expires))
    return token


def issue_link(session: Session) -> str:
    return issue(session, OWNER, "link", LINK_SECONDS)


def issue_start_link(session: Session) -> str:
    """It stands in for TOUCHPLOT_TOKEN, until the next start."""
    end(session, Token.kind == "start")
    return issue(session, OWNER, "start")


def set_owner_token(session: Session, token: str | None) -> None:
    """The owner's browsers stay signed in, unless the token has changed."""
    wanted = None if token is None else digest(token)
    if session.scalar(select(Token.digest).where(Token.kind == "owner")) != wanted:
        end(session, Token.member_id == OWNER)
        if wanted:
            session.add(Token(digest=wanted, member_id=OWNER, kind="owner"))


def sign_owner_out(session: Session) -> None:
    end(session, (Token.member_id == OWNER) & (Token.kind != "owner"))


def sign_out(session: Session, token_digest: str) -> None:
    token = session.get(Token, token_digest)
    if token and token.kind in ("session", "device"):
        session.merge(Revocation(id=token_digest))
        end(session, Token.digest == token_digest)


def end(session: Session, which: ColumnElement[bool]) -> None:
    """Closes the sockets that rest on these tokens too."""
    if session.scalars(delete(Token).where(which).returning(Token.digest)).all():
        events.record(session, "access", [events.NODES])


def unexpired() -> ColumnElement[bool]:
    return Token.expires.is_(None) | (Token.expires > time.time())


def holder(session: Session, token_digest: str) -> Member | None:
    return session.scalar(select(Member).join(Token).where(Token.digest == token_digest, unexpired()))


def valid(session: Session, digests: Collection[str]) -> set[str]:
    return set(session.scalars(select(Token.digest).where(Token.digest.in_(digests), unexpired())))


def forget_expired(session: Session) -> None:
    end(session, Token.expires < time.time())
