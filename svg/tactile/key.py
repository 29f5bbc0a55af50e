"""The pages that come before the graphs: doubts, what each line and texture means, and labels that were too long."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, product
from string import ascii_lowercase
from typing import NamedTuple

from touchplot.recognizer.chart import Chart
from touchplot.svg.description.whole_chart import doubts_of, title_of
from touchplot.svg.tactile.braille import Braille, wrap
from touchplot.svg.tactile.paper import CELL, LINE, Label, Page, Sheet
from touchplot.svg.wording.sentences import sentence, tidy

# Cells. A sample ends a label's gap before this, where its words begin.
SAMPLE_CELLS = 7
RUNOVER = 2
LOST = "Some printed characters have no braille sign. Each is shown as a question mark."


class Entry(NamedTuple):
    """Words, after a sample that is drawn from the origin or after a code's cells."""

    text: str
    sample: Page | None = None
    lines: int = 1
    code: str = ""


@dataclass
class Key:
    """Gathers, while the graphs are drawn, what their reader needs to be told."""

    braille: Braille
    series: list[Entry] = field(default_factory=list)
    codes: dict[str, str] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)
    # Short labels that stand on a graph as they are. No code may look like one.
    taken: set[str] = field(default_factory=set)

    def note(self, text: str) -> None:
        self.notes[sentence(text)] = None

    def code_for(self, text: str) -> str:
        """Two cells, if they can be the text's own letters, to stand for it on a graph."""
        if text not in self.codes:
            letters = re.sub("[^a-z]", "", text.lower())
            initials = "".join(re.findall(r"\b[a-z]", text.lower()))
            wishes = [initials[:2], *(letters[:1] + second for second in letters[1:] + ascii_lowercase)]
            usable = _usable_codes()
            offers = chain((usable[wish] for wish in wishes if wish in usable), usable.values())
            self.codes[text] = next(cells for cells in offers if cells not in self.taken)
            self.taken.add(self.codes[text])
        return self.codes[text]


@cache
def _usable_codes() -> dict[str, str]:
    """Pairs of letters that are no contraction or word, and that have a lower dot, so that they read as no number."""
    pairs = ["".join(pair) for pair in product(ascii_lowercase, repeat=2) if max(pair) > "j"]
    contracted, plain = Braille(2), Braille(1)
    contracted.learn(pairs)
    plain.learn(pairs)
    return {pair: plain(pair) for pair in pairs if contracted(pair) == plain(pair)}


def draw_key(chart: Chart, sheet: Sheet, key: Key) -> list[Page]:
    """No page at all where the graph says everything itself."""
    told = [*doubts_of(chart), tidy(chart.caption), *map(tidy, (chart.description or "").splitlines())]
    entries = [
        *map(Entry, filter(None, told)),
        *key.series,
        *(Entry(text, code=code) for text, code in key.codes.items()),
        *map(Entry, key.notes),
    ]
    heading = title_of(chart) if chart.words_only else f"Key: {title_of(chart)}"
    key.braille.learn([heading, *(entry.text for entry in entries)])
    if key.braille.lost:
        entries.append(Entry(LOST))
    return _flow([Entry(heading), *entries], sheet, key.braille) if entries or chart.words_only else []


def _flow(entries: list[Entry], sheet: Sheet, braille: Braille) -> list[Page]:
    pages, row = [Page()], 0
    for entry in entries:
        indent = SAMPLE_CELLS if entry.sample else 0
        cells = f"{entry.code} {braille(entry.text)}".strip()
        lines = wrap(cells, sheet.cells - indent, len(entry.code) + 1 if entry.code else RUNOVER)
        for number, line in enumerate(lines + [""] * (entry.lines - len(lines))):
            if row + (1 if number else entry.lines) > sheet.lines:
                pages.append(Page([Label(0, 0, braille(f"Page {len(pages) + 1}"))]))
                row = 1
            if entry.sample and not number:
                pages[-1].add(entry.sample.moved(row * LINE))
            pages[-1].labels.append(Label(indent * CELL, row * LINE, line))
            row += 1
    return pages
