"""A real server, ready and at rest."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from clients import wait_until
from running import Server


@contextmanager
def serving(device):
    """With no device, it has no worker."""
    options = ("--device", device) if device else ("--no-worker",)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), *options) as server:
        if device:
            server.wait_for_worker()
            # Until it has started, the aiming process takes a core.
            with server.events() as camera:
                wait_until(lambda: "error" in camera.client.call("aim", {"jpeg": b""}), pause=0.2)
        yield server
