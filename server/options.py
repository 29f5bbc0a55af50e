"""The groups of options that the commands share. Each option is named after its field in a record of settings."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from ipaddress import IPv4Address
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

import click
from platformdirs import user_data_path

from touchplot.recognizer.errors import BadPages
from touchplot.recognizer.page_range import PageRange, parse_pages
from touchplot.server.settings import LOOPBACK, Device, Ocr, Storage

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")
Command = Callable[..., None]
Decorator = Callable[[Command], Command]

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
# Spelled out, since importing them from the outputs would make `--help` slow. A test holds the two together.
FORMATS = ("svg", "json", "csv", "txt", "html", "pdf")
PROFILES = ("full", "plain")
PAPERS = ("a4", "letter", "braille")
KINDS = ("line", "scatter", "bar")


def group(*options: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def pick(kind: type[T], given: Mapping[str, Any]) -> T:
    return kind(**{field.name: given[field.name] for field in fields(kind)})


def storage_of(given: Mapping[str, Any]) -> Storage:
    if bool(given["database"]) != bool(given["redis"]):
        raise click.UsageError("--database and --redis go together.")
    return pick(Storage, given)


def address(text: str) -> str:
    return str(IPv4Address(text))


def page_range(_context: click.Context, _option: click.Parameter, text: str | None) -> PageRange:
    try:
        return parse_pages(text)
    except BadPages as error:
        raise click.BadParameter(str(error)) from error


inputs = group(
    click.option("--pages", metavar="RANGE", callback=page_range, help="Of a PDF or TIFF, such as 3,7-9,12-."),
    click.option("--kind", type=click.Choice(KINDS), help="What a table becomes. Otherwise as suits its first column."),
)
outputs = group(
    click.option("--format", type=click.Choice(FORMATS), default="svg", help="html needs no server; pdf is tactile."),
    click.option("--out", "folder", type=FOLDER, default=".", help="The folder to write into."),
    click.option("--zip", "archive", metavar="NAME", type=Path, help="Put everything into one ZIP in that folder."),
    click.option("--profile", type=click.Choice(PROFILES), default="full", help="plain SVG is for the GraVVITAS app."),
    click.option("--paper", type=click.Choice(PAPERS), default="a4", help="For pdf. braille is 11 by 11.5 inches."),
    click.option("--grade", type=click.Choice((1, 2)), default=2, help="For pdf: uncontracted or contracted braille."),
    click.option("--overlay", is_flag=True, help="Also draw the result over the picture, for checking by eye."),
)
recognizer = group(
    click.option("--device", type=click.Choice(get_args(Device)), default="auto", help="Where the network runs."),
    click.option("--ocr", type=click.Choice(get_args(Ocr)), default="ppocr", help="The text reader."),
    click.option("--lang", default="eng", help="Tesseract's language, such as deu or eng+fra."),
)
worker = group(
    recognizer,
    click.option("--time-limit", type=click.IntRange(1), default=120, help="Seconds for one picture."),
    click.option("--memory-limit", type=click.IntRange(1), default=4000, help="Megabytes for the worker."),
)
database = group(
    click.option(
        "--data",
        type=FOLDER,
        default=user_data_path("touchplot", appauthor=False),
        help="The folder that holds the pictures and figures.",
    ),
    click.option("--database", metavar="URL", envvar="TOUCHPLOT_DATABASE", show_envvar=True, help="Use PostgreSQL."),
)
storage = group(
    database,
    click.option("--redis", metavar="URL", envvar="TOUCHPLOT_REDIS", show_envvar=True, help="Goes with --database."),
)
network = group(
    click.option("--port", type=click.IntRange(0, 65535), default=8737, help="0 takes any free port."),
    click.option("--lan/--no-lan", default=None, help="Serve tablets over HTTPS. Otherwise as last set on the page."),
    click.option("--lan-address", type=address, multiple=True, help="Serve tablets here, not on each private address."),
    click.option("--cert", type=FILE, help="Your own certificate and its chain, in PEM."),
    click.option("--key", type=FILE, help="Its private key, unless --cert holds it."),
    click.option(
        "--plain-http", is_flag=True, help="Allow unencrypted HTTP on the network. Others on it can listen in."
    ),
    click.option("--proxy", metavar="URL", help="Run behind a reverse proxy that users reach at this address."),
    click.option(
        "--bind", type=address, default=LOOPBACK, help="With --proxy, the address that the proxy connects to."
    ),
)
