"""Signing in. Every route needs a token unless it is named in `PUBLIC`."""

import re

from apiflask import APIBlueprint, abort
from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from touchplot.server.store import tokens
from touchplot.server.web.context import transact

PUBLIC = {"static", "openapi.spec", "health.healthz", "access.sign_in_page", "access.sign_in"}
LOCAL_PATH = re.compile(r"(/[\w-]+)+", re.ASCII)
MAX_FORM_BYTES = 10_000
BEARER = "Bearer"

blueprint = APIBlueprint("access", __name__, enable_openapi=False)


def cookie_name() -> str:
    """Browsers share cookies between ports, and two servers on one computer must not sign each other out."""
    return f"touchplot-{request.environ['SERVER_PORT']}"


def is_signed_in(token: object = None) -> bool:
    """A token that is given must be right. With none, the header counts, and then the cookie."""
    if token is None and request.authorization:
        token = request.authorization.token if request.authorization.type == "bearer" else ""
    if token is None:
        token = request.cookies.get(cookie_name())
    return isinstance(token, str) and transact(tokens.is_valid, token)


@blueprint.before_app_request
def require_token() -> None:
    if request.endpoint in PUBLIC or request.routing_exception:
        return
    if not is_signed_in():
        abort(
            401,
            "Sign in with the link that Touchplot printed, or send its token.",
            headers={"WWW-Authenticate": BEARER},
        )
    # `guard` has refused every foreign Origin. A change that rests on the cookie must also show one.
    if request.method not in ("GET", "HEAD", "OPTIONS") and not request.authorization and not request.origin:
        abort(403, "A change made with the sign-in cookie needs an Origin header.")


@blueprint.get("/sign-in")
def sign_in_page() -> str:
    return render_template("sign-in.html", next="/")


@blueprint.post("/sign-in")
def sign_in() -> ResponseReturnValue:
    request.max_content_length = MAX_FORM_BYTES
    target = request.form.get("next", "")
    target = target if LOCAL_PATH.fullmatch(target) else "/"
    if is_signed_in(request.form.get("token", "").strip()):
        response = redirect(target, 303)
        response.set_cookie(
            cookie_name(),
            transact(tokens.issue, "session", tokens.SESSION_SECONDS),
            max_age=tokens.SESSION_SECONDS,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response
    # An old link is no obstacle to a browser that is still signed in.
    if is_signed_in():
        return redirect(target, 303)
    return render_template("sign-in.html", next=target, refused=True), 401, {"WWW-Authenticate": BEARER}


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    transact(tokens.end_session, request.cookies.get(cookie_name(), ""))
    response = redirect("/sign-in", 303)
    response.delete_cookie(cookie_name())
    return response
