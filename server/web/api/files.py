"""Responses that are files: a figure in one of its formats, or a picture."""

from typing import Any

from apiflask import abort
from flask import request
from werkzeug import Response

from touchplot.server import exports
from touchplot.server.concurrency.threads import off_loop
from touchplot.server.store.library import figures

# An SVG opened in a tab needs its style attributes, and nothing else.
EXPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
# The HTML export runs its own scripts, as a page of no site.
PAGE_POLICY = f"sandbox allow-scripts; script-src 'unsafe-inline' data:; img-src data: blob:; {EXPORT_POLICY}"
EXPORT_RESPONSES: dict[int | str, Any] = {
    200: {"description": "The figure.", "content": {media_type: {} for media_type in exports.FORMATS.values()}},
    304: {"description": "The figure matches If-None-Match."},
}
JPEG: dict[int | str, Any] = {200: {"description": "The picture.", "content": {"image/jpeg": {}}}}


def check_format(format: str) -> None:
    if format not in exports.FORMATS:
        abort(404, f"The formats are {', '.join(exports.FORMATS)}.")


def as_file(figure: figures.Stored, format: str, options: exports.Options, conclusions: bool = True) -> Response:
    content = off_loop(lambda: exports.rendering(figure.chart, format, options, conclusions))
    policy = PAGE_POLICY if format == "html" else EXPORT_POLICY
    headers = {"Content-Security-Policy": policy, "Touchplot-Revision": str(figure.revision)}
    return revalidated(Response(content, mimetype=exports.FORMATS[format], headers=headers))


def revalidated(response: Response) -> Response:
    """A browser keeps it, and asks each time whether it may still use it."""
    response.headers["Cache-Control"] = "private, no-cache"
    response.add_etag()
    return response.make_conditional(request)


def as_jpeg(data: bytes) -> Response:
    return revalidated(Response(data, mimetype="image/jpeg"))
