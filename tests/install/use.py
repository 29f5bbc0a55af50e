"""Uses the given `touchplot` command in the current folder. The test runs this inside a network namespace."""

import re
import subprocess
from pathlib import Path

from clients import sample
from running import Server


def use(command):
    Path("rainfall.png").write_bytes(sample("rainfall"))
    subprocess.run([command, "convert", "rainfall.png"], check=True)
    with Server(Path.cwd(), "--lan", command=[command]) as server:
        figure = server.figure("rainfall")
        Path("served.svg").write_bytes(server.get(f"/api/v1/figures/{figure}.svg").content)
        for page in ("/", f"/read/{figure}", "/connect", "/setup", "/sign-in"):
            assets = re.findall(r'"(/static/[^"]+)"', server.get(page).text)
            assert {server.get(path).status_code for path in assets} == {200}, page
