"""A photo loses its place before it is stored, and still gives the same picture."""

import io
import tempfile

import numpy as np
import pytest
from clients import encoded, sample
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, PngImagePlugin

from touchplot.recognizer.load import load_picture
from touchplot.server.web.metadata import EXIF, blank_metadata

SECRETS = (b"12 Home Street", b"Datum of home", b"Serial 4711", b"31,57.0S")
XMP = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:Description exif:GPSLatitude="31,57.0S"/></x:xmpmeta>'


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


def test_an_offset_that_points_past_its_block_cannot_harm_the_pixels():
    data = bytearray(photo("JPEG"))
    entry = data.index(ExifTags.Base.ImageDescription.to_bytes(2) + b"\0\2")
    data[entry + 4 : entry + 12] = (500).to_bytes(4) + (len(data) - 1000).to_bytes(4)
    assert np.array_equal(load_picture(blanked(data)), load_picture(photo("JPEG")))


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from([*EXIF, b"\x89PNG", b"eXIf", b"\xff\xe1", XMP[:12], XMP[-12:], b"\1\0"]) | st.binary()))
def test_any_bytes_pass_through_at_their_length(parts):
    data = b"".join(parts)
    assert len(blanked(data)) == len(data)


def test_a_queued_photo_holds_no_place(web):
    assert web.status(web.upload(photo("JPEG")))["state"] == "queued"
    assert not any(secret in file.read_bytes() for file in web.data.iterdir() for secret in SECRETS)
