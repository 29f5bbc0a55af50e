"""What several folders of tests share. Starting a server loads the models, so there is one for the whole run."""

import pytest
from running import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        running.wait_for_worker()
        yield running
    assert "Traceback" not in running.output()
    assert running.token not in running.output()


@pytest.fixture(scope="session")
def rainfall(server):
    """The id of a figure that no test deletes."""
    return server.figure("rainfall")
