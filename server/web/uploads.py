"""The API for sending pictures and following them."""

from apiflask import APIBlueprint, abort
from apiflask.fields import UploadFile
from flask import request
from pydantic import BaseModel, Field

from touchplot.server.background import off_loop
from touchplot.server.settings import MEGABYTE
from touchplot.server.store import uploads
from touchplot.server.store.errors import DiskFull
from touchplot.server.store.uploads import UploadStatus
from touchplot.server.text import printable
from touchplot.server.web.access import MEMBERS, allow, caller
from touchplot.server.web.context import queue, store

MAX_UPLOAD_BYTES = 100 * MEGABYTE
# Room for the multipart wrapping around the largest file.
ENVELOPE_BYTES = 10_000
# Uploads leave this much of the disk free, so that the waiting pictures can be finished and figures deleted.
RESERVE_BYTES = 50 * MEGABYTE
MAX_NAME_LENGTH = 255
MAX_LISTED = 500
REFUSALS = {
    413: f"The file is larger than {MAX_UPLOAD_BYTES // MEGABYTE} MB.",
    429: "Too many of the caller's pictures are waiting.",
    507: "The disk is full.",
}

blueprint = APIBlueprint("uploads", __name__, url_prefix="/api/v1/uploads")


class NewUpload(BaseModel):
    file: UploadFile = Field(description="A picture of a chart.")
    urgent: bool = Field(False, description="A reader is waiting, so it goes first. A tablet's photo always does.")
    key: str = Field(
        "", pattern=r"^[\w-]{0,64}$", description="Sent again with the same key, it gives the first upload's id."
    )


class Accepted(BaseModel):
    id: str


class UploadList(BaseModel):
    uploads: list[UploadStatus]


@blueprint.before_request
def admit() -> None:
    """Refuses what can be refused before any of the file is read."""
    if request.method != "POST":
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
    """Send a picture."""
    name = printable((form.file.filename or "")[:MAX_NAME_LENGTH])
    upload_id = store.write(uploads.accept, caller().id, name, form.file.stream, form.urgent, form.key)
    off_loop(queue.wake)
    return Accepted(id=upload_id)


@blueprint.get("")
@allow(MEMBERS)
@blueprint.output(UploadList)
def unfinished() -> UploadList:
    """List the newest uploads that wait, run or have failed."""
    return UploadList(uploads=store.read(uploads.unfinished, caller(), MAX_LISTED))


@blueprint.get("/<id:id>")
@allow(MEMBERS)
@blueprint.output(UploadStatus)
def status(id: str) -> UploadStatus:
    """Follow an upload."""
    return store.read(uploads.status, id, caller())


@blueprint.delete("/<id:id>")
@allow(MEMBERS)
@blueprint.output({}, status_code=204)
@blueprint.doc(responses={409: "The upload has not failed."})
def dismiss(id: str) -> None:
    """Forget a failed upload."""
    store.write(uploads.dismiss, id, caller())
