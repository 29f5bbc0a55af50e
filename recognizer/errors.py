"""Errors whose message is for the user: it names the cause and, where there is one, the remedy."""


class TouchplotError(Exception):
    pass


class BadPicture(TouchplotError):
    """The input cannot be opened. Other inputs are unaffected."""


class NoChart(TouchplotError):
    """The message says what the photographer can do about it, where that is known."""

    def __init__(
        self, message: str = "No supported chart was found. Touchplot reads line charts, scatter plots and bar charts."
    ) -> None:
        super().__init__(message)


class SetupError(TouchplotError):
    """A program or device that was asked for is missing, so no input can be read."""
