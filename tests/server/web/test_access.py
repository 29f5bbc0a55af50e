"""Signing in, and what another web site can do."""

import socket
import stat

import pytest
from clients import Client, wait_until
from running import Server, touchplot
from sqlalchemy import update
from stock import add_figure, database_of

from touchplot.server.store.tables import Content


@pytest.fixture
def cookie(server):
    """The header of a browser that followed the printed link."""
    response = server.stranger("POST", "/sign-in", data={"token": server.link_token})
    return {"Cookie": response.headers["Set-Cookie"].split(";")[0]}


@pytest.mark.parametrize("header", ["Bearer wrong", "Bearer ", "Bearer é", "Basic YTpi", "Bearer a=b"])
def test_a_wrong_token_is_refused(server, header):
    response = server.stranger("GET", "/api/v1/figures", headers={"Authorization": header})
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert set(response.json()) == {"message", "detail"}


def test_signing_in_sets_a_safe_cookie_that_is_not_the_token(server):
    response = server.stranger("POST", "/sign-in", data={"token": server.token, "next": "/read"})
    cookie = response.headers["Set-Cookie"]
    assert (response.status_code, response.headers["Location"]) == (303, "/read")
    assert {"HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
    assert server.token not in cookie


@pytest.mark.parametrize("form", [{}, {"token": ""}, {"token": "wrong"}])
def test_a_wrong_sign_in_sets_no_cookie(server, form):
    response = server.stranger("POST", "/sign-in", data=form)
    assert response.status_code == 401
    assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize("target", ["//other.invalid", "/\\other.invalid", "https://other.invalid"])
def test_signing_in_never_leads_to_another_site(server, target):
    response = server.stranger("POST", "/sign-in", data={"token": server.token, "next": target})
    assert response.headers["Location"] == "/"


def test_signing_out_ends_the_session_on_the_server(server, cookie):
    with server.events(auth=None, headers=dict(cookie)) as heard:
        server.stranger("POST", "/sign-out", headers={**cookie, "Origin": server.url})
        assert wait_until(lambda: heard.closed)
    assert server.stranger("GET", "/", headers=cookie).status_code == 401


@pytest.mark.parametrize("origin", [None, "null", "https://other.invalid", "http://127.0.0.1:1"])
def test_the_cookie_changes_nothing_from_another_origin(server, cookie, rainfall, origin):
    path = f"/api/v1/figures/{rainfall}"
    assert server.stranger("DELETE", path, headers={**cookie, "Origin": origin}).status_code == 403
    assert server.get(path).status_code == 200


@pytest.mark.parametrize("path", ["/api/v1/figures", "/healthz", "/socket.io/?EIO=4&transport=polling"])
def test_another_host_name_or_origin_is_refused(server, path):
    assert server.get(path, headers={"Host": f"localhost:{server.port}"}).status_code == 200
    assert server.get(path, headers={"Host": "rebound.invalid"}).status_code == 400
    assert server.get(path, headers={"Origin": "https://other.invalid"}).status_code == 403
    assert "--proxy" in server.get(path, headers={"X-Forwarded-For": "127.0.0.9"}).json()["message"]


@pytest.mark.parametrize("path", ["/", "/read", "/connect", "/sign-in", "/pair", "/setup", "/nowhere"])
def test_pages_have_a_strict_policy(server, path):
    headers = server.get(path, headers={"Accept": "text/html"}).headers
    assert headers["Content-Type"].startswith("text/html")
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_the_data_folder_is_private_and_holds_no_token(server, cookie, rainfall):
    invitation = server.api("POST", "invitations", name="Unused")
    link = server.api("POST", "links", figure=rainfall)["url"]
    secrets = [server.token, server.link_token, cookie["Cookie"].split("=")[1], server.pair().token]
    secrets += [invitation["links"][0]["url"].partition("#")[2], link.split("/")[-2]]
    assert stat.S_IMODE(server.data.stat().st_mode) == 0o700
    for file in server.data.iterdir():
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert not any(secret.encode() in file.read_bytes() for secret in secrets)
    assert "TOUCHPLOT_TOKEN" not in server.worker().environ()


def test_the_command_line_gives_a_new_link_and_can_end_the_old_ones(web):
    old = Client(web.url, web.link_token)
    with old.events() as heard:
        origin, _, token = touchplot("link", "--data", web.data, "--sign-out").stdout.strip().partition("/sign-in#")
        wait_until(lambda: heard.closed)
    assert Client(origin, token).api("GET", "me")["role"] == "owner"
    assert [client.get("/").status_code for client in (old, web)] == [401, 200]


def test_a_link_for_a_folder_with_no_server_is_refused(tmp_path):
    assert "no Touchplot data" in touchplot("link", "--data", tmp_path / "mistyped").stderr
    assert not (tmp_path / "mistyped").exists()


def test_a_links_secret_is_not_logged_even_when_its_request_fails(tmp_path):
    with Server(tmp_path, "--no-worker") as server:
        path = server.api("POST", "links", figure=add_figure(server))["url"].removeprefix(server.url)
        with database_of(server) as database:
            database.write(lambda session: session.execute(update(Content).values(chart="damaged")))
        assert server.stranger("GET", path).status_code == 500
        with socket.create_connection(("127.0.0.1", server.port)) as raw:
            raw.sendall(f"GET {path} and more HTTP/1.1\r\n\r\n".encode())
            assert b"400" in raw.recv(100)
    assert "GET /shared/<secret>/figure.svg failed" in server.output()
    assert path.split("/")[2] not in server.output()
