"""The API for collections."""

from collections.abc import Iterator, Sequence
from tempfile import TemporaryFile
from typing import Any

from apiflask import APIBlueprint
from flask import send_file
from pydantic import BaseModel, Field
from werkzeug import Response

from touchplot.server import exports
from touchplot.server.concurrency.threads import off_loop
from touchplot.server.store.database import Database
from touchplot.server.store.library import collections, figures
from touchplot.server.store.library.collections import MAX_FIGURES, Contents
from touchplot.server.web.access import MEMBERS, STAFF, allow, caller
from touchplot.server.web.api.fields import Id, Name
from touchplot.server.web.api.files import check_format
from touchplot.server.web.context import store

ZIP: dict[int | str, Any] = {200: {"description": "A file for each figure.", "content": {"application/zip": {}}}}
READ_AT_ONCE = 50

blueprint = APIBlueprint("collections", __name__, url_prefix="/api/v1/collections")


class Title(BaseModel):
    title: Name


class NewContents(Title):
    figures: list[Id] = Field([], max_length=MAX_FIGURES, description="In order.")


class Insertion(BaseModel):
    figures: list[Id] = Field(max_length=MAX_FIGURES)
    position: int | None = Field(None, ge=0, le=MAX_FIGURES, description="From 0. Figures that are in it move there.")


class CollectionList(BaseModel):
    collections: list[Contents]


class ZipOptions(exports.Options):
    format: str = Field("svg", description=f"One of {', '.join(exports.FORMATS)}.")


@blueprint.get("")
@allow(MEMBERS)
@blueprint.output(CollectionList)
def every() -> CollectionList:
    """List the collections. A tablet gets those that were sent to it."""
    return CollectionList(collections=store.read(collections.every, caller()))


@blueprint.post("")
@allow(STAFF)
@blueprint.input(NewContents, arg_name="new")
@blueprint.output(Contents, status_code=201)
def create(new: NewContents) -> Contents:
    """Make a collection."""
    return store.write(collections.create, new.title, new.figures)


@blueprint.patch("/<id:id>")
@allow(STAFF)
@blueprint.input(Title, arg_name="new")
@blueprint.output(Contents)
def rename(id: str, new: Title) -> Contents:
    """Rename a collection."""
    return store.write(collections.rename, id, new.title)


@blueprint.delete("/<id:id>")
@allow(STAFF)
@blueprint.output({}, status_code=204)
def remove(id: str) -> None:
    """Delete a collection and its links. Its figures stay, but leave the tablets that had them only through it."""
    store.write(collections.remove, id)


@blueprint.post("/<id:id>/figures")
@allow(STAFF)
@blueprint.input(Insertion, arg_name="new")
@blueprint.output(Contents)
def insert(id: str, new: Insertion) -> Contents:
    """Add figures to the end of a collection, or put them at a position."""
    return store.write(collections.insert, id, new.figures, new.position)


@blueprint.delete("/<id:id>/figures/<id:figure>")
@allow(STAFF)
@blueprint.output({}, status_code=204)
def take_out(id: str, figure: str) -> None:
    """Take a figure out of a collection."""
    store.write(collections.take_out, id, figure)


@blueprint.put("/<id:id>/tablets/<id:tablet>")
@allow(STAFF)
@blueprint.output({}, status_code=204)
def send(id: str, tablet: str) -> None:
    """Send a collection to a tablet, which then also gets whatever is added to it."""
    store.write(collections.send, id, tablet)


@blueprint.delete("/<id:id>/tablets/<id:tablet>")
@allow(STAFF)
@blueprint.output({}, status_code=204)
def take_back(id: str, tablet: str) -> None:
    """Take a collection off a tablet."""
    store.write(collections.take_back, id, tablet)


@blueprint.get("/<id:id>.zip")
@allow(STAFF)
@blueprint.input(ZipOptions, location="query", arg_name="options")
@blueprint.doc(responses=ZIP)
def export(id: str, options: ZipOptions) -> Response:
    """Fetch a collection's figures in one format, numbered in its order."""
    check_format(options.format)
    contents = store.read(collections.contents, id)
    stored = still_stored(store.database, [entry.id for entry in contents.figures])
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    off_loop(lambda: exports.write_zip(file, stored, len(contents.figures), options.format, options))
    file.seek(0)
    return send_file(file, "application/zip", True, exports.file_name(contents.title, "zip"))


def still_stored(database: Database, ids: Sequence[str]) -> Iterator[figures.Stored]:
    """A few at a time, each few in a short transaction. One that is deleted meanwhile is left out."""
    for start in range(0, len(ids), READ_AT_ONCE):
        some = ids[start : start + READ_AT_ONCE]
        stored = database.read(figures.stored_by_id, some)
        yield from (stored[id] for id in some if id in stored)
