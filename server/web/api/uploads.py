"""The API for sending pictures and following them."""

from apiflask import APIBlueprint, abort
from apiflask.fields import UploadFile
from flask import request
from pydantic import BaseModel, Field
from werkzeug import Response

from touchplot.recognizer.page_range import parse_pages
from touchplot.server.concurrency.threads import off_loop
from touchplot.server.corrections.pictured import to_fill_in
from touchplot.server.settings import MEGABYTE
from touchplot.server.store.errors import DiskFull
from touchplot.server.store.intake import failures, outcomes, uploads
from touchplot.server.store.intake.outcomes import UploadStatus
from touchplot.server.text import printable
from touchplot.server.web.access import MEMBERS, STAFF, allow, caller
from touchplot.server.web.api.files import JPEG, as_jpeg
from touchplot.server.web.context import queue, store
from touchplot.server.web.metadata import blank_metadata

MAX_UPLOAD_BYTES = 100 * MEGABYTE
# Room for the multipart wrapping around the largest file.
ENVELOPE_BYTES = 10_000
# Uploads leave this much of the disk free, so that the waiting pictures can be finished and figures deleted.
RESERVE_BYTES = 50 * MEGABYTE
MAX_NAME_LENGTH = 255
MAX_LISTED = 500
MAX_RANGE_LENGTH = 500
PAGES = "Of a PDF or a TIFF, such as `3, 7-9, 12-`. Empty for all."
REFUSALS = {
    413: f"The file is larger than {MAX_UPLOAD_BYTES // MEGABYTE} MB.",
    429: "Too many of the caller's pictures are waiting.",
    507: "The disk is full.",
}
NOT_FAILED = {409: "The upload has not failed."}

blueprint = APIBlueprint("uploads", __name__, url_prefix="/api/v1/uploads")


class NewUpload(BaseModel):
    file: UploadFile = Field(description="A picture, a PDF, a CSV table or Touchplot's JSON.")
    pages: str = Field("", max_length=MAX_RANGE_LENGTH, description=PAGES)
    urgent: bool = Field(False, description="A reader is waiting, so it goes first. A tablet's photo always does.")
    key: str = Field(
        "", pattern=r"^[\w-]{0,64}$", description="Sent again with the same key, it gives the first upload's id."
    )


class Retry(BaseModel):
    pages: str | None = Field(None, max_length=MAX_RANGE_LENGTH, description=f"{PAGES} With null, as before.")


class ByHand(BaseModel):
    words_only: bool = Field(False, description="The picture is no chart, and is only to be described.")


class Accepted(BaseModel):
    id: str


class UploadList(BaseModel):
    uploads: list[UploadStatus]


@blueprint.before_request
def admit() -> None:
    """Refuses what can be refused before any of the file is read."""
    if request.endpoint != "uploads.create":
        return
    request.max_content_length = MAX_UPLOAD_BYTES + ENVELOPE_BYTES
    size = request.content_length or 0
    if size > request.max_content_length:
        abort(413)
    store.read(uploads.check_queue, caller())
    # SQLite writes it to its log first, and then to the database.
    if not store.database.has_room(2 * size + RESERVE_BYTES):
        raise DiskFull


@blueprint.post("")
@allow(MEMBERS)
@blueprint.input(NewUpload, location="files", arg_name="form")
@blueprint.output(Accepted, status_code=202, description="The picture is stored and will be read.")
@blueprint.doc(responses=REFUSALS)
def create(form: NewUpload) -> Accepted:
    """Send a file."""
    name = printable((form.file.filename or "")[:MAX_NAME_LENGTH])
    parse_pages(form.pages)
    off_loop(lambda: blank_metadata(form.file.stream))
    upload_id = store.write(uploads.accept, caller().id, name, form.file.stream, form.urgent, form.key, form.pages)
    off_loop(queue.wake)
    return Accepted(id=upload_id)


@blueprint.get("")
@allow(MEMBERS)
@blueprint.output(UploadList)
def unfinished() -> UploadList:
    """List the newest uploads that wait, run or have failed, in whole or in part."""
    return UploadList(uploads=store.read(outcomes.unfinished, caller(), MAX_LISTED))


@blueprint.get("/<id:id>")
@allow(MEMBERS)
@blueprint.output(UploadStatus)
def status(id: str) -> UploadStatus:
    """Follow an upload."""
    return store.read(outcomes.status, id, caller())


@blueprint.delete("/<id:id>")
@allow(MEMBERS)
@blueprint.output({}, status_code=204)
@blueprint.doc(responses={409: "It has been read, and nothing failed."})
def dismiss(id: str) -> None:
    """Cancel an upload, or forget that it failed. The figures that it gave stay."""
    store.write(failures.dismiss, id, caller())


@blueprint.get("/<id:id>/thumbnail")
@allow(STAFF)
@blueprint.doc(responses=JPEG)
def thumbnail(id: str) -> Response:
    """A small copy of its first page."""
    return as_jpeg(store.read(outcomes.thumbnail, id))


@blueprint.post("/<id:id>/retry")
@allow(STAFF)
@blueprint.input(Retry, arg_name="given")
@blueprint.output({}, status_code=204)
@blueprint.doc(responses=NOT_FAILED)
def retry(id: str, given: Retry) -> None:
    """Read a failed upload, or its failed pages, again."""
    parse_pages(given.pages)
    store.write(failures.retry, id, given.pages)
    off_loop(queue.wake)


@blueprint.post("/<id:id>/figure")
@allow(STAFF)
@blueprint.input(ByHand, arg_name="given")
@blueprint.output(Accepted, status_code=201, description="The id of the new figure.")
@blueprint.doc(responses=NOT_FAILED)
def by_hand(id: str, given: ByHand) -> Accepted:
    """Make an empty figure of a failed upload's picture, to be drawn or described by hand."""
    return Accepted(id=store.write(failures.take_over, id, to_fill_in(given.words_only)))
