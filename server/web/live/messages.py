"""Events as clients get them. A `figure` event is stored as an id, and leaves with the drawing."""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from sqlalchemy.orm import Session

from touchplot.server import exports
from touchplot.server.concurrency.threads import off_loop
from touchplot.server.store import events
from touchplot.server.store.events import Payload
from touchplot.server.store.library import deliveries, figures

log = logging.getLogger(__name__)

BATCH = 100


class Drawing:
    """Made when it is first asked for, so that a figure for a tablet that is away holds nobody up."""

    def __init__(self, figure: figures.Stored, conclusions: bool) -> None:
        self.figure = figure
        self.conclusions = conclusions
        self.made: Payload | None = None

    def fields(self) -> Payload:
        if self.made is None:
            svg = off_loop(lambda: exports.for_tablet(self.figure.chart, self.conclusions))
            self.made = {"revision": self.figure.revision, "title": self.figure.title, "svg": svg}
        return self.made


@dataclass(frozen=True)
class Message:
    seq: int
    name: str
    audience: str
    recorded: Payload
    drawing: Drawing | None

    def payload(self) -> Payload | None:
        """None where there is nothing to tell."""
        if self.name != "figure":
            return {**self.recorded, "seq": self.seq}
        try:
            return {**self.recorded, **self.drawing.fields(), "seq": self.seq} if self.drawing else None
        except exports.UNDRAWABLE:
            log.exception("Figure %s cannot be drawn. The events after it go on.", self.recorded["id"])
            return None


def messages_after(session: Session, seq: int, audiences: Collection[str] | None = None) -> list[Message]:
    """The charts are read at the same moment as the events, so nobody gets a revision made after they lost it."""
    news = events.after(session, seq, BATCH, audiences)
    ids = {event.figure_id for event in news if event.figure_id}
    stored, tested = (figures.stored_by_id(session, ids), deliveries.in_test_mode(session)) if ids else ({}, set())

    @cache
    def drawing(figure_id: str | None, conclusions: bool) -> Drawing | None:
        # A figure in the bin may still have an event, for a tablet that has been revoked since.
        return Drawing(stored[figure_id], conclusions) if figure_id in stored else None

    return [
        Message(one.seq, one.name, one.audience, one.payload, drawing(one.figure_id, one.audience not in tested))
        for one in news
    ]
