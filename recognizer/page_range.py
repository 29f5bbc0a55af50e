"""Which pages of a file to read, as a person types them. The web process imports this, so it stays light."""

import re
from dataclasses import dataclass

from .errors import BadPages

MAX_PAGES = 1000
SPAN = re.compile(r"(\d{1,9})(?:(-)(\d{1,9})?)?")


@dataclass(frozen=True)
class PageRange:
    """Spans of a first and a last page, from 1. A span with no last page runs to the file's end."""

    spans: tuple[tuple[int, int | None], ...] = ((1, None),)

    def within(self, count: int) -> list[int]:
        """The chosen pages of a file with this many, in order and once each. A span may run past the end."""
        if (furthest := max(first for first, _ in self.spans)) > count:
            raise BadPages(f"There is no page {furthest}: the file has {count} page{'s' * (count != 1)}.")
        pages: set[int] = set()
        for first, last in self.spans:
            pages.update(range(first, min(last or count, count) + 1)[: MAX_PAGES + 1])
            if len(pages) > MAX_PAGES:
                raise BadPages(
                    f"The file has {count:,} pages, and Touchplot reads at most {MAX_PAGES:,} at a time. "
                    f"Choose some, such as 1-{MAX_PAGES}."
                )
        return sorted(pages)


def parse_pages(text: str | None) -> PageRange:
    """Reads "3", "2-5, 9" or "12-". Nothing at all means every page."""
    parts = re.sub(r"\s*(?:[-–—−]|to)\s*", "-", text or "").replace(",", " ").replace(";", " ").split()
    return PageRange(tuple(map(_span, parts))) if parts else PageRange()


def _span(part: str) -> tuple[int, int | None]:
    match = SPAN.fullmatch(part)
    if not match or int(match[1]) == 0:
        raise BadPages(f"“{part[:20]}” is not a page. Give pages from 1, like this: 3, 7-9, 12-")
    first = int(match[1])
    last = int(match[3]) if match[3] else None if match[2] else first
    if last is not None and last < first:
        raise BadPages(f"The pages {part} run backwards. Give the lower number first.")
    return first, last
