"""Refuses a request that came the wrong way, or from another web site. It stands before Socket.IO too."""

from collections.abc import Iterable
from ipaddress import ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Response
from werkzeug.exceptions import SecurityError
from werkzeug.utils import redirect
from werkzeug.wsgi import get_host

from touchplot.server.network.doors import Network
from touchplot.server.web.errors import error_response

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Under no-referrer, a browser would send our own forms with the origin "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# All that a network is given without encryption: the page on trusting the certificate, and what it needs.
UNENCRYPTED = ("/setup", "/static/")
FOR_PROGRAMS = ("/api/", "/shared/", "/socket.io", "/healthz")
PROXY_HEADERS = {"HTTP_FORWARDED", "HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO", "HTTP_X_FORWARDED_HOST"}


def guard(app: WSGIApplication, network: Network) -> WSGIApplication:
    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        refused = refusal(environ, network)
        return (add_headers(refused) if refused else app)(environ, start_response)

    return guarded


def refusal(environ: WSGIEnvironment, network: Network) -> Response | None:
    host = environ["HTTP_HOST"] = environ.get("HTTP_HOST", "").lower()
    scheme, _, proxy_host = (network.proxy or "").partition("://")
    if network.proxy and host == proxy_host:
        environ.update({"wsgi.url_scheme": scheme, "REMOTE_ADDR": forwarded_address(environ)})
    elif PROXY_HEADERS & environ.keys():
        return error_response(400, "Behind a proxy, start Touchplot with --proxy, and pass the Host header on.")
    else:
        try:
            host = get_host(environ, network.hosts())
        except SecurityError:
            return error_response(400, "Touchplot is not served under this host name.")
        if is_exposed(environ, network) and not environ["PATH_INFO"].startswith(UNENCRYPTED):
            if environ["REQUEST_METHOD"] == "GET" and not environ["PATH_INFO"].startswith(FOR_PROGRAMS):
                return redirect("/setup", 303)
            return error_response(403, "On a network, Touchplot answers over HTTPS only.")
    origin = f"{environ['wsgi.url_scheme']}://{host}"
    if environ.get("HTTP_ORIGIN", origin) != origin:
        return error_response(403, "Requests from other web sites are refused.")
    return None


def is_exposed(environ: WSGIEnvironment, network: Network) -> bool:
    """Whether the request crossed a network unencrypted, without the owner's leave."""
    from_network = environ["SERVER_NAME"] != network.options.bind
    return from_network and environ["wsgi.url_scheme"] == "http" and not network.options.plain_http


def forwarded_address(environ: WSGIEnvironment) -> str:
    """The last entry is the proxy's own. A client can forge those before it."""
    try:
        return str(ip_address(environ.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip()))
    except ValueError:
        return str(environ["REMOTE_ADDR"])


def add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response
