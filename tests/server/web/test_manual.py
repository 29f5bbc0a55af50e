"""The examples of docs/api.md, against a real server."""

import json
import re

import pytest
from clients import sample
from manual import DOCS, run_examples


@pytest.fixture
def run(server, tmp_path):
    (tmp_path / "chart.png").write_bytes(sample("rainfall"))
    variables = {"SERVER": server.url, "TOUCHPLOT_TOKEN": server.token, "no_proxy": "*"}
    return lambda language: run_examples("api.md", language, tmp_path, **variables).splitlines()


def test_the_shell_example_sends_a_file_and_lists_figures(run, server):
    accepted, listed = map(json.loads, run("sh"))
    assert (server.outcome(accepted["id"])["state"], set(listed)) == ("done", {"figures", "next"})


def test_the_python_examples_print_what_the_page_says(run, tmp_path):
    promised = re.findall(r"(?m)^ *print\(.*\)  # (.*)$", (DOCS / "api.md").read_text("utf-8"))
    assert len(promised) > 5
    assert run("python") == promised
    assert "<title>Rainfall</title>" in (tmp_path / "chart.svg").read_text("utf-8")


def test_the_page_names_every_route_of_the_api(server):
    page = (DOCS / "api.md").read_text("utf-8")
    paths = server.stranger("GET", "/openapi.json").json()["paths"]
    named = (path.removeprefix("/api/v1").replace("{format}", "svg") for path in paths)
    assert [path for path in named if not re.search(rf"{re.escape(path)}[`?]", page)] == []
