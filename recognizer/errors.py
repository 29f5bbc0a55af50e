"""Errors whose message is for the user: it names the cause and, where there is one, the remedy."""


class TouchplotError(Exception):
    pass


class BadPicture(TouchplotError):
    """The input cannot be opened. Other inputs are unaffected."""


class BadPages(TouchplotError):
    """The pages that were asked for make no sense, or are not in the file."""


class BadTable(TouchplotError):
    """A table or Touchplot's own JSON cannot be read, or could be read in two ways."""


class NoChart(TouchplotError):
    """The message says what the photographer can do about it, where that is known."""

    def __init__(
        self, message: str = "No supported chart was found. Touchplot reads line charts, scatter plots and bar charts."
    ) -> None:
        super().__init__(message)


class SetupError(TouchplotError):
    """A program or device that was asked for is missing, so no input can be read."""
