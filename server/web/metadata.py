"""Blanks a photo's place, time, camera and captions before it is stored. Its orientation and its pixels stay.

JPEG, HEIC, AVIF, WebP, TIFF and the photos inside a PDF hold these as EXIF, XMP or IPTC, and PNG as text too. All are
overwritten where they lie, so that nothing is decoded and no offset moves.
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

# EXIF is laid out as a TIFF file is. Its first directory mostly follows at once.
TIFF_HEADERS = {b"II*\0": "<", b"MM\0*": ">"}
HEADER_BYTES = 8
EXIF_LABEL = b"Exif\0\0"
XMP, XMP_END = b"<x:xmpmeta", b"</x:xmpmeta>"
XMP_ORIENTATION = re.compile(rb'tiff:Orientation(?:="\d"|>\d<)')
# The label of the JPEG segment that holds IPTC.
IPTC = b"Photoshop 3.0\0"
MARKS = (*TIFF_HEADERS, XMP, IPTC)
EXIF_SEGMENT, IPTC_SEGMENT = b"\xff\xe1", b"\xff\xed"
PNG = b"\x89PNG\r\n\x1a\n"
PNG_TEXT = (b"tEXt", b"zTXt", b"iTXt")
# By the case of its letters, a chunk that every decoder skips.
PNG_BLANK = b"blNk"

# The bytes of one value of each TIFF type.
SIZES = {1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8}
TEXT_TYPE = 2
ENTRY_BYTES = 12
# The tags that point to the camera's directory and to the GPS directory.
PRIVATE_DIRECTORIES = (0x8769, 0x8825)
# IPTC, Photoshop's resources, and Windows' title, comment, author, keywords and subject.
PRIVATE_TAGS = (0x83BB, 0x8649, *range(0x9C9B, 0x9CA0))

# These bound the work on a file that is nothing but headers. A step is a chunk, a block, an entry or a kilobyte.
MAX_STEPS = 300_000
MAX_BLOCKS, MAX_ENTRIES = 10_000, 200


class Exhausted(Exception):
    """No real file takes so many steps."""


def blank_metadata(file: IO[bytes]) -> None:
    file.seek(0)
    is_png = file.read(len(PNG)) == PNG
    blocks = [] if is_png else list(islice(find_marks(file), MAX_BLOCKS))
    if is_png or blocks:
        file.flush()
        with mmap.mmap(file.fileno(), 0) as data, suppress(Exhausted):
            blanker = Blanker(data)
            if is_png:
                blanker.blank_png(file)
            for start in blocks:
                blanker.blank_block(start)
        # This drops what the file has buffered from before.
        file.flush()
    file.seek(0)


def find_marks(file: IO[bytes]) -> Iterator[int]:
    """Reads a part at a time: searching the map would bring the whole file into memory."""
    overlap = max(map(len, MARKS))
    for position in range(0, file.seek(0, 2), MEGABYTE):
        file.seek(position)
        part = file.read(MEGABYTE + overlap)
        for mark in MARKS:
            starts = (match.start() for match in re.finditer(re.escape(mark), part))
            yield from (position + start for start in starts if start < MEGABYTE)


class Blanker:
    def __init__(self, data: mmap.mmap) -> None:
        self.data = data
        self.steps = 0

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise Exhausted

    def blank_block(self, start: int) -> None:
        """Where a block's length is known, a wrong offset in it cannot reach the pixels."""
        mark = self.data[start : start + HEADER_BYTES]
        if XMP.startswith(mark):
            self.blank_xmp(start, len(self.data))
        elif IPTC.startswith(mark):
            if end := self.segment_end(start, IPTC_SEGMENT):
                self.zero(start, end - start, end)
        elif self.preceding(start, len(EXIF_LABEL)) == EXIF_LABEL:
            self.blank_exif(start, self.segment_end(start - len(EXIF_LABEL), EXIF_SEGMENT) or len(self.data))
        # Four bytes alone may be chance.
        elif start == 0 or mark[4:] in (b"\x08\0\0\0", b"\0\0\0\x08"):
            self.blank_exif(start, len(self.data))

    def preceding(self, start: int, size: int) -> bytes:
        return self.data[max(0, start - size) : start]

    def segment_end(self, start: int, marker: bytes) -> int | None:
        """Of the JPEG segment whose content starts here, if it has this marker."""
        header = self.preceding(start, 4)
        return min(start - 2 + int.from_bytes(header[2:]), len(self.data)) if header[:2] == marker else None

    def blank_png(self, file: IO[bytes]) -> None:
        """The headers are read from the file, so that the pixels between them stay out of memory."""
        position = len(PNG)
        while position + 12 <= len(self.data):
            self.spend()
            file.seek(position)
            size, kind = struct.unpack(">I4s", file.read(8))
            start, end = position + 8, position + 8 + size
            position = end + 4
            if position > len(self.data) or kind not in (b"eXIf", *PNG_TEXT):
                continue
            self.spend(size // 1000)
            if kind == b"eXIf":
                is_labelled = file.read(len(EXIF_LABEL)) == EXIF_LABEL
                self.blank_exif(start + len(EXIF_LABEL) if is_labelled else start, end)
            elif (xmp := self.data.find(XMP, start, end)) < 0 or not self.blank_xmp(xmp, end):
                self.data[start - 4 : end] = PNG_BLANK + bytes(size)
            self.data[end:position] = zlib.crc32(self.data[start - 4 : end]).to_bytes(4)

    def blank_xmp(self, start: int, end: int) -> bool:
        end = min(end, start + MEGABYTE)
        close = self.data.find(XMP_END, start, end)
        self.spend(((end if close < 0 else close) - start) // 1000)
        if close >= 0:
            turned = XMP_ORIENTATION.search(self.data[start:close])
            kept = b'<x tiff:Orientation="%s"/>' % turned[0][-2:-1] if turned else b""
            self.data[start : close + len(XMP_END)] = kept.ljust(close + len(XMP_END) - start)
        return close >= 0

    def blank_exif(self, base: int, end: int) -> None:
        order = TIFF_HEADERS.get(self.data[base : base + 4])
        if order is None:
            return
        # A block that is cut short has given up what it had.
        with suppress(struct.error):
            link, seen = base + 4, {0}
            while (offset := struct.unpack_from(f"{order}I", self.data, link)[0]) not in seen:
                seen.add(offset)
                link = self.blank_directory(base, end, order, offset, private=False)
                # A TIFF has a directory for each page. In a photo's EXIF, what follows the first may be stale.
                if base:
                    break

    def blank_directory(self, base: int, end: int, order: str, offset: int, private: bool) -> int:
        """A private directory is emptied. Another, which may describe the pixels, loses only its text.

        Returns where it ends, which is where the offset of the next one stands.
        """
        start = base + offset
        (count,) = struct.unpack_from(f"{order}H", self.data, start)
        stop = start + 2 + ENTRY_BYTES * min(count, MAX_ENTRIES)
        self.spend(1 + min(count, MAX_ENTRIES))
        for entry in range(start + 2, min(stop, end - ENTRY_BYTES + 1), ENTRY_BYTES):
            tag, kind, length, value = struct.unpack_from(f"{order}HHII", self.data, entry)
            size = SIZES.get(kind, 0) * length
            if private or kind == TEXT_TYPE or tag in PRIVATE_TAGS:
                # A value of up to four bytes stands in place of its offset.
                self.zero(base + value if size > 4 else entry + 8, size, end)
            elif tag in PRIVATE_DIRECTORIES and value:
                with suppress(struct.error):
                    self.blank_directory(base, end, order, value, private=True)
        if private:
            self.zero(start, stop - start, end)
        return stop

    def zero(self, start: int, size: int, end: int) -> None:
        if 0 < size <= min(MEGABYTE, end - start):
            self.spend(size // 1000)
            self.data[start : start + size] = bytes(size)
