"""Writes one input's figures as they are found, and keeps none of them in memory."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from touchplot.recognizer.chart import Chart, Document
from touchplot.server.convert.destinations import Destination
from touchplot.svg.formats import Profile, render, title_of
from touchplot.svg.tactile import Grade, Paper, tactile_pdf

# Bytes of JSON that wait in memory, and not on disk, for the input's last chart.
SPOOL = 1_000_000
JSON_START, JSON_END = Document(charts=[]).model_dump_json().encode().split(b"[]")


@dataclass(frozen=True)
class Outputs:
    folder: Path
    archive: Path | None
    format: str
    profile: Profile
    paper: Paper
    grade: Grade
    overlay: bool


class Figures:
    def __init__(
        self, stem: str, outputs: Outputs, destination: Destination, say: Callable[[str, str | None], None]
    ) -> None:
        self.stem = stem
        self.outputs = outputs
        self.destination = destination
        self.say = say
        self.count = 0
        self.json: IO[bytes] | None = None

    def add(self, charts: list[Chart]) -> None:
        """With no charts too: an input that could be read gets its JSON."""
        if self.outputs.format == "json" and not self.json:
            self.json = SpooledTemporaryFile(SPOOL)  # noqa: SIM115 (closed by `close`)
            self.json.write(JSON_START + b"[")
        for chart in charts:
            place = f"page {chart.page}: " if chart.page else ""
            if self.json:
                self.json.write(b"," * bool(self.count) + chart.model_dump_json().encode())
            else:
                stem = f"{self.stem}-{self.count + 1}" if self.count else self.stem
                self.say(place + self.destination.write(stem, self.outputs.format, BytesIO(self.encode(chart))), None)
            self.count += 1
            for doubt in chart.doubts:
                self.say(f"{place}check “{title_of(chart)}”: {doubt.message}", "yellow")

    def encode(self, chart: Chart) -> bytes:
        if self.outputs.format == "pdf":
            return tactile_pdf(chart, self.outputs.paper, self.outputs.grade)
        return render(chart, self.outputs.format, self.outputs.profile).encode()

    def add_overlay(self, page: int | None, png: bytes) -> None:
        stem = f"{self.stem}.page{page}" if page else self.stem
        self.say(self.destination.write(stem, "overlay.png", BytesIO(png)), None)

    def close(self) -> None:
        """Also after Ctrl-C or a failure, so that the charts found so far are kept."""
        if self.json:
            with self.json:
                self.json.write(b"]" + JSON_END)
                self.json.seek(0)
                self.say(self.destination.write(self.stem, "json", self.json), None)
