"""The certificate that tablets are shown, and the names in it: the user's own, or one from our authority."""

import ssl
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from cryptography import x509
from gevent.ssl import SSLContext

from touchplot.server.network.addresses import local_name
from touchplot.server.network.authority import Authority, write_private
from touchplot.server.settings import LOOPBACK

RENEW_SECONDS = 30 * 24 * 3600


class Identity(Protocol):
    context: SSLContext
    # Host names, the one for links first. A wildcard begins with its dot.
    names: list[str]

    def update(self, addresses: Sequence[str]) -> None:
        """Called often. It does its work only when something has changed."""


def context_for(cert: Path, key: Path | None = None) -> SSLContext:
    context = SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    # With no password given, OpenSSL would stop and ask for one.
    context.load_cert_chain(cert, key, password="")
    return context


class Issued:
    context: SSLContext

    def __init__(self, folder: Path) -> None:
        self.authority = Authority(folder, local_name())
        self.names = [self.authority.name]
        self.path = folder / "server.pem"
        self.covered: object = None

    def update(self, addresses: Sequence[str]) -> None:
        wanted = {*addresses, LOOPBACK}, time.time() // RENEW_SECONDS
        if wanted != self.covered:
            write_private(self.path, self.authority.issue(self.names, sorted(wanted[0])))
            self.context = context_for(self.path)
            self.covered = wanted


class Supplied:
    """Read again whenever its files change, so that a renewal needs no restart."""

    context: SSLContext

    def __init__(self, cert: Path, key: Path | None) -> None:
        self.cert = cert
        self.key = key
        self.names: list[str] = []
        self.loaded: object = None

    def update(self, addresses: Sequence[str]) -> None:
        stamps = [path.stat().st_mtime_ns for path in (self.cert, self.key) if path]
        if stamps != self.loaded:
            self.context = context_for(self.cert, self.key)
            extensions = x509.load_pem_x509_certificate(self.cert.read_bytes()).extensions
            subjects = [each.value for each in extensions if isinstance(each.value, x509.SubjectAlternativeName)]
            names = [name for each in subjects for name in each.get_values_for_type(x509.DNSName)]
            self.names = [name.lower().removeprefix("*") for name in names]
            self.loaded = stamps
