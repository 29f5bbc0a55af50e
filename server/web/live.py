"""Relays the event table to Socket.IO clients. Whichever process made a change, it reaches them by this one path."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass

from flask import Flask, request
from flask_socketio import SocketIO
from socketio.exceptions import ConnectionRefusedError
from sqlalchemy.orm import Session

from touchplot.server.background import off_loop, repeat
from touchplot.server.store import events, figures
from touchplot.server.store.database import Database
from touchplot.server.store.tables import Event
from touchplot.server.web.access import is_signed_in

log = logging.getLogger(__name__)

POLL_SECONDS = 0.025
UP_TO_DATE = "up-to-date"


@dataclass(frozen=True)
class Message:
    seq: int
    name: str
    # None where there is nothing left to tell, as when the figure has since been deleted.
    payload: Mapping[str, object] | None


def messages_after(session: Session, seq: int) -> list[Message]:
    return [Message(event.seq, event.name, payload_of(session, event)) for event in events.after(session, seq)]


def payload_of(session: Session, event: Event) -> Mapping[str, object] | None:
    if event.name != "figure":
        return event.payload
    try:
        svg = figures.export(session, event.payload["id"], "svg")
    except ValueError:
        log.exception("Figure %s cannot be drawn. The events after it go on.", event.payload["id"])
        return None
    return None if svg is None else {**event.payload, "revision": svg.revision, "title": svg.title, "svg": svg.text}


class Relay:
    def __init__(self, app: Flask, database: Database) -> None:
        self.database = database
        self.sent = database.run(events.latest)
        self.socketio = SocketIO(app, async_mode="gevent")
        self.socketio.on_event("connect", self.connect)

    def start(self) -> None:
        self.socketio.start_background_task(repeat, self.broadcast, POLL_SECONDS)

    def broadcast(self) -> None:
        for message in off_loop(self.database.run, messages_after, self.sent):
            self.sent = message.seq
            self.emit(message, UP_TO_DATE)

    def emit(self, message: Message, to: str) -> None:
        if message.payload is not None:
            self.socketio.emit(message.name, {**message.payload, "seq": message.seq}, to=to)

    def connect(self, auth: object = None) -> None:
        fields = auth if isinstance(auth, dict) else {}
        if not is_signed_in(fields.get("token")):
            raise ConnectionRefusedError("Sign in first.")
        since = fields.get("since", self.sent)
        if not isinstance(since, int) or since < 0:
            raise ConnectionRefusedError("since must be the seq of an event.")
        self.socketio.start_background_task(self.catch_up, request.sid, since)  # type: ignore[attr-defined]

    def catch_up(self, sid: str, since: int) -> None:
        """Sends one client what it missed. It joins the others with no pause after the last check, so in order."""
        server = self.socketio.server
        while since < self.sent and server.manager.is_connected(sid, "/"):
            for message in off_loop(self.database.run, messages_after, since):
                if message.seq > self.sent:
                    break
                self.emit(message, sid)
                since = message.seq
        if server.manager.is_connected(sid, "/"):
            server.enter_room(sid, UP_TO_DATE)
