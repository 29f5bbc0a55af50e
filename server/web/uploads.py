"""The API for sending pictures and following them."""

from apiflask import APIBlueprint, abort
from apiflask.fields import UploadFile
from pydantic import BaseModel, Field

from touchplot.server.background import off_loop
from touchplot.server.store import uploads
from touchplot.server.store.uploads import UploadStatus
from touchplot.server.web.access import BEARER
from touchplot.server.web.context import dispatch, found, transact
from touchplot.server.web.errors import TOO_LARGE

MAX_NAME_LENGTH = 255
MAX_LISTED = 500

blueprint = APIBlueprint("uploads", __name__, url_prefix="/api/v1/uploads")


class NewUpload(BaseModel):
    file: UploadFile = Field(description="A picture of a chart.")


class Accepted(BaseModel):
    id: str


class UploadList(BaseModel):
    uploads: list[UploadStatus]


@blueprint.post("")
@blueprint.input(NewUpload, location="files", arg_name="form")
@blueprint.output(Accepted, status_code=202, description="The picture is stored and will be read.")
@blueprint.doc(security=BEARER, responses={413: TOO_LARGE})
def create(form: NewUpload) -> Accepted:
    """Send a picture."""
    job = transact(uploads.accept, (form.file.filename or "")[:MAX_NAME_LENGTH], off_loop(form.file.read))
    dispatch(job.id)
    return Accepted(id=job.upload_id)


@blueprint.get("")
@blueprint.output(UploadList)
@blueprint.doc(security=BEARER)
def unfinished() -> UploadList:
    """List the newest uploads that wait, run or have failed."""
    return UploadList(uploads=transact(uploads.unfinished, MAX_LISTED))


@blueprint.get("/<id>")
@blueprint.output(UploadStatus)
@blueprint.doc(security=BEARER)
def status(id: str) -> UploadStatus:
    """Follow an upload."""
    return found(transact(uploads.status, id), "upload")


@blueprint.delete("/<id>")
@blueprint.output({}, status_code=204)
@blueprint.doc(security=BEARER, responses={409: "The upload has not failed."})
def dismiss(id: str) -> str:
    """Forget a failed upload."""
    if not transact(uploads.dismiss, id):
        found(transact(uploads.status, id), "upload")
        abort(409, "Only a failed upload can be dismissed.")
    return ""
