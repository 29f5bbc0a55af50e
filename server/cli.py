"""The `touchplot` command. Each subcommand imports what it needs when it runs, so that `--help` is instant."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click
from platformdirs import user_data_path

from touchplot.recognizer.errors import TouchplotError
from touchplot.server.settings import Device, Ocr, RecognizerOptions

if TYPE_CHECKING:
    from touchplot.svg.formats import Profile

FORMATS = ("svg", "json", "csv", "txt")
PROFILES = ("full", "plain")
FOLDER = click.Path(file_okay=False, path_type=Path)

Command = Callable[..., None]


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TouchplotError as error:
            raise click.ClickException(str(error)) from error


def recognizer_options(command: Command) -> Command:
    for option in (
        click.option("--lang", default="eng", help="Tesseract's language, such as deu or eng+fra."),
        click.option("--ocr", type=click.Choice(get_args(Ocr)), default="ppocr", help="The text reader."),
        click.option("--device", type=click.Choice(get_args(Device)), default="auto", help="Where the network runs."),
    ):
        command = option(command)
    return command


data_option = click.option(
    "--data",
    type=FOLDER,
    default=user_data_path("touchplot", appauthor=False),
    help="The folder that holds the pictures and figures.",
)


@click.group(cls=Commands, context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.version_option(package_name="touchplot")
def main() -> None:
    """Turn a picture of a chart into something a blind person can explore by touch and sound."""


@main.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@click.option("--format", "format_", type=click.Choice(FORMATS), default="svg", help="What to write.")
@click.option("--out", type=FOLDER, default=".", help="The folder to write into.")
@click.option("--profile", type=click.Choice(PROFILES), default="full", help="plain SVG is for the GraVVITAS app.")
@click.option("--overlay", is_flag=True, help="Also draw the result over the picture, for checking by eye.")
@recognizer_options
def convert(
    files: tuple[Path, ...], format_: str, out: Path, profile: "Profile", overlay: bool, **options: Any
) -> None:
    """Convert pictures of charts to files.

    A file that cannot be read or holds no chart does not stop the others; the exit status is then 1.
    """
    from touchplot.server.convert import Outputs, convert_files

    if not convert_files(files, Outputs(out, format_, profile, overlay), RecognizerOptions(**options)):
        raise SystemExit(1)


@main.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8737, help="0 takes any free port.")
@data_option
@recognizer_options
def serve(port: int, data: Path, **options: Any) -> None:
    """Serve the pages and the API on this computer.

    TOUCHPLOT_TOKEN, when set, is the owner's token. Otherwise a new one is made, and printed in the link.
    """
    from touchplot.server.serve import serve_forever

    # Taken out of the environment, so that no child process inherits it.
    token = os.environ.pop("TOUCHPLOT_TOKEN", "").strip() or None
    serve_forever(port, data, token, RecognizerOptions(**options))


@main.command()
@data_option
@recognizer_options
def worker(data: Path, **options: Any) -> None:
    """Run one more worker for the server that uses the same data folder."""
    from touchplot.server.store.database import Database
    from touchplot.server.supervisor import supervise_worker

    supervise_worker(Database.open(data), RecognizerOptions(**options))
