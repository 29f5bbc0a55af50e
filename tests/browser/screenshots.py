"""Takes the screenshots of docs/caregiver-guide.md again, from a real server.

python tests/browser/screenshots.py
"""

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from clients import document, encoded, sample
from drawn import new_axes, picture_of
from running import Server

DOCS = Path(__file__).parents[2] / "docs"
# Enough for flat colours, and a third of the size.
COLOURS = 256


def doubtful():
    """An axis with two numbers always raises a doubt."""
    axes = new_axes(title="A cycle ride", xlabel="Time (minutes)", ylabel="Distance (km)", ylim=(0, 12), yticks=[0, 10])
    axes.plot([0, 10, 20, 30, 40], [0, 4, 4, 9, 11], label="Out")
    axes.plot([0, 10, 20, 30, 40], [11, 9, 6, 2, 0], "--", label="Back")
    axes.legend(loc="center right")
    return encoded(Image.fromarray(picture_of(axes)))


def stock(server):
    chapter = server.upload(document(sample("rainfall"), sample("heights"), sample("fruit")), "Chapter 4.pdf")
    figures = server.outcome(chapter)["figures"]
    server.outcome(server.upload(doubtful(), "Worksheet.png"))
    tablet = server.pair("Class iPad")
    collection = server.api("POST", "collections", title="Chapter 4", figures=figures)["id"]
    server.api("PUT", f"collections/{collection}/tablets/{tablet.id}")
    for figure in figures[:2]:
        tablet.api("PUT", f"figures/{figure}/saved", revision=server.edit(figure, "approve").json()["revision"])


def save(page, name):
    page.wait_for_load_state("networkidle")
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    shot.quantize(COLOURS).save(DOCS / f"caregiver-{name}.png", optimize=True)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        stock(server)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1360, "height": 860})
        page.goto(server.link)
        page.wait_for_selector("#figures > li")
        save(page, "library")
        page.get_by_role("button", name="Review them").click()
        page.wait_for_selector("#editor")
        page.mouse.move(0, 0)
        save(page, "editor")


if __name__ == "__main__":
    main()
