"""PostgreSQL and Redis of the tests' own, on unix sockets in a temporary folder."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import psycopg
import redis
from clients import PATIENCE_SECONDS, wait_until

# PostgreSQL will not run as root.
AS_USER = {"user": "nobody"} if os.geteuid() == 0 else {}


def program(name):
    """Debian keeps PostgreSQL's programs, and nginx, off an ordinary user's PATH."""
    folders = [
        *sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True),
        os.environ["PATH"],
        "/usr/sbin",
        str(Path(sys.executable).parent),
    ]
    found = shutil.which(name, path=os.pathsep.join(folders))
    assert found, f"These tests need {name}. `make test` installs it."
    return found


@contextmanager
def daemon(command, is_ready, log, **options):
    def ready():
        assert process.poll() is None, log.read_text()
        try:
            return is_ready()
        except (OSError, psycopg.OperationalError, redis.ConnectionError):
            return False

    with log.open("a") as output, subprocess.Popen(command, stdout=output, stderr=output, **options) as process:
        try:
            wait_until(ready)
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(PATIENCE_SECONDS)


class Services(ExitStack):
    def __enter__(self):
        # Not under pytest's folder: a socket's path must be short, and another user must reach it.
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="touchplot-")))
        if AS_USER:
            shutil.chown(self.folder, **AS_USER)
        initdb = [program("initdb"), "--no-sync", "--no-locale", "-EUTF8", "-Utouchplot", "-Atrust", "postgres"]
        subprocess.run(initdb, cwd=self.folder, check=True, capture_output=True, **AS_USER)
        self.numbers = count()
        self.running = self.enter_context(ExitStack())
        self.start()
        return self

    def start(self):
        log = self.folder / "log"
        postgres = [program("postgres"), "-D", "postgres", "-k", self.folder, "-c", "listen_addresses="]
        self.running.enter_context(daemon(postgres, lambda: self.sql("SELECT 1"), log, cwd=self.folder, **AS_USER))
        store = [
            program("redis-server"),
            "--port",
            "0",
            "--unixsocket",
            "redis.sock",
            "--save",
            "",
            "--databases",
            "999",
        ]
        ping = redis.Redis.from_url(self.redis_url(0)).ping
        self.running.enter_context(daemon(store, ping, log, cwd=self.folder))

    def stop(self):
        """Redis forgets everything."""
        self.running.close()

    def database_url(self, schema):
        return f"postgresql://touchplot@/postgres?host={self.folder}&options=-csearch_path%3D{schema}"

    def redis_url(self, number):
        return f"unix://{self.folder}/redis.sock?db={number}"

    def sql(self, statement):
        with psycopg.connect(self.database_url("public"), autocommit=True) as connection:
            return connection.execute(statement)

    def fresh(self):
        """The environment of a command that uses an empty schema and an empty queue."""
        number = next(self.numbers)
        self.sql(f"CREATE SCHEMA test{number}")
        return {"TOUCHPLOT_DATABASE": self.database_url(f"test{number}"), "TOUCHPLOT_REDIS": self.redis_url(number)}
