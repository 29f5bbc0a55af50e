"""What the command line hands to the rest of the program, and the limits that it enforces."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Device = Literal["auto", "cpu", "cuda", "mps"]
Ocr = Literal["ppocr", "tesseract"]

MEGABYTE = 1_000_000
LOOPBACK = "127.0.0.1"
# The exit status of a worker that cannot start as configured, so that starting it again is pointless.
SETUP_FAILED = 3


@dataclass(frozen=True)
class RecognizerOptions:
    device: Device
    ocr: Ocr
    lang: str


@dataclass(frozen=True)
class WorkerLimits:
    """What one picture may cost before its worker is stopped."""

    time_limit: int  # seconds
    memory_limit: int  # megabytes


@dataclass(frozen=True)
class Storage:
    """The data folder, and the URLs of the services that take the place of its two SQLite files."""

    data: Path
    database: str | None = None
    redis: str | None = None


@dataclass(frozen=True)
class NetworkOptions:
    port: int = 0
    # None leaves it as the owner last set it on the page.
    lan: bool | None = None
    lan_address: tuple[str, ...] = ()
    cert: Path | None = None
    key: Path | None = None
    plain_http: bool = False
    proxy: str | None = None
    bind: str = LOOPBACK
