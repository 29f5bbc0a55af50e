"""Why the store refuses a step. The message is for the user, and `status` is the HTTP status that goes with it."""

from typing import TypeVar

from touchplot.recognizer.errors import TouchplotError

T = TypeVar("T")


class Refusal(TouchplotError):
    status: int


class Missing(Refusal):
    """Also for what exists but is hidden from the caller, who must not be able to tell the two apart."""

    status = 404

    def __init__(self, noun: str) -> None:
        super().__init__(f"There is no such {noun}. It may have been deleted.")


class Conflict(Refusal):
    status = 409


class Unfit(Refusal):
    """A correction that cannot be made."""

    status = 422


class TooMany(Refusal):
    status = 429


class StorageFault(Refusal):
    """The transaction was rolled back, and may succeed later."""

    status = 503


class DiskFull(StorageFault):
    status = 507

    def __init__(self) -> None:
        super().__init__(
            "The disk that Touchplot stores on is full. Nothing was changed. Free some space and try again."
        )


def found(thing: T | None, noun: str) -> T:
    if thing is None:
        raise Missing(noun)
    return thing
