"""The macOS launcher is plain sh, and hands over to the script that the Windows one runs too. Both run here on Linux."""

import os
import signal
import subprocess
import sys
import sysconfig

import pytest
import requests
from clients import PATIENCE_SECONDS, wait_until

LAUNCHER = "launchers/Touchplot for macOS.command"


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.fixture
def home(tmp_path):
    """A new user's, on a machine with this Python and a browser that notes what it is given."""
    (programs := tmp_path / "bin").mkdir()
    script(programs / "browser", 'echo "$1" >> "$HOME/opened"')
    script(programs / "python3.13", f'exec "{sys.executable}" "$@"')
    script(programs / "lou_translate", "")
    (tmp_path / "opened").touch()
    return tmp_path


def environment(home):
    """pip may fetch nothing, so the dependencies are borrowed from this environment."""
    offline = {"PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1", "PIP_NO_BUILD_ISOLATION": "0", "PIP_IGNORE_INSTALLED": "1"}
    path = f"{home / 'bin'}:/usr/bin:/bin"
    borrowed = sysconfig.get_path("purelib")
    return {"HOME": str(home), "PATH": path, "BROWSER": "browser", "PYTHONPATH": borrowed, **offline}


def launch(repository, home):
    options = {"capture_output": True, "text": True, "timeout": PATIENCE_SECONDS}
    return subprocess.run([repository / LAUNCHER, "--port", "0"], env=environment(home), check=False, **options)


def test_a_double_click_installs_serves_and_signs_in_and_a_second_only_opens_the_page(repository, home):
    def opened():
        assert first.poll() is None, log.read_text()
        return (home / "opened").read_text().split()

    with (log := home / "log").open("w") as output:
        command = [repository / LAUNCHER, "--port", "0"]
        first = subprocess.Popen(command, env=environment(home), stdout=output, stderr=output, start_new_session=True)
    try:
        wait_until(lambda: "Starting" in log.read_text() or opened())
        wait_until(opened)
        second = launch(repository, home)
        assert (second.returncode, "Installing" in second.stdout) == (0, False)
        assert len(opened()) == 2
        for link in opened():
            page, token = link.split("#")
            with requests.Session() as browser:
                origin = page.removesuffix("/sign-in")
                browser.post(page, data={"token": token}, headers={"Origin": origin})
                assert browser.get(f"{origin}/api/v1/figures").status_code == 200
    finally:
        os.killpg(first.pid, signal.SIGINT)
    assert first.wait(PATIENCE_SECONDS) == 0
    assert "Traceback" not in log.read_text()


@pytest.mark.parametrize("installs", [True, False])
def test_without_python_its_installer_is_opened(repository, home, installs):
    programs = home / "bin"
    for version in ("3.11", "3.12", "3.13"):
        script(programs / f"python{version}", "exit 1")
    script(programs / "curl", 'echo "$@" > "$HOME/fetched"')
    script(programs / "open", f'cp "{programs}/installed" "{programs}/python3.12"' if installs else "")
    script(programs / "installed", '[ "$1" = -c ] || echo "ran $1"')

    result = launch(repository, home)
    assert "https://www.python.org/" in (home / "fetched").read_text()
    assert result.returncode == (0 if installs else 1)
    assert (f"ran {repository}/launchers/launch.py" if installs else "Python was not installed") in result.stdout
