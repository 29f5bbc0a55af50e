"""Who gets in, and what another web site can do."""

import re
import stat

import pytest

from touchplot.server.dispatch import Queue
from touchplot.server.web.access import PUBLIC
from touchplot.server.web.app import create_app


@pytest.fixture
def cookie(server):
    """The header of a browser that followed the printed link."""
    response = server.stranger("POST", "/sign-in", data={"token": server.link_token})
    return {"Cookie": response.headers["Set-Cookie"].split(";")[0]}


def test_every_route_but_the_public_few_needs_the_token(server, database, rainfall):
    assert sorted(PUBLIC) == ["access.sign_in", "access.sign_in_page", "health.healthz", "openapi.spec", "static"]
    rules = create_app(database, Queue(database), hosts=["localhost"]).url_map.iter_rules()
    answers = {
        (method, rule.rule): server.stranger(method, re.sub(r"<.*?>", "svg", rule.rule.replace("<id>", rainfall)))
        for rule in rules
        if rule.endpoint not in PUBLIC
        for method in rule.methods
    }
    assert ("GET", "/read/<id>") in answers
    assert {route: answer.status_code for route, answer in answers.items()} == dict.fromkeys(answers, 401)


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
    assert server.stranger("GET", "/", headers=cookie).status_code == 200
    server.stranger("POST", "/sign-out", headers={**cookie, "Origin": server.url})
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


@pytest.mark.parametrize("path", ["/", "/read", "/sign-in", "/nowhere"])
def test_pages_have_a_strict_policy(server, path):
    headers = server.get(path, headers={"Accept": "text/html"}).headers
    assert headers["Content-Type"].startswith("text/html")
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_the_data_folder_is_private_and_holds_no_token(server, cookie):
    secrets = [server.token, server.link_token, cookie["Cookie"].split("=")[1]]
    assert stat.S_IMODE(server.data.stat().st_mode) == 0o700
    for file in server.data.iterdir():
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert not any(secret.encode() in file.read_bytes() for secret in secrets)
    assert "TOUCHPLOT_TOKEN" not in server.worker().environ()
