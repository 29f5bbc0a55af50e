"""`touchplot convert`: picture files in, output files out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from touchplot.recognizer.chart import Chart, Document
from touchplot.recognizer.errors import BadPicture, NoChart, SetupError, TouchplotError
from touchplot.recognizer.load import load_picture
from touchplot.recognizer.models import Models, load_models
from touchplot.recognizer.overlay import draw_overlay
from touchplot.recognizer.pipeline import recognize
from touchplot.server.settings import RecognizerOptions
from touchplot.server.text import printable
from touchplot.svg.formats import Profile, render, title_of


@dataclass(frozen=True)
class Outputs:
    folder: Path
    format: str
    profile: Profile
    overlay: bool


class Writer:
    """Writes a run's files, never over one of its inputs or over one another."""

    def __init__(self, folder: Path, inputs: Sequence[Path], console: Console) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.console = console
        self.protected = {self.identity(path) for path in inputs} - {None}

    @staticmethod
    def identity(path: Path) -> tuple[int, int] | None:
        """The same for every name of one file: through links, and in another case on a disk that ignores case."""
        try:
            status = path.stat()
        except OSError:
            return None
        return status.st_dev, status.st_ino

    def write(self, source: Path, stem: str, suffix: str, content: bytes) -> None:
        wanted = self.folder / f"{stem}.{suffix}"
        names = (self.folder / f"{stem}-{number}.{suffix}" if number > 1 else wanted for number in count(1))
        path = next(name for name in names if self.identity(name) not in self.protected)
        path.write_bytes(content)
        self.protected.add(self.identity(path))
        note = "" if path == wanted else f", because {wanted.name} is taken by another file of this run"
        self.console.print(printable(f"{source}: wrote {path}{note}"))


def convert_files(files: Sequence[Path], outputs: Outputs, options: RecognizerOptions) -> bool:
    """Returns whether every file gave a chart."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    models = load_models(options.device, options.ocr, options.lang)
    try:
        writer = Writer(outputs.folder, files, console)
    except OSError as error:
        raise SetupError(f"The folder {outputs.folder} cannot be made: {error.strerror}.") from error

    failures = 0
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, disable=len(files) == 1) as progress:
        for source in progress.track(files, description="Converting"):
            try:
                for doubt in convert_file(source, outputs, models, writer):
                    console.print(printable(f"{source}: {doubt}"), style="yellow")
            except SetupError:
                raise
            except Exception as error:  # noqa: BLE001 (one input must not stop the others)
                failures += 1
                console.print(printable(f"{source}: {explain(error)}"), style="red")
    if failures and len(files) > 1:
        console.print(f"{failures} of {len(files)} files could not be converted.")
    return not failures


def convert_file(source: Path, outputs: Outputs, models: Models, writer: Writer) -> list[str]:
    """Returns what the user should check."""
    try:
        picture = load_picture(source.read_bytes())
    except OSError as error:
        raise BadPicture(f"The file cannot be opened: {error.strerror}.") from error
    charts, refusal = list[Chart](), None
    try:
        charts = recognize(picture, models)
    except NoChart as error:
        refusal = error
    for stem, text in documents(source.stem, charts, outputs):
        writer.write(source, stem, outputs.format, text.encode())
    if outputs.overlay:
        writer.write(source, source.stem, "overlay.png", draw_overlay(picture, charts))
    if refusal:
        raise refusal
    return [f"check “{title_of(chart)}”: {doubt.message}" for chart in charts for doubt in chart.doubts]


def documents(stem: str, charts: list[Chart], outputs: Outputs) -> Iterator[tuple[str, str]]:
    if outputs.format == "json":
        yield stem, Document(charts=charts).model_dump_json()
        return
    for number, chart in enumerate(charts, 1):
        yield f"{stem}-{number}" if number > 1 else stem, render(chart, outputs.format, outputs.profile)


def explain(error: Exception) -> str:
    if isinstance(error, TouchplotError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"The result cannot be written: {error.strerror}."
    return f"Touchplot failed on this picture ({type(error).__name__}: {error})."
