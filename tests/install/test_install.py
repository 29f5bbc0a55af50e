"""An installed copy, outside the checkout and with no network. It borrows only its dependencies from this venv."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
SHIPPED = ("server", "recognizer", "svg", "static", "templates", "models")
ONLY_LOOPBACK = ["unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def isolation():
    """A network namespace where the system permits one. The witness checks the addresses either way."""
    permitted = shutil.which("unshare") and subprocess.run([*ONLY_LOOPBACK, "true"], check=False).returncode == 0
    return ONLY_LOOPBACK if permitted else []


def install(source, folder):
    """Into a new environment. Returns its `touchplot` command and its folder of packages."""
    home = folder / "venv"
    venv.create(home, symlinks=True)
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--no-compile"]
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    # A folder named in a .pth file is searched, but its own .pth files, and so the editable install, are not.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib") + "\n")
    run(sys.executable, "-m", "pip", "--python", home, "install", *offline, source, cwd=folder)
    return home / "bin" / "touchplot", packages


def files_in(root):
    paths = (path for folder in SHIPPED for path in (root / folder).rglob("*"))
    return {path.relative_to(root) for path in paths if path.is_file() and "__pycache__" not in path.parts}


def test_an_install_from_git_holds_every_file(repository, tmp_path):
    command, packages = install(f"git+{repository.as_uri()}", tmp_path)
    assert files_in(packages / "touchplot") == files_in(repository)
    assert "convert" in run(command, "--help", cwd=tmp_path)


def test_the_wheel_holds_every_file_and_converts_and_serves_offline(repository, isolation, tmp_path):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", repository, cwd=tmp_path)
    command, packages = install(next((tmp_path / "dist").glob("*.whl")), tmp_path)
    assert files_in(packages / "touchplot") == files_in(repository)

    shutil.copy(HERE / "witness.py", packages)
    (packages / "witness.pth").write_text("import witness\n")
    log = tmp_path / "witness.log"
    # The path is set in the script's own process: in the environment, the installed copy would inherit it.
    script = f"import sys; sys.path[:0] = {[str(HERE), str(HERE.parent)]!r}; from use import use; use(sys.argv[1])"
    env = {**os.environ, "WITNESS_LOG": str(log)}
    run(*isolation, sys.executable, "-c", script, command, cwd=tmp_path, env=env)

    assert "<title>Rainfall</title>" in (tmp_path / "rainfall.svg").read_text()
    assert "<title>Rainfall</title>" in (tmp_path / "served.svg").read_text()
    seen = [line.split("\t") for line in log.read_text().splitlines()]
    opened = {Path(what) for kind, what in seen if kind == "open"}
    assert {packages / "touchplot/models/chartnet.pt", packages / "touchplot/server/worker/process.py"} <= opened
    assert not [path for path in opened for folder in SHIPPED if path.is_relative_to(CHECKOUT / folder)]
    assert {what for kind, what in seen if kind == "reach"} <= {"127.0.0.1", "127.0.0.2"}
