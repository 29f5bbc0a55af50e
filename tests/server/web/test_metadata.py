"""A photo loses its place before it is stored, and still gives the same picture."""

import io
import struct
import tempfile

import numpy as np
import pytest
from clients import encoded, sample
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, PngImagePlugin

from touchplot.recognizer.load import load_picture
from touchplot.server.web.metadata import MARKS, PNG, blank_metadata

SECRETS = (b"12 Home Street", b"Datum of home", b"Serial 4711", b"31,57.0S")
XMP = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:Description exif:GPSLatitude="31,57.0S"/></x:xmpmeta>'
IPTC = b"\x1c\x02\x5c\0\x0e12 Home Street\0"
PIECES = [*MARKS, PNG, b"\0\0\0\x08", b"\x08\0\0\0", b"eXIf", b"tEXt", b"Exif\0\0", b"\xff\xe1", XMP[-12:], b"\1\0"]


def photo(format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.ImageDescription] = "12 Home Street"
    exif[ExifTags.IFD.GPSInfo] = {
        ExifTags.GPS.GPSLatitude: (31.0, 57.0, 0.0),
        ExifTags.GPS.GPSMapDatum: "Datum of home",
    }
    exif[ExifTags.IFD.Exif] = {ExifTags.Base.BodySerialNumber: "Serial 4711"}
    image = Image.open(io.BytesIO(sample("fruit"))).convert("RGB").reduce(4)
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", XMP)
    more = {"save_all": True, "append_images": [image]} if format == "MPO" else {}
    return encoded(image, format, exif=exif.tobytes(), xmp=XMP, pnginfo=text, **more)


def blanked(data):
    with tempfile.SpooledTemporaryFile(500_000) as file:
        file.write(data)
        blank_metadata(file)
        return file.read()


@pytest.mark.parametrize("format", ["JPEG", "MPO", "HEIF", "AVIF", "WEBP", "PNG", "TIFF"])
def test_each_format_loses_its_place_and_keeps_its_pixels_and_orientation(format):
    before = photo(format)
    after = blanked(before)
    assert Image.open(io.BytesIO(before)).getexif().get_ifd(ExifTags.IFD.GPSInfo)
    assert not Image.open(io.BytesIO(after)).getexif().get_ifd(ExifTags.IFD.GPSInfo)
    assert [secret for secret in SECRETS if secret in after] == []
    assert np.array_equal(load_picture(after), load_picture(before))


def with_segment(marker, content):
    """A JPEG with no other metadata."""
    data = encoded(Image.open(io.BytesIO(sample("fruit"))).convert("RGB").reduce(4), "JPEG")
    return data[:2] + marker + (len(content) + 2).to_bytes(2) + content + data[2:]


def with_iptc():
    return with_segment(b"\xff\xed", b"Photoshop 3.0\08BIM\4\4\0\0" + len(IPTC).to_bytes(4) + IPTC)


def with_a_late_directory():
    """As Windows leaves EXIF that it has edited."""
    entry = struct.pack(">HHHII", 1, ExifTags.Base.ImageDescription, 2, 16, 8)
    return with_segment(b"\xff\xe1", b"Exif\0\0MM\0*" + (24).to_bytes(4) + b"12 Home Street\0\0" + entry + bytes(4))


def with_png_text():
    """As ImageMagick writes it."""
    text = PngImagePlugin.PngInfo()
    text.add_text("exif:GPSAreaInformation", "12 Home Street")
    text.add_text("Raw profile type iptc", "12 Home Street", zip=True)
    text.add_itxt("XML:com.adobe.xmp", XMP, zip=True)
    return encoded(Image.open(io.BytesIO(sample("fruit"))).reduce(4), pnginfo=text)


def with_tags_on_each_page():
    page = Image.open(io.BytesIO(sample("fruit"))).convert("RGB").reduce(4)
    tags = {ExifTags.Base.ImageDescription: "12 Home Street", ExifTags.Base.IPTCNAA: IPTC}
    return encoded(page, "TIFF", save_all=True, append_images=[page], tiffinfo=tags)


def tells_the_place(data):
    return b"12 Home Street" in data or any(
        secret.decode() in str(Image.open(io.BytesIO(data)).info) for secret in SECRETS
    )


@pytest.mark.parametrize("make", [with_iptc, with_a_late_directory, with_png_text, with_tags_on_each_page])
def test_the_place_goes_from_wherever_a_photo_editor_has_put_it(make):
    before = make()
    after = blanked(before)
    assert (tells_the_place(before), tells_the_place(after)) == (True, False)
    assert np.array_equal(load_picture(after), load_picture(before))


def test_an_offset_that_points_past_its_block_cannot_harm_the_pixels():
    data = bytearray(photo("JPEG"))
    entry = data.index(ExifTags.Base.ImageDescription.to_bytes(2) + b"\0\2")
    data[entry + 4 : entry + 12] = (500).to_bytes(4) + (len(data) - 1000).to_bytes(4)
    assert np.array_equal(load_picture(blanked(data)), load_picture(photo("JPEG")))


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.binary()))
def test_any_bytes_pass_through_at_their_length(parts):
    data = b"".join(parts)
    assert len(blanked(data)) == len(data)


def test_a_queued_photo_holds_no_place(web):
    assert web.status(web.upload(photo("JPEG")))["state"] == "queued"
    assert not any(secret in file.read_bytes() for file in web.data.iterdir() for secret in SECRETS)
