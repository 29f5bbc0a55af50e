"""Blanks a photo's place, time and camera before it is stored. Its orientation and its pixels stay.

JPEG, HEIC, AVIF, WebP, PNG, TIFF and the photos inside a PDF all hold these as EXIF or XMP. Both are overwritten where
they lie, so that nothing is decoded and no offset moves.
"""

import mmap
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import IO

from touchplot.server.settings import MEGABYTE

# EXIF is a TIFF header whose first directory follows at once.
EXIF = (b"II*\0\x08\0\0\0", b"MM\0*\0\0\0\x08")
XMP, XMP_END = b"<x:xmpmeta", b"</x:xmpmeta>"
XMP_ORIENTATION = re.compile(rb'tiff:Orientation(?:="\d"|>\d<)')
# The bytes of one value of each TIFF type.
SIZES = {1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8}
TEXT = 2
# The tags that point to the camera's directory and to the GPS directory.
PRIVATE_DIRECTORIES = (0x8769, 0x8825)
# These bound the work on a file that is nothing but headers.
MAX_BLOCKS, MAX_ENTRIES, MAX_BLANKED_BYTES = 1000, 200, 200 * MEGABYTE


def blank_metadata(file: IO[bytes]) -> None:
    blocks = list(islice(find_blocks(file), MAX_BLOCKS))
    if blocks:
        file.flush()
        with mmap.mmap(file.fileno(), 0) as data:
            blanker = Blanker(data)
            for start in blocks:
                # A block that is cut short has given up what it had.
                with suppress(struct.error):
                    blanker.blank(start)
    file.seek(0)


def find_blocks(file: IO[bytes]) -> Iterator[int]:
    """Reads a part at a time: searching the map would bring the whole file into memory."""
    position = 0
    while file.seek(position) is not None and (part := file.read(MEGABYTE + len(XMP))):
        if not position and part.startswith((b"II*\0", b"MM\0*")):
            yield 0
        for mark in (*EXIF, XMP):
            matches = (match.start() for match in re.finditer(re.escape(mark), part))
            yield from (position + start for start in matches if start < MEGABYTE)
        position += MEGABYTE


class Blanker:
    def __init__(self, data: mmap.mmap) -> None:
        self.data = data
        self.allowance = MAX_BLANKED_BYTES

    def blank(self, start: int) -> None:
        data, end = self.data, len(self.data)
        before = data[max(0, start - 1024) : start]
        # Where the block's length is known, a wrong offset cannot reach the pixels.
        if before[-10:-8] == b"\xff\xe1":
            end = start - 8 + int.from_bytes(before[-8:-6])
        chunk = max(before.rfind(b"eXIf"), before.rfind(b"iTXt")) if data[:4] == b"\x89PNG" else -1
        if chunk >= 4:
            chunk += start - len(before)
            end = chunk + 4 + int.from_bytes(data[chunk - 4 : chunk])
        end = min(end, len(data))
        try:
            if data[start] == XMP[0]:
                self.blank_xmp(start, end)
            else:
                order = "<" if data[start] == ord("I") else ">"
                self.blank_directory(start, end, order, struct.unpack_from(f"{order}I", data, start + 4)[0], False)
        finally:
            if chunk >= 4 and end + 4 <= len(data) and end - chunk < MEGABYTE:
                data[end : end + 4] = zlib.crc32(data[chunk:end]).to_bytes(4)

    def blank_xmp(self, start: int, end: int) -> None:
        if (close := self.data.find(XMP_END, start, min(end, start + MEGABYTE))) > 0:
            turned = XMP_ORIENTATION.search(self.data[start:close])
            kept = b'<x tiff:Orientation="%s"/>' % turned[0][-2:-1] if turned else b""
            self.data[start : close + len(XMP_END)] = kept.ljust(close + len(XMP_END) - start)

    def blank_directory(self, base: int, end: int, order: str, offset: int, private: bool) -> None:
        """A private directory is emptied. The first one, which may describe the pixels, loses only its text."""
        start = base + offset
        (count,) = struct.unpack_from(f"{order}H", self.data, start)
        entries = range(start + 2, min(start + 2 + 12 * min(count, MAX_ENTRIES), end - 11), 12)
        for entry in entries:
            tag, kind, length, value = struct.unpack_from(f"{order}HHII", self.data, entry)
            size = SIZES.get(kind, 0) * length
            if private or kind == TEXT:
                self.zero(base + value if size > 4 else entry + 8, size, end)
            elif tag in PRIVATE_DIRECTORIES and value and self.allowance > 0:
                self.blank_directory(base, end, order, value, True)
        if private:
            self.zero(start, 2 + 12 * len(entries), end)

    def zero(self, start: int, size: int, end: int) -> None:
        if start + size <= end and size <= min(MEGABYTE, self.allowance):
            self.data[start : start + size] = bytes(size)
        self.allowance -= min(max(size, 1000), MEGABYTE)
