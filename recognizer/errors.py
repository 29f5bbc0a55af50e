"""Errors whose message is for the user: it names the cause and, where there is one, the remedy."""


class TouchplotError(Exception):
    pass


class BadPicture(TouchplotError):
    """The input cannot be opened. Other inputs are unaffected."""


class NoChart(TouchplotError):
    def __init__(self) -> None:
        super().__init__("No supported chart was found. Touchplot reads line charts, scatter plots and bar charts.")


class SetupError(TouchplotError):
    """A program or device that was asked for is missing, so no input can be read."""
