"""Hands camera frames to the aiming process, and keeps it running. It has no part in conversions, so waits for none."""

import json
import logging
import time
from contextlib import suppress
from dataclasses import dataclass, field

import gevent
from gevent.event import AsyncResult, Event
from gevent.subprocess import Popen

from touchplot.server.concurrency.children import RESTART_PAUSE_SECONDS, child_process, send

log = logging.getLogger(__name__)

Answer = dict[str, str | bool]

NO_ADVICE: Answer = {"advice": "", "capture": False}
# Each frame goes down the pipe after its length, in this many bytes.
LENGTH_BYTES = 4
# By then the camera has moved, and advice would mislead.
STALE_SECONDS = 1
HUNG_SECONDS = 20
# How often an idle process is checked for life.
TICK_SECONDS = 1


@dataclass(frozen=True)
class Frame:
    jpeg: bytes
    taken: float = field(default_factory=time.monotonic)
    answer: "AsyncResult[Answer]" = field(default_factory=AsyncResult)


class Aiming:
    def __init__(self) -> None:
        # Each camera's newest frame. The cameras take turns, in the order of this dictionary.
        self.frames: dict[str, Frame] = {}
        self.arrived = Event()
        self.keeper: gevent.Greenlet[..., None] | None = None
        self.ready = False

    def start(self) -> None:
        if self.keeper is None:
            self.keeper = gevent.spawn(self.keep_running)

    def close(self) -> None:
        if self.keeper is not None:
            self.keeper.kill()

    def advise(self, camera: str, jpeg: bytes) -> Answer:
        """A frame that is overtaken, or that comes while the process starts, gets no advice."""
        self.start()
        if not self.ready:
            return NO_ADVICE
        if older := self.frames.get(camera):
            older.answer.set(NO_ADVICE)
        frame = self.frames[camera] = Frame(jpeg)
        self.arrived.set()
        return frame.answer.get() or NO_ADVICE

    def keep_running(self) -> None:
        while True:
            with child_process("touchplot.server.aiming.process") as child:
                try:
                    with suppress(OSError, ValueError):
                        self.serve(child)
                finally:
                    self.ready = False
                    while self.frames:
                        self.frames.popitem()[1].answer.set(NO_ADVICE)
            log.warning("The aiming process stopped with status %s. Starting a new one.", child.wait())
            gevent.sleep(RESTART_PAUSE_SECONDS)

    def serve(self, child: "Popen[bytes]") -> None:
        """Returns, or raises, once the process is dead or hung."""
        assert child.stdout
        self.ready = bool(child.stdout.readline())
        while self.ready and child.poll() is None:
            if not self.frames:
                self.arrived.clear()
                self.arrived.wait(TICK_SECONDS)
                continue
            frame, answer = self.frames.pop(next(iter(self.frames))), NO_ADVICE
            try:
                if time.monotonic() - frame.taken < STALE_SECONDS:
                    with gevent.Timeout(HUNG_SECONDS, TimeoutError):
                        send(child, len(frame.jpeg).to_bytes(LENGTH_BYTES) + frame.jpeg)
                        answer = json.loads(child.stdout.readline())
            finally:
                frame.answer.set(answer)
