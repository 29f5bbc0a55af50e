"""Who may enter. Only a token's digest is stored."""

import hashlib
import secrets
import time

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from touchplot.server.store.tables import Token, TokenKind

SESSION_SECONDS = 90 * 24 * 3600
# An owner who sets their own token probably runs a service, whose output is kept. The printed link must go stale.
SHORT_LINK_SECONDS = 15 * 60


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="surrogatepass")).hexdigest()


def issue(session: Session, kind: TokenKind, seconds: float | None) -> str:
    token = secrets.token_urlsafe(32)
    session.add(Token(digest=digest(token), kind=kind, expires=None if seconds is None else time.time() + seconds))
    return token


def start(session: Session, owner: str | None) -> str:
    """Replaces the tokens of the last start, and returns the one for the printed link.

    Browsers stay signed in, unless the owner's own token has changed.
    """
    wanted = None if owner is None else digest(owner)
    if session.scalar(select(Token.digest).where(Token.kind == "owner")) != wanted:
        session.execute(delete(Token))
        if wanted:
            session.add(Token(digest=wanted, kind="owner"))
    session.execute(delete(Token).where((Token.kind == "link") | (Token.expires < time.time())))
    return issue(session, "link", SHORT_LINK_SECONDS if owner else None)


def is_valid(session: Session, token: str) -> bool:
    found = session.get(Token, digest(token))
    return found is not None and (found.expires is None or found.expires > time.time())


def end_session(session: Session, token: str) -> None:
    session.execute(delete(Token).where(Token.digest == digest(token), Token.kind == "session"))
