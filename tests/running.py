"""Real `touchplot` commands. A server listens on loopback only: 127.0.0.2 stands for its address on a network."""

import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil
from clients import PATIENCE_SECONDS, Client, wait_until

TOUCHPLOT = str(Path(sys.executable).with_name("touchplot"))
TOKEN = "the-owner-token-of-these-tests"
LAN_ADDRESS = "127.0.0.2"

log_numbers = count()


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def environment(**variables):
    """Never the developer's own server, database or token."""
    return {**{name: value for name, value in os.environ.items() if not name.startswith("TOUCHPLOT_")}, **variables}


def touchplot(*arguments, env=None):
    """A command that ends by itself."""
    command = [TOUCHPLOT, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, env=environment(**env or {}), timeout=PATIENCE_SECONDS, check=False
    )


class Program:
    """A `touchplot` command that runs until it is stopped."""

    def __init__(self, folder, *arguments, token=TOKEN, command=(TOUCHPLOT,), env=None):
        self.folder = folder
        self.data = folder / "data"
        self.command = [*command, *arguments, "--data", self.data]
        self.env = environment(TOUCHPLOT_TOKEN=token or "", **env or {})
        Program.start(self)

    def start(self):
        self.log = self.folder / f"{next(log_numbers)}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(self.command, cwd=self.folder, env=self.env, stdout=log, stderr=log)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)

    def output(self):
        return self.log.read_text()

    def child(self, package):
        def alive():
            assert self.process.poll() is None, self.output()
            with suppress(psutil.NoSuchProcess):
                children = psutil.Process(self.process.pid).children()
                return [child for child in children if f"touchplot.server.{package}.process" in child.cmdline()]

        return wait_until(alive)[0]

    def worker(self):
        return self.child("worker")

    def freeze_worker(self):
        """Suspends it at a moment when it holds none of SQLite's write locks, so that the server can go on."""
        worker = self.worker()

        def frozen():
            worker.suspend()
            wait_until(lambda: worker.status() == psutil.STATUS_STOPPED, pause=0.005)
            if f" WRITE {worker.pid} " not in Path("/proc/locks").read_text():
                return True
            worker.resume()
            return False

        wait_until(frozen, pause=0.01)
        return worker


class Server(Program, Client):
    """Also the owner's client."""

    def __init__(self, folder, *options, port=0, token=TOKEN, **program):
        super().__init__(
            folder, "serve", "--port", str(port), "--lan-address", LAN_ADDRESS, *options, token=token, **program
        )
        self.own_token = token
        self.await_greeting()
        self.command[self.command.index("--port") + 1] = str(self.port)

    def start(self):
        """Again, on the same port."""
        super().start()
        self.await_greeting()

    def await_greeting(self):
        def greeting():
            assert self.process.poll() is None, self.output()
            return re.search(r"(http://127\.0\.0\.1:(\d+))(?:/sign-in#(\S+)\n|\. )", self.output())

        printed = wait_until(greeting)
        self.link, self.url, self.port, self.link_token = printed[0].strip(), printed[1], int(printed[2]), printed[3]
        self.token = self.own_token or self.link_token

    def wait_for_worker(self):
        wait_until(lambda: self.stranger("GET", "/healthz").status_code == 200, pause=0.2)

    def on_lan(self, client):
        """The same client, coming over HTTPS and trusting only the server's authority."""
        return client.at(f"https://{LAN_ADDRESS}:{self.port}", next(self.data.glob("authority-*.pem")))
