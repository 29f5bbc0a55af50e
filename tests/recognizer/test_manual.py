"""The examples of docs/python.md."""

import shutil

import samples
from manual import run_examples
from PIL import Image


def test_the_python_examples_run(tmp_path):
    shutil.copy(samples.FOLDER / "rainfall.png", tmp_path / "chart.png")
    blank = Image.new("RGB", (800, 600), "white")
    blank.save(tmp_path / "blank.png")
    with Image.open(samples.FOLDER / "fruit.png") as fruit:
        blank.save(tmp_path / "book.pdf", save_all=True, append_images=[fruit.convert("RGB")], resolution=150)

    said = run_examples("python.md", "python", tmp_path)
    for words in ("Rainfall []", "Hobart [(", "Feb", "Page 1 The page is blank.", "Page 2 ['Favourite fruit']"):
        assert words in said
    assert "<title>Rainfall</title>" in (tmp_path / "chart.svg").read_text("utf-8")
    assert (tmp_path / "chart.pdf").read_bytes().startswith(b"%PDF")
