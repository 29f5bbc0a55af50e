"""The one shape of an error: `{"message", "detail"}`, or a page for a person who is browsing."""

import errno
import json
import logging
from typing import Any

from apiflask import APIFlask, HTTPError
from flask import Response, render_template, request
from pydantic import ValidationError
from werkzeug.datastructures import Headers

from touchplot.recognizer.errors import SetupError, TouchplotError
from touchplot.server.settings import MEGABYTE
from touchplot.server.store.errors import DiskFull, Refusal, StorageFault, TooMany

log = logging.getLogger(__name__)

Answer = tuple[Response | str, int, Headers]

RETRY_SECONDS = 30
FAILED = "Touchplot failed. The window where it runs says why."
# The fault's own words may name a host or a user of the database.
UNAVAILABLE = "Touchplot cannot use its database just now. Try again in a moment."
# By pydantic's names for them.
TYPING_FAULTS = {
    "string_too_long": "The text is too long. The limit is {max_length:,} characters.",
    "string_too_short": "The text must not be empty.",
    "too_long": "There are too many of them. The limit is {max_length:,}.",
}


def handle_errors(app: APIFlask) -> None:
    app.error_processor(present_error)
    app.register_error_handler(Refusal, present_refusal)
    app.register_error_handler(SetupError, lambda error: present(501, str(error)))
    app.register_error_handler(TouchplotError, lambda error: present(422, str(error)))
    app.register_error_handler(RecursionError, lambda _: present(400, "The request is nested too deeply."))
    app.register_error_handler(OSError, present_system_error)
    app.log_exception = log_failure  # type: ignore[method-assign]


def log_failure(exc_info: Any) -> None:
    """Flask would log the path, and a link's path is its secret."""
    log.error("%s %s failed.", request.method, request.url_rule, exc_info=exc_info)


def error_response(status: int, message: str, detail: Any = None) -> Response:
    return Response(json.dumps({"message": message, "detail": detail or {}}), status, mimetype="application/json")


def present_error(error: HTTPError) -> Answer:
    message = FAILED if error.status_code == 500 else str(error.message)
    if error.status_code == 413:
        megabytes = (request.max_content_length or 0) // MEGABYTE
        message = f"That is too large. The limit is {megabytes} MB." if megabytes else "That is too large."
    if isinstance(error.__cause__, ValidationError):
        message = first_fault(error.__cause__) or message
    return present(error.status_code, message, error.detail, Headers(error.headers))


def first_fault(error: ValidationError) -> str | None:
    """In a person's words, where it is one that a person can make by typing."""
    fault = error.errors()[0]
    return TYPING_FAULTS.get(fault["type"], "").format(**fault.get("ctx", {})) or None


def present_refusal(error: Refusal) -> Answer:
    if isinstance(error, StorageFault):
        log.error("%s", error)
    headers = Headers({"Retry-After": RETRY_SECONDS} if isinstance(error, StorageFault | TooMany) else {})
    return present(error.status, UNAVAILABLE if type(error) is StorageFault else str(error), headers=headers)


def present_system_error(error: OSError) -> Answer:
    """An upload is spooled to a temporary file as it arrives."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return present_refusal(DiskFull())
    log_failure(error)
    return present(500, FAILED)


def present(status: int, message: str, detail: Any = None, headers: Headers | None = None) -> Answer:
    headers = headers or Headers()
    if request.path.startswith("/api/") or "text/html" not in request.accept_mimetypes.values():
        return error_response(status, message, detail), status, headers
    if status == 401:
        template = "pair.html" if request.path.startswith("/read") else "sign-in.html"
        return render_template(template, next=request.path), status, headers
    return render_template("error.html", message=message), status, headers
