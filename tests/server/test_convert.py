"""`touchplot convert`, with the shipped weights unless a test needs a result that they cannot be made to give."""

import io
import json
import os
import re
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path
from typing import get_args
from zipfile import ZipFile

import pypdfium2
import pytest
from click.testing import CliRunner
from clients import blank_picture, sample, wait_until
from PIL import Image
from running import TOUCHPLOT

from touchplot.recognizer.chart import SeriesKind
from touchplot.recognizer.errors import NoChart
from touchplot.recognizer.models import load_models
from touchplot.server import cli, options
from touchplot.svg.formats import MEDIA_TYPES, Profile
from touchplot.svg.tactile import Paper

RECOGNIZE = "touchplot.recognizer.pipeline.recognize"
load_models_once = cache(load_models)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("touchplot.recognizer.models.load_models", load_models_once)
    Path("rainfall.png").write_bytes(sample("rainfall"))


def run(*arguments):
    return CliRunner().invoke(cli.main, ["convert", *arguments], catch_exceptions=False)


def names(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


def test_writes_svg_into_the_current_folder():
    assert run("rainfall.png").exit_code == 0
    assert "<title>Rainfall</title>" in Path("rainfall.svg").read_text()


@pytest.mark.parametrize("format", ["json", "csv", "txt", "html"])
def test_writes_each_format_into_a_new_folder(format):
    assert run("rainfall.png", "--format", format, "--out", "new/folder").exit_code == 0
    assert "Hobart" in Path(f"new/folder/rainfall.{format}").read_text()


def test_plain_profile_and_overlay():
    assert run("rainfall.png", "--profile", "plain", "--overlay").exit_code == 0
    assert "tp:stops" not in Path("rainfall.svg").read_text()
    with Image.open("rainfall.overlay.png") as overlay:
        assert overlay.format == "PNG"


def test_a_picture_with_no_chart_still_gets_its_overlay():
    Path("blank.png").write_bytes(blank_picture())
    assert run("blank.png", "--overlay", "--out", "out").exit_code == 1
    assert names("out") == ["blank.overlay.png"]


def test_tesseract_reads_the_title():
    assert run("rainfall.png", "--ocr", "tesseract", "--format", "json").exit_code == 0
    assert json.loads(Path("rainfall.json").read_text())["charts"][0]["title"] == "Rainfall"


def test_a_language_that_tesseract_lacks_stops_the_run():
    result = run("rainfall.png", "--ocr", "tesseract", "--lang", "nolang")
    assert result.exit_code == 1
    assert "nolang" in result.output
    assert names() == ["rainfall.png"]


def test_a_batch_shows_progress_and_goes_on_past_every_bad_input():
    bad = {
        "empty.png": (b"", "empty"),
        "cut.png": (sample("rainfall")[:3000], "cut short"),
        "notes.png": (b"These are words.", "not a picture"),
        "blank.png": (blank_picture(), "blank|No supported chart"),
        "unclear.csv": (b"Day,Rain\n1/2/2020,1\n1/3/2020,2", "could be 1 February or 2 January"),
    }
    for name, (data, _) in bad.items():
        Path(name).write_bytes(data)
    Path("folder").mkdir()
    arguments = [*bad, "missing.png", "folder", "rainfall.png", "--format", "json", "--out", "out"]
    result = subprocess.run([TOUCHPLOT, "convert", *arguments], capture_output=True, text=True, check=False)

    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    said = dict(line.split(": ", 1) for line in result.stderr.splitlines() if ": " in line)
    for name, (_, reason) in bad.items():
        assert re.search(reason, said[name])
    assert "No such file" in said["missing.png"]
    assert "cannot be opened" in said["folder"]
    assert "8/8" in result.stderr
    assert names("out") == ["blank.json", "rainfall.json"]
    assert json.loads(Path("out/blank.json").read_text()) == {"version": 1, "charts": []}


def test_a_crash_on_one_input_spares_the_next(monkeypatch, chart):
    def recognize(picture, models):
        if picture.min() == 255:
            raise IndexError("out of bounds")
        return [chart]

    monkeypatch.setattr(RECOGNIZE, recognize)
    Path("blank.png").write_bytes(blank_picture())
    result = run("blank.png", "rainfall.png", "--out", "out")
    assert result.exit_code == 1
    assert "blank.png: Touchplot failed on this picture (IndexError: out of bounds)" in result.output
    assert names("out") == ["rainfall.svg"]


def test_several_charts_share_one_json_and_number_other_formats(monkeypatch, chart):
    monkeypatch.setattr(RECOGNIZE, lambda *_: [chart] * 3)
    run("rainfall.png", "--out", "out")
    run("rainfall.png", "--out", "out", "--format", "json")
    assert names("out") == ["rainfall-2.svg", "rainfall-3.svg", "rainfall.json", "rainfall.svg"]
    assert len(json.loads(Path("out/rainfall.json").read_text())["charts"]) == 3


def book(name, *pages):
    images = [Image.open(io.BytesIO(sample(page) if page else blank_picture())).convert("RGB") for page in pages]
    images[0].save(name, save_all=True, append_images=images[1:], resolution=150)


def pages_and_titles(name):
    return [(chart["page"], chart["title"]) for chart in json.loads(Path(name).read_text())["charts"]]


@pytest.mark.parametrize("name", ["book.pdf", "book.tiff"])
def test_reads_the_chosen_pages(name):
    book(name, "heights", "rainfall", None, "fruit")
    assert run(name, "--pages", "2-", "--format", "json").exit_code == 0
    assert pages_and_titles("book.json") == [(2, "Rainfall"), (4, "Favourite fruit")]


def test_figures_are_written_as_they_are_found_and_a_bad_page_spares_the_next(monkeypatch, chart):
    def recognize(picture, models):
        if picture.min() < 100:
            wait_until(Path("out/book.svg").exists)
            raise IndexError
        return [chart]

    monkeypatch.setattr(RECOGNIZE, recognize)
    book("book.pdf", None, "fruit", None)
    result = run("book.pdf", "--out", "out", "--overlay")
    assert names("out") == ["book-2.svg", "book.page1.overlay.png", "book.page3.overlay.png", "book.svg"]
    assert "book.pdf: page 2: Touchplot failed on this picture (IndexError" in result.output
    assert "book.pdf: page 3: wrote out/book-2.svg" in result.output
    assert result.exit_code == 1


def test_files_are_read_side_by_side_and_written_in_order(monkeypatch, chart):
    second_done = threading.Event()

    def recognize(picture, models):
        if picture.min() == 255:
            second_done.set()
            return [chart.model_copy(update={"title": "Second"})]
        assert second_done.wait(60)
        return [chart.model_copy(update={"title": "First"})]

    monkeypatch.setattr(RECOGNIZE, recognize)
    monkeypatch.setattr("torch.get_num_threads", lambda: 2)
    monkeypatch.setattr("torch.set_num_threads", lambda _: None)
    Path("rainfall.bmp").write_bytes(blank_picture())
    assert run("rainfall.png", "rainfall.bmp", "--out", "out").exit_code == 0
    assert "First" in Path("out/rainfall.svg").read_text()
    assert "Second" in Path("out/rainfall-2.svg").read_text()


def test_an_interrupted_run_keeps_the_charts_found_so_far(monkeypatch, chart):
    def recognize(picture, models):
        if picture.min() < 100:
            raise KeyboardInterrupt
        return [chart]

    monkeypatch.setattr(RECOGNIZE, recognize)
    book("book.pdf", None, "fruit")
    assert run("book.pdf", "--format", "json").exit_code == 1
    assert pages_and_titles("book.json") == [(1, chart.title)]


def test_pages_that_are_wrong_missing_or_without_a_chart(monkeypatch):
    def refuse(*_):
        raise NoChart

    monkeypatch.setattr(RECOGNIZE, refuse)
    book("book.pdf", None, None)
    for pages, status, cause in (("2-1", 2, "backwards"), ("3", 1, "no page 3"), ("1-", 1, "found on 2 pages")):
        result = run("book.pdf", "--pages", pages, "--format", "json")
        assert (result.exit_code, cause in result.output) == (status, True)
    assert pages_and_titles("book.json") == []


def test_a_table_and_its_json_convert_without_the_recognizer():
    Path("table.png").write_text("Year;Rain\n2019;1,5\n2020;2,5\n")
    assert run("table.png", "--format", "json", "--kind", "bar").exit_code == 0
    arguments = [sys.executable, "-X", "importtime", TOUCHPLOT, "convert", "table.json", "--format", "csv"]
    assert "torch" not in subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    assert Path("table.csv").read_text().splitlines()[1:] == ['"Rain","2019",1.5', '"Rain","2020",2.5']


def test_a_zip_holds_every_output_under_its_own_name():
    Path("other").mkdir()
    for name in ("rain.csv", "other/Rain.csv", "week.zip"):
        Path(name).write_text("Month,Rain\nJan,1\nFeb,2")
    options = ["--format", "pdf", "--paper", "letter", "--grade", "1", "--zip", "week.zip"]
    assert run("rain.csv", "other/Rain.csv", "week.zip", *options).exit_code == 0
    with ZipFile("week-2.zip") as archive:
        assert archive.namelist() == ["rain.pdf", "Rain-2.pdf", "week.pdf"]
        assert pypdfium2.PdfDocument(archive.read("rain.pdf"))[0].get_size() == pytest.approx((792, 612))


def test_doubts_are_shown_and_recognised_text_cannot_steer_the_terminal(monkeypatch, chart):
    monkeypatch.setattr(RECOGNIZE, lambda *_: [chart])
    result = run("rainfall.png")
    assert result.exit_code == 0
    assert "Only two numbers could be read." in result.output
    assert "[bold]Growth" in result.output
    assert "\x1b" not in result.output


def test_never_overwrites_an_input_or_an_output_of_the_same_run(monkeypatch, chart):
    monkeypatch.setattr(RECOGNIZE, lambda *_: [chart])
    inputs = ["rainfall.png", "rainfall.txt", "rainfall.overlay.png"]
    for name in inputs:
        Path(name).write_bytes(sample("rainfall"))
    os.link("rainfall.png", "rainfall-2.txt")
    result = run(*inputs, "--format", "txt", "--overlay")

    assert all(Path(name).read_bytes() == sample("rainfall") for name in inputs)
    assert "rainfall.png: wrote rainfall-3.txt, because rainfall.txt is taken" in result.output
    assert "rainfall.txt: wrote rainfall-4.txt" in result.output
    assert "rainfall.png: wrote rainfall-2.overlay.png" in result.output


def test_a_second_run_replaces_the_first_runs_output():
    Path("rainfall.svg").write_text("old")
    run("rainfall.png")
    assert names() == ["rainfall.png", "rainfall.svg"]
    assert Path("rainfall.svg").read_text() != "old"


def test_a_folder_that_cannot_be_made_gets_a_plain_message():
    result = run("rainfall.png", "--out", "rainfall.png/inside")
    assert result.exit_code == 1
    assert "cannot be made" in result.output


def test_the_choices_are_those_of_the_outputs():
    assert set(options.FORMATS) == {*MEDIA_TYPES, "pdf"}
    assert tuple(map(get_args, (Profile, Paper, SeriesKind))) == (options.PROFILES, options.PAPERS, options.KINDS)


@pytest.mark.parametrize("command", ["convert", "serve", "backup"])
def test_help_imports_nothing_heavy(command):
    arguments = [sys.executable, "-X", "importtime", TOUCHPLOT, command, "--help"]
    result = subprocess.run(arguments, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"torch", "numpy", "pydantic", "flask", "sqlalchemy", "gevent", "lxml"}
