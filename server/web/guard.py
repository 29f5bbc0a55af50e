"""Refuses requests that another web site makes through the user's browser. It stands before Socket.IO too."""

from collections.abc import Collection, Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response
from werkzeug.exceptions import SecurityError
from werkzeug.wsgi import get_host

from touchplot.server.web.errors import error_response

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Under no-referrer, a browser would send our own forms with the origin "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def guard(app: WSGIApplication, hosts: Collection[str]) -> WSGIApplication:
    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (refusal(environ, hosts) or app)(environ, start_response)

    return guarded


def refusal(environ: WSGIEnvironment, hosts: Collection[str]) -> Response | None:
    try:
        origin = f"{environ['wsgi.url_scheme']}://{get_host(environ, hosts)}"
    except SecurityError:
        return error_response(400, "Touchplot is not served under this host name.")
    if environ.get("HTTP_ORIGIN", origin) != origin:
        return error_response(403, "Requests from other web sites are refused.")
    return None


def add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response
