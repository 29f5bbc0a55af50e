"""Makes a textbook-like PDF from chart pictures, converts it, and counts the charts that are found and the false ones.

The pictures of a folder named `negatives` are decoys, as are the tables and the pages of prose.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

import numpy as np
from benchmarks.book import Book

from touchplot.recognizer.load import load_picture

# What stands among the prose of each page, over and over.
PLANS = [
    ["chart"], [], ["chart", "chart"], ["decoy"], ["chart", "table"], ["pair"], ["table"], ["chart"], ["decoy", "chart"],
    ["decoy", "table"],
]  # fmt: skip


def make_book(path, folders, pages, seed):
    dice = random.Random(seed)
    charts, decoys = [], []
    for folder in folders:
        pictures = sorted(one for one in folder.iterdir() if one.suffix.lower() in (".png", ".jpg", ".jpeg"))
        (decoys if folder.name == "negatives" else charts).extend(pictures)
    if not charts:
        sys.exit("Those folders hold no pictures of charts.")
    book = Book(path, *(dice.sample(found, len(found)) * 2 * pages for found in (charts, decoys)), dice)
    plans = (PLANS * pages)[:pages]
    for plan in dice.sample(plans, pages):
        book.add_page(plan)
    book.save()
    return book.placed


def lies_in(chart, placed, page_size):
    """Its plot is within the picture, give or take a twentieth, and covers a fifth of it or more."""
    if (chart["page"] or 1) != placed.page or not chart["corners"]:
        return False
    start, end = np.reshape(placed.box, (2, 2)) * page_size
    shares = (np.array(chart["corners"]) - start) / (end - start)
    return bool(np.all(np.abs(shares - 0.5) < 0.55) and np.ptp(shares, axis=0).prod() > 0.2)


def report_charts(book, placed):
    command = [Path(sys.executable).with_name("touchplot"), "convert", book, "--format", "json", "--out", book.parent]
    subprocess.run([*command, "--device", "cpu"], capture_output=True, check=False)
    missed, false, page_size = list(placed), [], load_picture(book).shape[1::-1]
    for chart in json.loads(book.with_suffix(".json").read_text())["charts"]:
        if match := next((one for one in missed if lies_in(chart, one, page_size)), None):
            missed.remove(match)
        else:
            false.append(chart)
    found = len(placed) - len(missed)
    print(f"found {found} of {len(placed)} charts ({found / max(len(placed), 1):.0%}), and {len(false)} false")
    for one in missed:
        print(f"  missed on page {one.page}: {one.name}")
    for chart in false:
        print(f"  false on page {chart['page']}: {chart['kind']} at {np.round(chart['corners'] or []).tolist()}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pages", type=int, default=30)
    parser.add_argument("--keep", type=Path, help="leave book.pdf and book.json in this folder")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        (folder := given.keep or Path(temporary)).mkdir(parents=True, exist_ok=True)
        placed = make_book(folder / "book.pdf", given.folders, given.pages, given.seed)
        report_charts(folder / "book.pdf", placed)


if __name__ == "__main__":
    main()
