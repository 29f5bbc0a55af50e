import os
import shutil
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a fresh clone would have it once committed."""
    copy = tmp_path_factory.mktemp("repository")
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=CHECKOUT, text=True).splitlines():
        if os.path.lexists(CHECKOUT / name):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy / name, follow_symlinks=False)
    # A git hook that runs these tests sets variables that would point git back at the checkout.
    env = {"PATH": os.environ["PATH"]}
    for step in (["init"], ["add", "."], ["-c", "user.name=Test", "-c", "user.email=test@invalid", "commit", "-mTest"]):
        subprocess.run(["git", *step], cwd=copy, env=env, check=True, capture_output=True)
    return copy
