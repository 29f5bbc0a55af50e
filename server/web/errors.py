"""The one shape of an error: `{"message", "detail"}`, or a page for a person who is browsing."""

import json
from typing import Any

from apiflask import HTTPError
from flask import Response, render_template, request
from werkzeug.datastructures import Headers

MAX_UPLOAD_BYTES = 100_000_000
TOO_LARGE = f"The file is too large. The limit is {MAX_UPLOAD_BYTES // 1_000_000} MB."
MESSAGES = {413: TOO_LARGE, 500: "Touchplot failed. The window where it runs says why."}


def error_response(status: int, message: str, detail: Any = None) -> Response:
    return Response(json.dumps({"message": message, "detail": detail or {}}), status, mimetype="application/json")


def is_browsing() -> bool:
    return not request.path.startswith("/api/") and "text/html" in request.accept_mimetypes.values()


def present_error(error: HTTPError) -> tuple[Response | str, int, Headers]:
    status = error.status_code
    message = MESSAGES.get(status) or str(error.message)
    headers = Headers(error.headers)
    if not is_browsing():
        return error_response(status, message, error.detail), status, headers
    if status == 401:
        return render_template("sign-in.html", next=request.path), status, headers
    return render_template("error.html", message=message), status, headers
