"""Who may call a route. Each view says so with `allow` or `public`, and one that does not is closed to all."""

from collections.abc import Callable
from typing import Any, TypeVar

from apiflask import abort
from flask import current_app, g, request

from touchplot.server.store.access import tokens
from touchplot.server.store.tables import Member, Role
from touchplot.server.web.context import store

View = TypeVar("View", bound=Callable[..., Any])

OWNER_ONLY: tuple[Role, ...] = ("owner",)
STAFF: tuple[Role, ...] = ("owner", "caregiver")
MEMBERS: tuple[Role, ...] = ("owner", "caregiver", "tablet")
# The two views that libraries add.
BUILT_IN = ("static", "openapi.spec")
CHALLENGE = {"WWW-Authenticate": "Bearer"}
# All that a stranger may send.
MAX_PUBLIC_BYTES = 10_000


def allow(roles: tuple[Role, ...] | None) -> Callable[[View], View]:
    def mark(view: View) -> View:
        view.roles = roles  # type: ignore[attr-defined]
        return view

    return mark


def public(view: View) -> View:
    return allow(None)(view)


def roles_for(endpoint: str) -> tuple[Role, ...] | None:
    """None where no token is needed."""
    return None if endpoint in BUILT_IN else getattr(current_app.view_functions[endpoint], "roles", ())


def cookie_name() -> str:
    """Browsers share cookies between ports, and two servers on one computer must not sign each other out.

    The prefix keeps a page that came by plain HTTP from replacing the cookie.
    """
    return f"{'__Host-' if request.is_secure else ''}touchplot-{request.host.partition(':')[2]}".rstrip("-")


def presented(token: object = None) -> str:
    """A token's digest. One that is given must be right. With none, the header counts, and then the cookie."""
    if token is None and request.authorization:
        token = (request.authorization.type == "bearer" and request.authorization.token) or ""
    if token is None:
        token = request.cookies.get(cookie_name())
    return tokens.digest(token) if isinstance(token, str) else ""


def holder(digest: str) -> Member | None:
    return store.read(tokens.holder, digest) if digest else None


def caller() -> Member:
    member: Member = g.member
    return member


def check_access() -> None:
    if request.endpoint is None:
        return
    roles = roles_for(request.endpoint)
    if roles is None:
        request.max_content_length = MAX_PUBLIC_BYTES
        return
    g.member = holder(presented())
    if g.member is None:
        abort(401, "Sign in or pair this device first, or send a token.", headers=CHALLENGE)
    require(roles)
    # `guard` has refused every foreign Origin. A change that rests on the cookie must also show one.
    if request.method not in ("GET", "HEAD") and not request.authorization and not request.origin:
        abort(403, "A change made with the sign-in cookie needs an Origin header.")


def require(roles: tuple[Role, ...]) -> None:
    if caller().role not in roles:
        abort(403, f"Only the owner{' or a caregiver' if 'caregiver' in roles else ''} can do this.")
