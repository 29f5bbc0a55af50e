"""What several folders of tests share. A server with a worker loads the models, so there is one for the whole run."""

from contextlib import contextmanager

import pytest
from running import Server


@contextmanager
def well_behaved(folder, *options):
    with Server(folder, *options) as running:
        yield running
    assert "Traceback" not in running.output()
    assert running.token not in running.output()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with well_behaved(tmp_path_factory.mktemp("server")) as running:
        running.wait_for_worker()
        yield running


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    """A module's own server, with no worker: `stock` gives it figures."""
    with well_behaved(tmp_path_factory.mktemp("web"), "--no-worker") as running:
        yield running


@pytest.fixture(scope="session")
def rainfall(server):
    """The id of a figure that no test deletes."""
    return server.figure("rainfall")
