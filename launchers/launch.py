"""What a double-click does on every system: install Touchplot if need be, serve it, and open the signed-in page.

It runs before anything is installed, so it uses only the standard library.
"""

import argparse
import os
import sqlite3
import subprocess
import sys
import venv
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
# Short, since torch's files come close to Windows' limit on a path. The figures are kept elsewhere.
HOME = Path.home() / ".touchplot"
PROGRAMS = HOME / "env" / ("Scripts" if sys.platform == "win32" else "bin")
INSTALLED = HOME / "installed.txt"


def main() -> int:
    parser = argparse.ArgumentParser(description="Install and start Touchplot, and open its page.")
    parser.add_argument("--port", help="Instead of the usual one.")
    port = parser.parse_args().port
    HOME.mkdir(exist_ok=True)
    # SQLite's is the one file lock that is the same everywhere, and that ends with its process.
    with closing(sqlite3.connect(HOME / "lock", timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            print("Touchplot is already running, or being installed, in another window.")
            return open_page() if is_installed() else 1
        if not is_installed() and not install():
            print("Touchplot could not be installed. Check the internet connection and the free space, and try again.")
            return 1
        return serve(["--port", port] if port else [])


def recipe() -> bytes:
    """All that an installation depends on. The code itself runs from its folder."""
    return f"{CHECKOUT}\n{sys.executable}\n{sys.version}\n".encode() + (CHECKOUT / "pyproject.toml").read_bytes()


def is_installed() -> bool:
    return INSTALLED.exists() and INSTALLED.read_bytes() == recipe()


def install() -> bool:
    print(f"Installing Touchplot in {HOME}. This needs the internet, once, and takes some minutes.", flush=True)
    same_python = INSTALLED.exists() and f"\n{sys.executable}\n{sys.version}\n".encode() in INSTALLED.read_bytes()
    INSTALLED.unlink(missing_ok=True)
    venv.create(PROGRAMS.parent, with_pip=True, clear=not same_python, symlinks=sys.platform != "win32")
    if subprocess.run([PROGRAMS / "python", "-m", "pip", "install", "--editable", CHECKOUT], check=False).returncode:
        return False
    INSTALLED.write_bytes(recipe())
    return True


def serve(options: list[str]) -> int:
    print("Starting Touchplot. Keep this window open while you use it.", flush=True)
    command = [str(PROGRAMS / "touchplot"), "serve", *options]
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as server:
        assert server.stdout
        # Ctrl-C reaches the server too, which then stops by itself.
        with suppress(KeyboardInterrupt):
            for number, line in enumerate(server.stdout):
                print(line, end="", flush=True)
                # It says nothing until it listens.
                if number == 0:
                    open_page()
        return server.wait()


def open_page() -> int:
    """With a link that soon expires, since other programs can see a browser's command line."""
    link = subprocess.run([PROGRAMS / "touchplot", "link"], capture_output=True, text=True, check=False)
    if link.returncode:
        print(link.stderr)
    elif not webbrowser.open(link.stdout.strip()):
        print(link.stderr, link.stdout)
    return link.returncode


if __name__ == "__main__":
    sys.exit(main())
