"""Serving tablets, and serving behind a proxy. Every address here is on loopback."""

import socket
import ssl
from contextlib import closing
from types import SimpleNamespace

import gevent.socket
import gevent.ssl
import psutil
import pytest
import requests
from clients import Client, wait_until
from cryptography import x509
from running import LAN_ADDRESS, Server, touchplot
from stock import add_figure

from touchplot.recognizer.errors import SetupError
from touchplot.server.network import addresses, authority, doors
from touchplot.server.network.authority import Authority
from touchplot.server.network.identity import context_for
from touchplot.server.settings import NetworkOptions

NAME = addresses.local_name()


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return sorted(each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN)


def trusting(certificate, kind=ssl.SSLContext):
    context = kind(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    context.load_verify_locations(cadata=certificate)
    return context


def shake_hands(server_context, client_context, name):
    """In memory."""
    there, back = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = client_context.wrap_bio(back, there, server_hostname=name)
    for side in (client, server_context.wrap_bio(there, back, server_side=True)):
        with pytest.raises(ssl.SSLWantReadError):
            side.do_handshake()
    client.do_handshake()


@pytest.fixture
def lan(web):
    web.api("PUT", "network", lan=True)
    return web


def test_tablets_are_served_only_while_the_owner_says_so_across_restarts(tmp_path):
    with Server(tmp_path, "--no-worker") as server:
        assert (listening(server), list(server.data.glob("*.pem"))) == (["127.0.0.1"], [])
        server.api("PUT", "network", lan=True)
        tablet = server.on_lan(server).pair()
        trusted = server.get("/setup/touchplot.crt").content
    server.start()
    with server, tablet.events() as heard:
        assert (listening(server), server.get("/setup/touchplot.crt").content) == (["127.0.0.1", LAN_ADDRESS], trusted)
        assert {file.stat().st_mode & 0o777 for file in server.data.iterdir()} == {0o600}
        server.api("PUT", "network", lan=False)
        assert listening(server) == ["127.0.0.1"]
        wait_until(lambda: heard.closed)
    assert "Traceback" not in server.output()


def test_links_use_the_name_then_the_address(lan):
    origins = [f"https://{host}:{lan.port}" for host in (NAME, LAN_ADDRESS)]
    invitation, link = lan.api("POST", "invitations", name="A"), lan.api("POST", "links", figure=add_figure(lan))
    assert [each["url"].partition("/pair#")[0] for each in invitation["links"]] == origins
    assert [url.partition("/shared/")[0] for url in (link["url"], *link["fallbacks"])] == origins
    assert lan.on_lan(lan).get("/read", headers={"Host": f"{NAME.upper()}:{lan.port}"}).status_code == 200


def test_without_encryption_the_network_gets_the_setup_page_and_nothing_else(lan):
    plain = lan.at(f"http://{LAN_ADDRESS}:{lan.port}")
    page = plain.stranger("GET", "/setup").text
    assert all(
        words in page for words in ("Full Trust", "firewall", "guest Wi-Fi", "lid", f"https://{NAME}:{lan.port}")
    )
    certificate = x509.load_der_x509_certificate(plain.stranger("GET", "/setup/touchplot.crt").content)
    assert certificate.fingerprint(certificate.signature_hash_algorithm) == bytes.fromhex(
        lan.api("GET", "network")["fingerprint"]
    )

    assert {plain.get(path).headers["Location"] for path in ("/", "/read", "/pair", "/sign-in")} == {"/setup"}
    for method, path in [("GET", "/api/v1/figures"), ("POST", "/pair"), ("GET", "/socket.io/?EIO=4&transport=polling")]:
        assert plain.request(method, path, headers={"Host": "localhost"}).status_code == 403
    assert plain.get("/setup/../api/v1/figures").status_code != 200


def test_over_https_the_cookie_is_secure_and_bound_to_its_host(lan):
    code = lan.api("POST", "invitations", name="A")["code"]
    response = lan.on_lan(lan).stranger("POST", "/pair", data={"code": code})
    assert response.headers["Location"] == "/read"
    assert response.headers["Set-Cookie"].startswith("__Host-")
    assert {"Secure", "HttpOnly", "SameSite=Lax", "Path=/"} <= set(response.headers["Set-Cookie"].split("; "))


def test_a_client_that_does_not_trust_the_authority_is_no_fault(lan):
    with pytest.raises(requests.exceptions.SSLError):
        Client(f"https://{LAN_ADDRESS}:{lan.port}").get("/read")


def test_a_new_address_gets_a_certificate_from_the_same_authority(tmp_path, monkeypatch):
    def names_at(address, name):
        with context.wrap_socket(
            gevent.socket.create_connection((address, network.port)), server_hostname=name
        ) as line:
            return [value for _, value in line.getpeercert()["subjectAltName"]]

    here = ["127.0.0.3"]
    monkeypatch.setattr(doors, "private_addresses", lambda: here)
    with closing(doors.Network(NetworkOptions(lan=True), tmp_path)) as network:
        network.open(app=lambda *_: [])
        context = trusting(network.authority.der, gevent.ssl.SSLContext)
        assert names_at("127.0.0.3", NAME) == [NAME, "127.0.0.1", "127.0.0.3"]
        # Asleep, and then awake on another network.
        for here in ([], ["127.0.0.4"]):  # noqa: B007
            network.refresh()
        assert names_at("127.0.0.4", NAME) == names_at("127.0.0.4", "127.0.0.4") == [NAME, "127.0.0.1", "127.0.0.4"]
        with pytest.raises(ConnectionRefusedError):
            names_at("127.0.0.3", NAME)


@pytest.mark.parametrize(
    ("name", "allowed"),
    [
        ("desk.local", True),
        ("192.168.7.7", True),
        ("other.local", False),
        ("bank.invalid", False),
        ("192.0.2.1", False),
    ],
)
def test_even_with_its_key_the_authority_vouches_only_for_this_machine(tmp_path, monkeypatch, name, allowed):
    ours = Authority(tmp_path, "desk.local")
    monkeypatch.setattr(authority, "is_private", lambda _: True)
    (tmp_path / "server.pem").write_bytes(ours.issue([], [name]) if name[0].isdigit() else ours.issue([name], []))
    contexts = context_for(tmp_path / "server.pem"), trusting(ours.der)
    if allowed:
        shake_hands(*contexts, name)
    else:
        with pytest.raises(ssl.SSLCertVerificationError, match="permitted subtree violation"):
            shake_hands(*contexts, name)


def test_only_private_addresses_of_real_interfaces_that_are_up_are_used(monkeypatch):
    cards = {"lo": "127.0.0.1", "wan": "192.0.2.1", "docker0": "172.17.0.1", "vpn": "10.1.1.1", "wifi": "192.168.1.5"}
    cards["unplugged"] = "192.168.2.5"
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "unplugged") for name in cards}
    )
    assert addresses.private_addresses() == ["192.168.1.5", "10.1.1.1"]


def test_the_users_own_certificate_is_served_under_its_name_and_renewed_without_a_restart(tmp_path):
    def served():
        with trusting(school.der).wrap_socket(socket.socket(), server_hostname="charts.school.invalid") as line:
            line.connect((LAN_ADDRESS, server.port))
            return line.getpeercert()["serialNumber"]

    school, cert = Authority(tmp_path, "school.invalid"), tmp_path / "own.pem"
    cert.write_bytes(school.issue(["charts.school.invalid"], []))
    with Server(tmp_path, "--no-worker", "--lan", "--cert", cert) as server:
        status = server.api("GET", "network")
        assert [each["url"] for each in status["setup"]] == [f"https://charts.school.invalid:{server.port}/setup"]
        assert (status["fingerprint"], list(server.data.glob("*.pem"))) == (None, [])
        first = served()
        authority.write_private(cert, school.issue(["charts.school.invalid"], []))
        wait_until(lambda: served() != first, pause=0.3)


def test_plain_http_serves_tablets_when_it_is_asked_for(tmp_path):
    with Server(tmp_path, "--no-worker", "--lan", "--plain-http") as server:
        plain = server.at(f"http://{LAN_ADDRESS}:{server.port}")
        assert plain.pair().figures() == []
        assert plain.api("POST", "invitations", name="A")["links"][0]["url"].startswith(f"http://{NAME}:")


@pytest.mark.parametrize(
    ("options", "token", "remedy"),
    [
        ({"proxy": "http://charts.invalid"}, None, "--plain-http"),
        ({"proxy": "https://charts.invalid/path"}, None, "no path"),
        ({"bind": LAN_ADDRESS}, None, "--proxy"),
        ({"proxy": "https://charts.invalid", "lan": True}, None, "through its proxy"),
        ({"proxy": "https://charts.invalid"}, "secret", "too short"),
        ({"lan": True}, "secret", "too short"),
        ({"lan": True, "cert": __file__}, None, "certificate for tablets"),
    ],
)
def test_an_unsafe_or_broken_setup_is_refused(tmp_path, options, token, remedy):
    if "cert" in options:
        options = {**options, "cert": tmp_path / options["cert"]}
    chosen = NetworkOptions(lan_address=(LAN_ADDRESS,), **options)
    with pytest.raises(SetupError, match=remedy), closing(doors.Network(chosen, tmp_path, token)) as network:
        network.open(app=lambda *_: [])


def test_a_database_without_redis_is_refused(tmp_path):
    assert "go together" in touchplot("worker", "--data", tmp_path, "--database", "postgresql:///x").stderr
