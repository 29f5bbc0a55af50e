"""A stored chart as a file, and several as a ZIP."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import IO, Literal, cast
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic import BaseModel, ConfigDict, Field

from touchplot.recognizer.chart import Chart
from touchplot.server.store.library.figures import Stored
from touchplot.svg.formats import MEDIA_TYPES, Profile, render
from touchplot.svg.tactile import Grade, Paper, tactile_pdf

FORMATS = {**MEDIA_TYPES, "pdf": "application/pdf"}
# A class opens the same few figures at once.
RENDERINGS_KEPT = 64
# What drawing raises for a chart whose parts do not fit together.
UNDRAWABLE = (ArithmeticError, LookupError, TypeError, ValueError)
# In characters of up to four bytes, of the 255 that a file's name may have.
MAX_STEM_LENGTH = 50


class Options(BaseModel):
    model_config = ConfigDict(frozen=True)

    profile: Profile = Field(default="full", description="For SVG. `plain` is for the GraVVITAS app.")
    paper: Paper = Field(default="a4", description="For PDF. `braille` is 11 by 11.5 inches.")
    grade: Literal["1", "2"] = Field(default="2", description="For PDF: of its braille.")


def draw(chart: str, format: str, options: Options, conclusions: bool) -> bytes:
    if format == "pdf":
        return tactile_pdf(Chart.model_validate_json(chart), options.paper, cast(Grade, int(options.grade)))
    return render(Chart.model_validate_json(chart), format, options.profile, conclusions).encode()


rendering = lru_cache(RENDERINGS_KEPT)(draw)


def for_tablet(chart: str, conclusions: bool = True) -> str:
    return rendering(chart, "svg", Options(), conclusions).decode()


def can_be_drawn(chart: Chart) -> bool:
    """Found out while someone can still be told, and not on the way to the reader, for whom the drawing is kept."""
    try:
        for_tablet(chart.model_dump_json())
    except UNDRAWABLE:
        return False
    return True


def file_name(title: str, format: str) -> str:
    """One that every system takes as a name, and none as a path or a command's option."""
    stem = " ".join(re.sub(r"""[\\/:*?"<>|]""", " ", title).split())[:MAX_STEM_LENGTH].strip(" .-")
    return f"{stem or 'Figure'}.{format}"


def write_zip(file: IO[bytes], figures: Iterable[Stored], count: int, format: str, options: Options) -> None:
    """The names are numbered, which keeps them in order and apart."""
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for number, figure in enumerate(figures, 1):
            name = f"{number:0{len(str(count))}} {file_name(figure.title, format)}"
            archive.writestr(name, draw(figure.chart, format, options, conclusions=True))
