"""Where a run's files go: never over one of its inputs, or over one another."""

import shutil
import time
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from touchplot.recognizer.errors import SetupError


class Folder:
    def __init__(self, path: Path, inputs: Sequence[Path]) -> None:
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(f"The folder {path} cannot be made: {error.strerror}.") from error
        self.path = path
        self.protected = set(map(identity, inputs)) - {None}

    def claim(self, stem: str, suffix: str) -> tuple[Path, str]:
        """A path that this run may write, and a note if it is not the one asked for."""
        name, note = free_name(stem, suffix, lambda name: identity(self.path / name) in self.protected)
        (path := self.path / name).touch()
        self.protected.add(identity(path))
        return path, note

    def write(self, stem: str, suffix: str, content: IO[bytes]) -> str:
        """Returns what to tell the user."""
        path, note = self.claim(stem, suffix)
        with path.open("wb") as file:
            shutil.copyfileobj(content, file)
        return f"wrote {path}{note}"

    def close(self) -> None:
        pass


class Archive:
    """One ZIP in the folder, made when there is something to put in it."""

    def __init__(self, folder: Folder, name: Path) -> None:
        self.folder = folder
        self.stem = str(name.with_suffix("") if name.suffix.lower() == ".zip" else name)
        self.zip: ZipFile | None = None
        # In one case, since it may be unpacked on a disk that ignores case.
        self.names: set[str] = set()

    def write(self, stem: str, suffix: str, content: IO[bytes]) -> str:
        moved = ""
        if self.zip is None:
            path, moved = self.folder.claim(self.stem, "zip")
            self.zip = ZipFile(path, "w")
        # On Windows a backslash in a name would be a folder.
        name, note = free_name(stem.replace("\\", "_"), suffix, lambda name: name.casefold() in self.names)
        self.names.add(name.casefold())
        entry = ZipInfo(name, time.localtime()[:6])
        entry.compress_type, entry.external_attr = ZIP_DEFLATED, 0o644 << 16
        with self.zip.open(entry, "w") as file:
            shutil.copyfileobj(content, file)
        return f"added {name} to {self.zip.filename}{moved or note}"

    def close(self) -> None:
        if self.zip:
            self.zip.close()


Destination = Folder | Archive


def free_name(stem: str, suffix: str, is_taken: Callable[[str], bool]) -> tuple[str, str]:
    wanted = f"{stem}.{suffix}"
    if not is_taken(wanted):
        return wanted, ""
    name = next(name for number in count(2) if not is_taken(name := f"{stem}-{number}.{suffix}"))
    return name, f", because {wanted} is taken by another file of this run"


def identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one file: through links, and in another case on a disk that ignores case."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
