"""Draws the inputs from a seed. The charts have matplotlib's own layout and styles, which training never shows."""

import io
import random

import matplotlib.style
import numpy as np
import pillow_heif
from benchmarks.book import Book
from matplotlib.figure import Figure
from photographed import photo, worksheet
from PIL import ExifTags, Image, ImageOps

from touchplot.recognizer.load import load_picture

STYLES = ("default", "classic", "ggplot", "bmh", "fivethirtyeight", "seaborn-v0_8-whitegrid", "tableau-colorblind10")
QUANTITIES = ("Depth (m)", "Mass (kg)", "Speed (km/h)", "Cost ($)", "Time (s)", "Yield (%)", "Voltage (mV)")
NAMES = ("North", "South", "East", "West", "Coast", "Hills", "Plain", "Delta")
# In grey levels. A sensor's noise is most of what a photo costs to send, store and decode.
GRAIN = 5
# EXIF's code for a photo that is stored on its side, as a tablet held upright does.
ON_ITS_SIDE = 6
SCAN_DPI = 300
# In a book, one page in this many has a chart.
CHART_EVERY = 6


def draw(kind, folder, seed, *arguments):
    folder.mkdir(parents=True)
    KINDS[kind](folder, np.random.default_rng([seed, list(KINDS).index(kind)]), *arguments)


def plot_lines(axes, rng):
    marker, xs = rng.choice(["", "o", "s"]), np.linspace(0, rng.choice([10, 60, 2000]), rng.integers(6, 20))
    for level, name in enumerate(NAMES[: rng.integers(1, 5)]):
        axes.plot(xs, 20 + 8 * level + rng.normal(0, 3, len(xs)).cumsum(), marker=marker, label=name)


def plot_dots(axes, rng):
    for name, marker in zip(NAMES[: rng.integers(1, 4)], "os^", strict=False):
        xs = rng.uniform(0, 100, rng.integers(10, 60))
        axes.plot(xs, xs * rng.uniform(0.2, 2) + rng.normal(30, 15, len(xs)), marker, label=name)


def plot_bars(axes, rng):
    count, series = rng.integers(3, 8), rng.integers(1, 4)
    for place, name in enumerate(NAMES[-series:]):
        middles = np.arange(count) + 0.8 * (place + 0.5) / series - 0.4
        axes.bar(middles, rng.uniform(5, 90, count), 0.8 / series, label=name, color=f"C{place}")
    axes.set_xticks(range(count), [str(2010 + year) for year in range(count)])


def chart(rng, plot):
    with matplotlib.style.context(str(rng.choice(STYLES))):
        figure = Figure(rng.uniform((6, 4), (9, 6)), layout="constrained")
        x, y = rng.choice(QUANTITIES, 2, replace=False)
        plot(axes := figure.add_subplot(title=f"Trial {rng.integers(1, 100)}", xlabel=x, ylabel=y), rng)
        if len(axes.get_legend_handles_labels()[1]) > 1:
            axes.legend()
        figure.savefig(png := io.BytesIO(), format="png", dpi=rng.integers(80, 160))
    return Image.open(png).convert("RGB")


def any_chart(rng, number):
    plots = (plot_lines, plot_dots, plot_lines, plot_bars)
    return chart(rng, plots[number % len(plots)])


def charts(folder, rng, count):
    for number in range(count):
        any_chart(rng, number).save(folder / f"{number:03}.png")


def scatter_plots(folder, rng, counts):
    for count in counts:
        axes = Figure((8, 6), layout="constrained").add_subplot(xlabel=QUANTITIES[0], ylabel=QUANTITIES[1])
        axes.scatter(*rng.uniform(0, 100, (2, count)), s=25)
        axes.figure.savefig(folder / f"{count:06}.png")


def with_grain(image, rng):
    grain = rng.integers(-GRAIN, GRAIN + 1, (image.height, image.width, 1), np.int16)
    return Image.fromarray((np.asarray(image.convert("RGB")) + grain).clip(0, 255).astype(np.uint8))


def as_from_camera(path, size, rng):
    """A picture file at as many pixels as `size` has."""
    image = Image.fromarray(load_picture(path))
    return with_grain(ImageOps.scale(image, (size[0] * size[1] / image.width / image.height) ** 0.5), rng)


def photograph(rng, number, size):
    page = worksheet(np.asarray(any_chart(rng, number)))[0]
    pose = {"turn": rng.uniform(-12, 12), "slant": rng.uniform(0, 0.25), "curl": rng.uniform(0, 4)}
    return with_grain(Image.fromarray(photo(page, shadow=rng.random() < 0.4, size=size, **pose)[0]), rng)


def photos(folder, rng, size, count, given):
    for number in range(len(given) or count):
        image = as_from_camera(given[number], size, rng) if given else photograph(rng, number, size)
        exif = Image.Exif()
        if number % 2:
            image, exif[ExifTags.Base.Orientation] = image.transpose(Image.Transpose.ROTATE_90), ON_ITS_SIDE
        image.save(folder / f"{number:03}.jpg", quality=92, exif=exif)


def huge_photos(folder, rng, size, path):
    image = as_from_camera(path, size, rng)
    image.save(folder / "photo.jpeg", quality=92)
    # In tiles, as an iPad writes it.
    heic = pillow_heif.from_pillow(image)
    heic.save(folder / "photo.heic", quality=55, tile_size=512, enc_params={"preset": "ultrafast"})


def set_book(path, rng, plans, pictures=()):
    book = Book(path, list(pictures), [], random.Random(int(rng.integers(1000))))
    for plan in plans:
        book.add_page(plan)
    book.save()


def scanned(path, page, rng):
    sheet = ImageOps.contain(Image.fromarray(load_picture(path, page)), (round(8.27 * SCAN_DPI), 12 * SCAN_DPI))
    askew = sheet.rotate(rng.uniform(-1, 1), Image.Resampling.BILINEAR, fillcolor="white")
    return with_grain(askew.point(lambda level: 30 + 0.83 * level), rng)


def chartless_pdfs(folder, rng, pages):
    set_book(folder / "text.pdf", rng, [[]] * pages)
    set_book(folder / "text and tables.pdf", rng, [["table", "table"]] * pages)
    first, *rest = (scanned(folder / "text and tables.pdf", page + 1, rng) for page in range(pages))
    first.save(folder / "a scan.pdf", save_all=True, append_images=rest, resolution=SCAN_DPI, quality=80)


def books(folder, rng, lengths, pictures):
    """Each has the same pages over and over, so that only their number differs."""
    plans = [["chart"], *[["table"] if page % 2 else [] for page in range(1, CHART_EVERY)]]
    for pages in lengths:
        set_book(folder / f"{pages:04}.pdf", rng, (plans * pages)[:pages], pictures * pages)


KINDS = {one.__name__: one for one in (charts, scatter_plots, photos, huge_photos, chartless_pdfs, books)}
