"""How a view reaches the database and the queue."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from apiflask import abort
from flask import current_app
from sqlalchemy.orm import Session

from touchplot.server.background import off_loop

P = ParamSpec("P")
T = TypeVar("T")


def transact(step: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    result: T = off_loop(current_app.extensions["database"].run, step, *args, **kwargs)
    return result


def dispatch(job_id: int) -> None:
    off_loop(current_app.extensions["queue"].send, job_id)


def found(thing: T | None, noun: str) -> T:
    if not thing:
        abort(404, f"There is no such {noun}. It may have been deleted.")
    return thing
