"""The API for letting caregivers and tablets in, and for putting them out."""

from typing import Literal

import segno
from apiflask import APIBlueprint, abort
from flask import request
from pydantic import BaseModel, ConfigDict, Field

from touchplot.server.concurrency.threads import off_loop
from touchplot.server.store.access import invitations, members
from touchplot.server.store.library import deliveries
from touchplot.server.store.tables import Role
from touchplot.server.web.access import CHALLENGE, MEMBERS, OWNER_ONLY, STAFF, allow, caller, public, require
from touchplot.server.web.api.fields import Name
from touchplot.server.web.context import network, store
from touchplot.server.web.pages.sessions import WRONG_CODE

blueprint = APIBlueprint("members", __name__, url_prefix="/api/v1")


class MemberSummary(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    role: Role
    name: str
    paired_by: str | None = Field(description="The name of whoever let them in.")
    created: float = Field(description="Seconds since 1970.")
    test_mode: bool = Field(description="Its figures tell no trends, extremes or crossings.")


class Mode(BaseModel):
    test_mode: bool


class MemberList(BaseModel):
    members: list[MemberSummary]


class Newcomer(BaseModel):
    role: Literal["tablet", "caregiver"] = Field("tablet", description="Only the owner invites a caregiver.")
    name: Name


class Scannable(BaseModel):
    url: str
    qr: str = Field(description="The URL as a QR code: an SVG in a data URL.")


class Invitation(BaseModel):
    code: str = Field(description="To be spoken and typed. Spaces in it do not matter.")
    links: list[Scannable] = Field(description="Each does what the code does: by name first, then by address.")
    seconds: int = Field(description="How long it lasts. It works once.")


class Code(BaseModel):
    code: str = Field(max_length=100, description="An invitation's code, or the part of its link after #.")


class Paired(BaseModel):
    token: str = Field(description="A bearer token that lasts until the member is revoked.")
    member: MemberSummary


def scannable(urls: list[str]) -> list[Scannable]:
    def draw(url: str) -> Scannable:
        return Scannable(url=url, qr=segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True))

    return off_loop(lambda: [draw(url) for url in urls])


def invitation(role: Role, name: str, member_id: str | None = None) -> Invitation:
    require(STAFF if role == "tablet" else OWNER_ONLY)
    secrets = store.write(invitations.create, caller().id, role, name, member_id)
    links = scannable([f"{origin}/pair#{secrets.long}" for origin in network.origins()])
    return Invitation(code=secrets.code, links=links, seconds=invitations.LIFETIME_SECONDS)


@blueprint.get("/me")
@allow(MEMBERS)
@blueprint.output(MemberSummary)
def me() -> MemberSummary:
    """Whose token this is."""
    return MemberSummary.model_validate(caller())


@blueprint.get("/members")
@allow(STAFF)
@blueprint.output(MemberList)
def everyone() -> MemberList:
    """List the owner, the caregivers and the tablets."""
    return MemberList(members=[MemberSummary.model_validate(member) for member in store.read(members.everyone)])


@blueprint.patch("/members/<id:id>")
@allow(STAFF)
@blueprint.input(Mode, arg_name="mode")
@blueprint.output(MemberSummary)
def set_mode(id: str, mode: Mode) -> MemberSummary:
    """Put a tablet in test mode, or take it out. It is sent all its figures again."""
    return MemberSummary.model_validate(store.write(deliveries.set_test_mode, id, mode.test_mode))


@blueprint.delete("/members/<id:id>")
@allow(OWNER_ONLY)
@blueprint.output({}, status_code=204)
@blueprint.doc(responses={409: "The owner cannot be revoked."})
def revoke(id: str) -> None:
    """Revoke a caregiver or a tablet. Their sockets close, and their links and invitations end."""
    store.write(members.revoke, id)


@blueprint.post("/invitations")
@allow(STAFF)
@blueprint.input(Newcomer, arg_name="newcomer")
@blueprint.output(Invitation, status_code=201)
def invite(newcomer: Newcomer) -> Invitation:
    """Invite a new tablet or caregiver."""
    return invitation(newcomer.role, newcomer.name)


@blueprint.post("/members/<id:id>/invitations")
@allow(STAFF)
@blueprint.output(Invitation, status_code=201)
@blueprint.doc(responses={409: "The owner signs in by link."})
def invite_again(id: str) -> Invitation:
    """Invite another browser or app to be the same member. For a caregiver, only the owner may."""
    member = store.read(members.find, id)
    if member.role == "owner":
        abort(409, "The owner signs in by link. For a new one, run `touchplot link`.")
    return invitation(member.role, member.name, member.id)


@blueprint.post("/pair")
@public
@blueprint.input(Code, arg_name="given")
@blueprint.output(Paired, status_code=201)
@blueprint.doc(responses={401: WRONG_CODE, 429: invitations.TOO_MANY})
def pair(given: Code) -> Paired:
    """Exchange an invitation for a token."""
    pairing = store.write(invitations.redeem, given.code.strip(), request.remote_addr or "")
    if pairing is None:
        abort(401, WRONG_CODE, headers=CHALLENGE)
    return Paired(token=pairing.token, member=MemberSummary.model_validate(pairing.member))
