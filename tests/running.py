"""A real `touchplot serve` on loopback, and the clients that tests talk to it with."""

import io
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import requests
import socketio
from PIL import Image

TOUCHPLOT = str(Path(sys.executable).with_name("touchplot"))
SAMPLES = Path(__file__).parent.parent / "static" / "samples"
TOKEN = "the-owner-token-of-these-tests"
# Only a hang takes this long. No test asserts on speed.
PATIENCE_SECONDS = 120


def wait_until(condition):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never came true")
        time.sleep(0.02)
    return value


def sample(name):
    return (SAMPLES / f"{name}.png").read_bytes()


def encoded(image, format="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def blank_picture():
    return encoded(Image.new("RGB", (400, 300), "white"))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Program:
    """A `touchplot` command that runs until it is stopped."""

    def __init__(self, folder, *arguments, token=TOKEN, command=TOUCHPLOT):
        self.data = folder / "data"
        self.log = folder / f"{arguments[0]}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [command, *arguments, "--data", self.data],
                cwd=folder,
                env={**os.environ, "TOUCHPLOT_TOKEN": token or ""},
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)

    def output(self):
        return self.log.read_text()

    def worker(self):
        def alive():
            assert self.process.poll() is None, self.output()
            return [child for child in psutil.Process(self.process.pid).children() if not is_gone(child)]

        return wait_until(alive)[0]


class Server(Program):
    def __init__(self, folder, *options, port=0, token=TOKEN, command=TOUCHPLOT):
        super().__init__(folder, "serve", "--port", str(port), *options, token=token, command=command)
        printed = wait_until(self._printed_link)
        self.link, self.url, self.port, self.link_token = printed[0].strip(), printed[1], int(printed[2]), printed[3]
        self.token = token or self.link_token

    def _printed_link(self):
        assert self.process.poll() is None, self.output()
        return re.search(r"(http://127\.0\.0\.1:(\d+))/sign-in#(\S+)\n", self.output())

    def stranger(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.url + path, timeout=PATIENCE_SECONDS, allow_redirects=False, **options)

    def request(self, method, path, headers=(), **options):
        return self.stranger(
            method, path, headers={"Authorization": f"Bearer {self.token}", **dict(headers)}, **options
        )

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def wait_for_worker(self):
        wait_until(lambda: self.stranger("GET", "/healthz").status_code == 200)

    def upload(self, data, name="chart.png"):
        response = self.request("POST", "/api/v1/uploads", files={"file": (name, data)})
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def status(self, upload):
        return self.get(f"/api/v1/uploads/{upload}").json()

    def outcome(self, upload):
        wait_until(lambda: self.status(upload)["state"] in ("done", "failed"))
        return self.status(upload)

    def figure(self, name):
        """The id of a new figure made from a sample."""
        outcome = self.outcome(self.upload(sample(name), f"{name}.png"))
        assert outcome["state"] == "done", outcome
        return outcome["figures"][0]

    @contextmanager
    def events(self, auth, **options):
        """Connects with Socket.IO, and gives the growing list of `(name, payload)`."""
        heard = []
        with requests.Session() as session:
            session.trust_env = False
            client = InOrderClient(reconnection=False, http_session=session)
            client.on("*", lambda name, payload: heard.append((name, payload)))
            try:
                client.connect(self.url, auth=auth, wait_timeout=PATIENCE_SECONDS, **options)
                yield heard
            finally:
                with suppress(ConnectionError):
                    client.disconnect()


class InOrderClient(socketio.Client):
    """The stock client gives each message a thread of its own, which loses their order."""

    def __init__(self, **options):
        super().__init__(**options)
        trigger = self.eio._trigger_event
        self.eio._trigger_event = lambda event, *args, **_: trigger(event, *args, run_async=False)
