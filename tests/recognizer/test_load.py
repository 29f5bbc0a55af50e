import io

import numpy as np
import pytest
import samples
from PIL import ExifTags, Image

from touchplot.recognizer.errors import BadPicture
from touchplot.recognizer.load import load_picture

PNG = (samples.FOLDER / "fruit.png").read_bytes()
IMAGE = Image.open(io.BytesIO(PNG)).convert("RGB")


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def difference(data, image):
    return np.abs(load_picture(data).astype(int) - np.asarray(image.convert("RGB"))).mean()


@pytest.mark.parametrize(
    ("mode", "format"),
    [("RGB", name) for name in ("JPEG", "HEIF", "AVIF", "WEBP", "GIF", "BMP", "TIFF")]
    + [("CMYK", "JPEG"), ("P", "PNG")],
)
def test_every_format_gives_the_same_picture(mode, format):
    assert difference(saved(IMAGE.convert(mode, palette=Image.Palette.ADAPTIVE), format), IMAGE) < 3


def test_sixteen_bits_are_scaled_not_clipped():
    grey = IMAGE.convert("L")
    assert difference(saved(Image.fromarray(np.asarray(grey).astype(np.uint16) * 257), "PNG"), grey) == 0


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert difference(saved(IMAGE.rotate(90, expand=True), "JPEG", exif=exif), IMAGE) < 3


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"year,rain\n2000,731\n", "not a picture"),
        (PNG[: len(PNG) // 2], "cut short"),
        (saved(IMAGE, "JPEG")[:9000], "cut short"),
        (saved(Image.new("1", (12000, 11000)), "PNG"), "120 megapixels"),
        (saved(Image.new("1", (20000, 11000)), "PNG"), "120 megapixels"),
    ],
    ids=["empty", "text", "truncated PNG", "truncated JPEG", "large", "huge"],
)
def test_bad_input_names_its_cause(data, cause):
    with pytest.raises(BadPicture, match=cause):
        load_picture(data)
