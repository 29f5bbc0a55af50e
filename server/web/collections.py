"""The API for collections."""

from apiflask import APIBlueprint
from pydantic import BaseModel, Field

from touchplot.server.store import collections
from touchplot.server.store.collections import Contents
from touchplot.server.web.access import STAFF, allow
from touchplot.server.web.context import store
from touchplot.server.web.fields import Id, Name

MAX_FIGURES = 2000

blueprint = APIBlueprint("collections", __name__, url_prefix="/api/v1/collections")


class NewContents(BaseModel):
    title: Name
    figures: list[Id] = Field([], max_length=MAX_FIGURES, description="In order.")


class CollectionList(BaseModel):
    collections: list[Contents]


@blueprint.get("")
@allow(STAFF)
@blueprint.output(CollectionList)
def every() -> CollectionList:
    """List the collections."""
    return CollectionList(collections=store.read(collections.every))


@blueprint.post("")
@allow(STAFF)
@blueprint.input(NewContents, arg_name="new")
@blueprint.output(Contents, status_code=201)
def create(new: NewContents) -> Contents:
    """Make a collection."""
    return store.write(collections.create, new.title, new.figures)


@blueprint.put("/<id:id>")
@allow(STAFF)
@blueprint.input(NewContents, arg_name="new")
@blueprint.output(Contents)
def replace(id: str, new: NewContents) -> Contents:
    """Set a collection's title and figures."""
    return store.write(collections.replace, id, new.title, new.figures)


@blueprint.delete("/<id:id>")
@allow(STAFF)
@blueprint.output({}, status_code=204)
def remove(id: str) -> None:
    """Delete a collection and its links. Its figures stay."""
    store.write(collections.remove, id)
