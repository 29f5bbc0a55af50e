"""Runs schemathesis against the OpenAPI document, as the owner, and looks for server errors."""

import argparse
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from running import Server
from services import Services
from stock import add_figure

# Real ids, so that the requests get past "not found". Deletions are left to find their own.
CONFIGURATION = """
[[operations]]
include-path-regex = "^/api/v1/figures/"
exclude-method = "DELETE"
parameters = {{ id = "{figure}", tablet = "{tablet}", format = "svg" }}

[[operations]]
include-path-regex = "^/api/v1/collections/"
exclude-method = "DELETE"
parameters = {{ id = "{collection}", tablet = "{tablet}" }}

[[operations]]
include-path-regex = "^/shared/.*(index|figures/)"
parameters = {{ secret = "{secret}", id = "{figure}" }}
"""


def fuzz(server, *options):
    ids = {"figure": add_figure(server), "tablet": server.pair().id}
    ids["collection"] = server.api("POST", "collections", title="Week 1", figures=[ids["figure"]])["id"]
    ids["secret"] = server.api("POST", "links", collection=ids["collection"])["url"].split("/")[-2]
    (server.folder / "schemathesis.toml").write_text(CONFIGURATION.format(**ids))
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json", *options]
    command += ["--url", server.url, "--header", f"Authorization: Bearer {server.token}", "--max-redirects", "0"]
    command += ["--checks", "not_a_server_error,response_schema_conformance", "--suppress-health-check", "all"]
    # With no worker, /healthz answers 503 as it should.
    command += ["--exclude-path", "/healthz"]
    return subprocess.run(
        command, cwd=server.folder, env={"NO_PROXY": "*"}, capture_output=True, text=True, check=False
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cluster", action="store_true", help="on PostgreSQL and Redis")
    parser.add_argument("--examples", default="100", help="for each operation")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        env = stack.enter_context(Services()).fresh() if given.cluster else {}
        server = stack.enter_context(Server(Path(folder), "--no-worker", env=env))
        result = fuzz(server, "--max-examples", given.examples)
        print(result.stdout, result.stderr)
        if result.returncode:
            print(server.output())
    return result.returncode


if __name__ == "__main__":
    sys.exit(main())
