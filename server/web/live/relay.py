"""Relays the event table to this node's clients. Whichever process made a change, it reaches them by this one path."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

import gevent
from socketio import Server
from sqlalchemy.orm import Session

from touchplot.server.concurrency.threads import Transactions, repeat
from touchplot.server.store.access import tokens
from touchplot.server.store.errors import StorageFault
from touchplot.server.web.live.messages import BATCH, Message, messages_after

# A revocation is an event, and acts at once. This is for tokens that run out.
RECHECK_SECONDS = 60
# A figure that goes to a whole school is sent in short bursts, between which requests are answered.
BURST = 4
PAUSE_SECONDS = 0.002
RETRY_SECONDS = 1


@dataclass(eq=False)
class Client:
    sid: str
    token_digest: str
    audiences: Collection[str]
    # The last event that it has.
    seq: int
    # What happens while it catches up waits here. None once it is up to date.
    held: list[Message] | None = field(default_factory=list)


def missed(session: Session, client: Client) -> list[Message] | None:
    """None if the client's token has ended. The events and the token are read at one moment."""
    if not tokens.valid(session, [client.token_digest]):
        return None
    return messages_after(session, client.seq, client.audiences)


class Relay:
    def __init__(self, server: Server, store: Transactions) -> None:
        self.server = server
        self.store = store
        self.seq = 0
        self.clients: dict[str, Client] = {}
        self.audiences: defaultdict[str, set[Client]] = defaultdict(set)

    def start(self) -> None:
        gevent.spawn(repeat, self.broadcast, 0)
        gevent.spawn(repeat, self.recheck, RECHECK_SECONDS)

    def add(self, client: Client, latest: int) -> None:
        """With no client, nothing is polled. The first one takes up the table again at the `latest` event."""
        if not self.clients:
            self.seq = latest
        self.clients[client.sid] = client
        for audience in client.audiences:
            self.audiences[audience].add(client)
        gevent.spawn(self.catch_up, client)

    def remove(self, sid: str) -> None:
        if client := self.clients.pop(sid, None):
            for audience in client.audiences:
                self.audiences[audience].discard(client)

    def expel(self, client: Client) -> None:
        self.remove(client.sid)
        self.server.disconnect(client.sid)

    def broadcast(self) -> None:
        """Relays one batch of events, and if that was all, waits until there may be more."""
        messages = self.store.read(messages_after, self.seq) if self.clients else []
        for number, message in enumerate(messages, 1):
            if number % BURST == 0:
                gevent.sleep(PAUSE_SECONDS)
            if message.name == "access":
                self.recheck()
            for client in list(self.audiences.get(message.audience, ())):
                if client.held is None:
                    self.deliver(client, message)
                else:
                    client.held.append(message)
            self.seq = message.seq
        if len(messages) < BATCH:
            self.store.await_change()

    def deliver(self, client: Client, message: Message) -> None:
        if message.seq > client.seq and (payload := message.payload()) and client.sid in self.clients:
            self.server.emit(message.name, payload, to=client.sid)
        client.seq = max(client.seq, message.seq)

    def catch_up(self, client: Client) -> None:
        """Sends one client what it missed, then what was held for it meanwhile, so in order and once each."""
        while client.sid in self.clients:
            try:
                messages = self.store.read(missed, client)
            except StorageFault:
                gevent.sleep(RETRY_SECONDS)
                continue
            if messages is None:
                return self.expel(client)
            for message in messages:
                self.deliver(client, message)
            if len(messages) < BATCH:
                break
        for message in client.held or ():
            self.deliver(client, message)
        client.held = None

    def recheck(self) -> None:
        clients = list(self.clients.values())
        valid = self.store.read(tokens.valid, {client.token_digest for client in clients})
        for client in clients:
            if client.token_digest not in valid:
                self.expel(client)
