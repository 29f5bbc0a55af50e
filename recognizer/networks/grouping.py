"""Gathers the pictures that several threads want a network to see, since a GPU runs a group as quickly as one."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

import numpy as np

from ..maps import Picture

T = TypeVar("T")


class Grouper(Generic[T]):
    """Whoever has the turn takes along all that wait with a picture of the same size.

    So nobody waits for a group to fill, and no picture is padded to suit another, which would change its result.
    """

    def __init__(self, work: Callable[[Picture], list[T]]) -> None:
        """`work` gets a stack of pictures, and gives an answer for each."""
        self.work = work
        self.turn = threading.Lock()
        self.waiting: dict[Future[T], Picture] = {}

    def __call__(self, picture: Picture) -> T:
        own = Future[T]()
        self.waiting[own] = picture
        with self.turn:
            if not own.done():
                self.serve([answer for answer, other in self.waiting.copy().items() if other.shape == picture.shape])
        return own.result()

    def serve(self, answers: list[Future[T]]) -> None:
        pictures = [self.waiting.pop(answer) for answer in answers]
        try:
            for answer, result in zip(answers, self.work(np.stack(pictures)), strict=True):
                answer.set_result(result)
        except BaseException as error:  # noqa: BLE001 (each thread raises it)
            for answer in answers:
                answer.set_exception(error)
