"""Two web nodes and two workers on PostgreSQL and Redis, and the proxy configuration of docs/deployment.md."""

import re
import ssl
from contextlib import ExitStack

import pytest
from benchmarks.soak.kills import Trial
from clients import sample, wait_until
from manual import blocks
from running import Program, Server, free_port
from services import daemon, program

from touchplot.server.network.authority import Authority
from touchplot.server.store.access.invitations import WRONG_CODES_FROM_ONE_ADDRESS

NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log access.log; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;
    {}
}}
"""


class Cluster(ExitStack):
    def start(self, folder, services):
        self.folder, self.port, env = folder, free_port(), services.fresh()
        self.origin = f"https://localhost:{self.port}"
        worker_env = {**env, "OMP_NUM_THREADS": "1"}
        self.workers = [self.enter_context(Program(folder, "worker", env=worker_env)) for _ in range(2)]
        self.nodes = [
            self.enter_context(Server(folder, "--no-worker", "--proxy", self.origin, env=env)) for _ in range(2)
        ]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, services):
    with Cluster() as running:
        running.start(tmp_path_factory.mktemp("cluster"), services)
        yield running


def test_with_kills_an_upload_to_one_node_reaches_a_tablet_on_the_other_once(cluster):
    result = Trial(cluster.nodes, cluster.workers).run(uploads=8, kills=2, seed=0)
    assert result == {"uploads": 8, "kills": 2, "lost": 0, "doubled": 0, "not heard once": 0}


def test_a_revocation_on_one_node_closes_a_socket_on_the_other(cluster):
    here, there = cluster.nodes
    tablet = here.pair()
    with tablet.at(there.url).events() as heard:
        here.api("DELETE", f"members/{tablet.id}")
        assert wait_until(lambda: heard.closed)


def test_a_service_shows_no_secret_in_its_output_or_its_workers_arguments(cluster):
    assert "#" not in cluster.nodes[0].output()
    assert not any("postgres" in argument for argument in cluster.workers[0].worker().cmdline())


def test_everything_carries_on_after_postgresql_and_redis_were_away(cluster, services):
    here, there = cluster.nodes
    tablet = here.pair()
    here.wait_for_worker()
    with tablet.at(there.url).events() as heard:
        upload = tablet.upload(sample("fruit"))
        services.stop()
        try:
            refused = tablet.offer(sample("fruit"))
        finally:
            services.start()
        assert (refused.status_code, "Retry-After" in refused.headers) == (503, True)
        assert heard.wait_for("figure", upload=upload)
        assert heard.wait_for("figure", upload=tablet.upload(sample("fruit")))


def test_the_documented_nginx_configuration_serves_pages_sockets_and_uploads(cluster):
    folder, (first, second) = cluster.folder, cluster.nodes
    authority = Authority(folder, "localhost")
    (folder / "own.pem").write_bytes(authority.issue(["localhost"], []))
    (folder / "trusted.pem").write_text(ssl.DER_cert_to_PEM_cert(authority.der))
    (site,) = blocks("deployment.md", "nginx")
    for pattern, ours in {
        r"10\.0\.0\.11:8737": f"127.0.0.1:{first.port}",
        r"10\.0\.0\.12:8737": f"127.0.0.1:{second.port}",
        r"listen 443": f"listen 127.0.0.1:{cluster.port}",
        r"/etc/ssl/[\w/.-]+": str(folder / "own.pem"),
        r"/var/log/nginx/": "",
    }.items():
        site, count = re.subn(pattern, ours, site)
        assert count, pattern
    (folder / "nginx.conf").write_text(NGINX.format(site))
    owner = first.at(cluster.origin, folder / "trusted.pem")
    nginx = [program("nginx"), "-p", folder, "-e", "stderr", "-c", "nginx.conf"]

    with daemon(nginx, lambda: owner.get("/").ok, folder / "nginx.log"):
        tablet = owner.pair()
        for transport in ("websocket", "polling"):
            with tablet.events(transports=[transport]) as heard:
                assert heard.wait_for("failed", upload=tablet.upload(bytes(2_000_000)))
        link = owner.api("POST", "links", figure=tablet.figure("fruit"))["url"]
        assert owner.stranger("GET", link.removeprefix(cluster.origin)).ok
        signed_in = owner.stranger("POST", "/sign-in", data={"token": owner.token}, headers={"Origin": cluster.origin})
        assert "Secure" in signed_in.headers["Set-Cookie"]
        assert owner.get("/", headers={"Origin": first.url}).status_code == 403
        guesses = [
            owner.stranger("POST", "/api/v1/pair", json={"code": "1"}, headers={"X-Forwarded-For": f"127.0.1.{number}"})
            for number in range(WRONG_CODES_FROM_ONE_ADDRESS + 1)
        ]
        assert [guess.status_code for guess in guesses[-2:]] == [401, 429]
    assert not any(link.split("/")[-2] in log.read_text() for log in folder.glob("*.log"))
