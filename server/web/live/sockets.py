"""The Socket.IO endpoint: who may connect, from which event on, and the one thing that they may ask."""

from typing import Any

from engineio.async_drivers.gevent import WebSocketWSGI
from flask import Flask, request
from flask_socketio import SocketIO
from socketio.exceptions import ConnectionRefusedError

from touchplot.server.aiming.cameras import NO_ADVICE, Aiming, Answer
from touchplot.server.concurrency.threads import Transactions
from touchplot.server.settings import MEGABYTE
from touchplot.server.store import events
from touchplot.server.store.errors import StorageFault
from touchplot.server.store.tables import MAX_NUMBER
from touchplot.server.web.access import holder, presented
from touchplot.server.web.errors import UNAVAILABLE
from touchplot.server.web.live.relay import Client, Relay

MAX_MESSAGE_BYTES = MEGABYTE


class BoundedWebSocket(WebSocketWSGI):  # type: ignore[misc]
    """Engine.IO measures a message only once it holds all of it, unpacked, and from a stranger too."""

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Any:
        self.server_args["max_message_size"] = MAX_MESSAGE_BYTES
        # Compression would also cost each tablet's socket a third of a megabyte, and the one thread its time.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        return super().__call__(environ, start_response)


def attach_sockets(app: Flask, store: Transactions, aiming: Aiming) -> None:
    # `guard` checks the Origin, for every way in.
    socketio = SocketIO(app, async_mode="gevent", cors_allowed_origins=[], max_http_buffer_size=MAX_MESSAGE_BYTES)
    engine = socketio.server.eio
    engine._async = {**engine._async, "websocket": BoundedWebSocket}
    relay = Relay(socketio.server, store)

    def connect(auth: object = None) -> None:
        fields = auth if isinstance(auth, dict) else {}
        digest = presented(fields.get("token"))
        try:
            member, latest = holder(digest), store.read(events.latest)
        except StorageFault:
            raise ConnectionRefusedError(UNAVAILABLE, {"retry": True}) from None
        if member is None:
            raise ConnectionRefusedError("Sign in or pair this device first.")
        since = latest if fields.get("since") is None else fields["since"]
        if not isinstance(since, int) or not 0 <= since < MAX_NUMBER:
            raise ConnectionRefusedError("since must be the seq of an event.")
        relay.add(Client(request.sid, digest, events.audiences_of(member), since), latest)  # type: ignore[attr-defined]

    def disconnect(_reason: object = None) -> None:
        relay.remove(request.sid)  # type: ignore[attr-defined]

    def aim(frame: object = None, *_: object) -> Answer:
        jpeg = frame.get("jpeg") if isinstance(frame, dict) else None
        if not isinstance(jpeg, bytes):
            return {**NO_ADVICE, "error": "Send the frame's bytes as jpeg."}
        return aiming.advise(request.sid, jpeg)  # type: ignore[attr-defined]

    socketio.on_event("aim", aim)
    socketio.on_event("connect", connect)
    socketio.on_event("disconnect", disconnect)
    relay.start()
