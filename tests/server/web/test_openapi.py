"""schemathesis, driven by our OpenAPI document, looks for server errors."""

from benchmarks.soak.fuzz import fuzz
from running import Server


def test_schemathesis_finds_no_server_error(tmp_path, services):
    # PostgreSQL is the stricter of the two about text and numbers.
    with Server(tmp_path, "--no-worker", env=services.fresh()) as server:
        result = fuzz(server, "--phases", "fuzzing", "--max-examples", "10", "--seed", "0")
    assert result.returncode == 0, result.stdout
    assert "Traceback" not in server.output()
