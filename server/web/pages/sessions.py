"""How a browser gets its cookie, and gives it up: the owner signs in, and every other device pairs."""

import re

from apiflask import APIBlueprint
from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from touchplot.server.store.access import invitations, tokens
from touchplot.server.store.errors import TooMany
from touchplot.server.store.tables import Member
from touchplot.server.web.access import CHALLENGE, MEMBERS, allow, cookie_name, holder, presented, public
from touchplot.server.web.context import store

LOCAL_PATH = re.compile(r"(/[\w-]+)+", re.ASCII)
# The longest that a browser keeps a cookie. Each page that is opened starts the time again.
COOKIE_SECONDS = 400 * 24 * 3600
WRONG_CODE = "That code is wrong, used or out of date. Check it, or ask for a new one."

blueprint = APIBlueprint("sessions", __name__, enable_openapi=False)


def with_cookie(response: Response, token: str, seconds: int = COOKIE_SECONDS) -> Response:
    response.set_cookie(cookie_name(), token, seconds, secure=request.is_secure, httponly=True, samesite="Lax")
    return response


def go_on(member: Member) -> Response:
    target = request.form.get("next", "")
    home = "/read" if member.role == "tablet" else "/"
    return redirect(target if LOCAL_PATH.fullmatch(target) else home, 303)


def refuse(template: str, reason: str, status: int = 401) -> ResponseReturnValue:
    return render_template(template, next=request.form.get("next", ""), refused=reason), status, CHALLENGE


@blueprint.get("/sign-in")
@public
def sign_in_page() -> str:
    return render_template("sign-in.html")


@blueprint.post("/sign-in")
@public
def sign_in() -> ResponseReturnValue:
    member = holder(presented(request.form.get("token", "").strip()))
    if member and member.role == "owner":
        return with_cookie(go_on(member), store.write(tokens.issue, member.id, "session", tokens.SESSION_SECONDS))
    # An old link is no obstacle to an owner who is still signed in.
    if (member := holder(presented())) and member.role == "owner":
        return go_on(member)
    return refuse("sign-in.html", "That token is wrong or out of date.")


@blueprint.get("/pair")
@public
def pair_page() -> str:
    return render_template("pair.html")


@blueprint.post("/pair")
@public
def pair() -> ResponseReturnValue:
    try:
        pairing = store.write(invitations.redeem, request.form.get("code", "").strip(), request.remote_addr or "")
    except TooMany as error:
        return refuse("pair.html", str(error), error.status)
    return with_cookie(go_on(pairing.member), pairing.token) if pairing else refuse("pair.html", WRONG_CODE)


@blueprint.post("/sign-out")
@allow(MEMBERS)
def sign_out() -> Response:
    store.write(tokens.sign_out, presented())
    return with_cookie(redirect("/sign-in", 303), "", seconds=0)
