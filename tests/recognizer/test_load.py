import io

import numpy as np
import pytest
import samples
from PIL import ExifTags, Image, ImageOps
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from touchplot.recognizer.errors import BadPages, BadPicture
from touchplot.recognizer.load import count_pages, load_picture
from touchplot.recognizer.page_range import parse_pages

PNG = (samples.FOLDER / "fruit.png").read_bytes()
IMAGE = Image.open(io.BytesIO(PNG)).convert("RGB")


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def pdf(*sizes, **options):
    file = io.BytesIO()
    canvas = Canvas(file, **options)
    for size in sizes:
        canvas.setPageSize(size)
        canvas.drawImage(ImageReader(IMAGE), 0, 0, *size)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def difference(data, image, page=1):
    return np.abs(load_picture(data, page).astype(int) - np.asarray(image.convert("RGB"))).mean()


@pytest.mark.parametrize(
    ("mode", "format"),
    [("RGB", name) for name in ("JPEG", "HEIF", "AVIF", "WEBP", "GIF", "BMP", "TIFF")]
    + [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("P", "PNG"), ("RGBA", "PNG"), ("RGBA", "WEBP")],
)
def test_every_format_gives_the_same_picture(mode, format):
    assert difference(saved(IMAGE.convert(mode, palette=Image.Palette.ADAPTIVE), format), IMAGE) < 3


@pytest.mark.parametrize(("format", "options"), [("JPEG", {"progressive": True}), ("MPO", {}), ("GIF", {})])
def test_only_the_first_frame_of_a_photo_or_animation_counts(format, options):
    more = {} if options else {"save_all": True, "append_images": [ImageOps.invert(IMAGE)]}
    data = saved(IMAGE, format, **options, **more)
    assert count_pages(data) == 1
    assert difference(data, IMAGE) < 3


@pytest.mark.parametrize(
    ("format", "dtype", "gain"),
    [("PNG", np.uint16, 257), ("TIFF", np.uint16, 16), ("TIFF", np.int32, 1000), ("TIFF", np.float32, 1 / 255)],
)
def test_deep_greys_are_scaled_not_clipped(format, dtype, gain):
    grey = IMAGE.convert("L")
    assert difference(saved(Image.fromarray(np.asarray(grey).astype(dtype) * gain), format), grey) == 0


@pytest.mark.parametrize(("ink", "ground"), [("black", 255), ("white", 0)])
def test_a_transparent_ground_contrasts_with_the_ink(ink, ground):
    image = Image.new("RGBA", (300, 200))
    image.paste(ink, (20, 20, 280, 24))
    picture = load_picture(saved(image, "PNG"))
    assert (picture[0, 0, 0], picture[21, 21, 0]) == (ground, 255 - ground)


@pytest.mark.parametrize(
    ("format", "orientation"),
    [("PNG", number) for number in range(1, 9)] + [(name, 6) for name in ("JPEG", "HEIF", "AVIF", "WEBP", "TIFF")],
)
def test_a_photo_is_turned_upright_once(format, orientation):
    stored = IMAGE.copy()
    stored.getexif()[ExifTags.Base.Orientation] = orientation
    data = saved(IMAGE, format, exif=stored.getexif().tobytes())
    assert difference(data, ImageOps.exif_transpose(stored)) < (1e-9 if format == "PNG" else 3)


def test_each_sheet_of_a_tiff_is_a_page():
    sheets = [IMAGE, IMAGE.convert("1").rotate(90, expand=True), IMAGE.convert("L")]
    data = saved(sheets[0], "TIFF", save_all=True, append_images=sheets[1:], compression="tiff_lzw")
    assert [difference(data, sheet, page) for page, sheet in enumerate(sheets, 1)] == [0, 0, 0]
    with pytest.raises(BadPages, match="no page 4: the file has 3 pages"):
        load_picture(data, 4)


def test_a_pdf_page_is_drawn_finely_but_within_bounds(tmp_path):
    (path := tmp_path / "book.png").write_bytes(pdf((612, 792), (144, 100), (14_400, 14_400)))
    assert count_pages(path) == 3
    letter, small, poster = (load_picture(path, page) for page in (1, 2, 3))
    assert letter.shape[:2] == pytest.approx((2750, 2125), abs=1)
    assert (small.size / 3, poster.size / 3) == pytest.approx((2e6, 24e6), rel=0.01)
    assert np.abs(np.asarray(Image.fromarray(small).resize(IMAGE.size), int) - IMAGE).mean() < 3


@pytest.mark.parametrize(
    ("text", "pages"),
    [("", [1, 2, 3, 4, 5]), ("3", [3]), ("4, 1 – 2,2", [1, 2, 4]), ("4-", [4, 5]), ("2 to 3; 5-9", [2, 3, 5])],
)
def test_page_ranges(text, pages):
    assert parse_pages(text).within(5) == pages


@pytest.mark.parametrize(
    ("text", "cause"),
    [("0", "not a page"), ("iv", "not a page"), ("5-2", "backwards"), ("2001", "no page 2001"), ("", "at most 1,000")],
)
def test_a_bad_page_range_names_its_cause(text, cause):
    with pytest.raises(BadPages, match=cause):
        parse_pages(text).within(2000)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"year,rain\n2000,731\n", "not a picture"),
        (PNG[: len(PNG) // 2], "cut short"),
        (saved(IMAGE, "JPEG")[:9000], "cut short"),
        (saved(Image.new("1", (12000, 11000)), "PNG"), "120 megapixels"),
        (saved(Image.new("1", (20000, 11000)), "PNG"), "120 megapixels"),
        (saved(IMAGE, "HEIF")[:2000], "cut short"),
        (pdf((612, 792), encrypt="secret"), "locked with a password"),
        (pdf((612, 792))[:5000], "PDF is damaged or cut short"),
    ],
    ids=["empty", "text", "truncated PNG", "truncated JPEG", "large", "huge", "truncated HEIC", "locked", "broken"],
)
def test_bad_input_names_its_cause(data, cause):
    with pytest.raises(BadPicture, match=cause):
        load_picture(data)
