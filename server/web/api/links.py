"""Links for clients that cannot send a header: making and revoking them, and what they open."""

from typing import Any, Self

from apiflask import APIBlueprint
from flask import url_for
from pydantic import BaseModel, Field, model_validator
from werkzeug import Response

from touchplot.server.exports import Options
from touchplot.server.store.access import links
from touchplot.server.store.access.links import LinkSummary
from touchplot.server.store.library.collections import Entry
from touchplot.server.web.access import STAFF, allow, caller, public
from touchplot.server.web.api.fields import Id
from touchplot.server.web.api.files import as_file
from touchplot.server.web.context import network, store

PLAIN = Options(profile="plain")
SVG: dict[int | str, Any] = {200: {"description": "In the plain profile.", "content": {"image/svg+xml": {}}}}

blueprint = APIBlueprint("links", __name__)


class Target(BaseModel):
    figure: Id | None = None
    collection: Id | None = None

    @model_validator(mode="after")
    def is_one(self) -> Self:
        if bool(self.figure) == bool(self.collection):
            raise ValueError("give either a figure or a collection")
        return self


class NewLink(BaseModel):
    id: str
    url: str = Field(description="Shown this once: only its digest is kept.")
    fallbacks: list[str] = Field(description="The same link by address, for a network where the name is not found.")


class LinkList(BaseModel):
    links: list[LinkSummary]


class IndexEntry(Entry):
    url: str


class Index(BaseModel):
    title: str
    figures: list[IndexEntry]


@blueprint.post("/api/v1/links")
@allow(STAFF)
@blueprint.input(Target, arg_name="target")
@blueprint.output(NewLink, status_code=201)
def create(target: Target) -> NewLink:
    """Make a link that opens a figure, or a collection's index, without a token."""
    link_id, secret = store.write(links.create, caller().id, target.figure, target.collection)
    path = url_for(".figure" if target.figure else ".index", secret=secret)
    url, *fallbacks = (origin + path for origin in network.origins())
    return NewLink(id=link_id, url=url, fallbacks=fallbacks)


@blueprint.get("/api/v1/links")
@allow(STAFF)
@blueprint.output(LinkList)
def every() -> LinkList:
    """List the links, without their secrets."""
    return LinkList(links=store.read(links.every))


@blueprint.delete("/api/v1/links/<id:id>")
@allow(STAFF)
@blueprint.output({}, status_code=204)
def revoke(id: str) -> None:
    """Revoke a link."""
    store.write(links.revoke, id)


@blueprint.get("/shared/<secret>/figure.svg")
@public
@blueprint.doc(responses=SVG)
def figure(secret: str) -> Response:
    """Fetch a figure by its link."""
    return as_file(store.read(links.figure, secret, None), "svg", PLAIN)


@blueprint.get("/shared/<secret>/index.json")
@public
@blueprint.output(Index)
def index(secret: str) -> Index:
    """Fetch a collection's index by its link."""
    contents = store.read(links.index, secret)
    entries = [
        IndexEntry(**dict(entry), url=url_for(".entry", secret=secret, id=entry.id, _external=True))
        for entry in contents.figures
    ]
    return Index(title=contents.title, figures=entries)


@blueprint.get("/shared/<secret>/figures/<id:id>.svg")
@public
@blueprint.doc(responses=SVG)
def entry(secret: str, id: str) -> Response:
    """Fetch a figure that a collection's index names."""
    return as_file(store.read(links.figure, secret, id), "svg", PLAIN)
