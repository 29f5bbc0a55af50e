"""Every route and every event against every role, on a real server.

The rows come from the app, so a new route or event fails here until it is in the tables of docs/access.md.
Each answer is measured, and the docs are what it is compared with.
"""

import re
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import get_args

import pytest
from clients import Client
from manual import DOCS
from socketio.exceptions import ConnectionError as Refused
from stock import add_upload, database_of, small_chart

from touchplot.server.aiming.cameras import Aiming
from touchplot.server.concurrency.threads import Transactions
from touchplot.server.network.doors import Network
from touchplot.server.settings import NetworkOptions, Storage
from touchplot.server.store import events
from touchplot.server.store.access import invitations, links, members, tokens
from touchplot.server.store.database import Database
from touchplot.server.store.library import bin, collections
from touchplot.server.store.tables import OWNER, Content, EventName
from touchplot.server.web.access import BUILT_IN
from touchplot.server.web.app import create_app
from touchplot.server.worker.queue import Queue

ROLES = ("stranger", "revoked", "other tablet", "its tablet", "caregiver", "owner")
# The lists that a tablet may call. They are judged by what they hold.
LISTS = {"GET /api/v1/figures": "figure", "GET /api/v1/uploads": "upload", "GET /api/v1/collections": "collection"}


def documented(heading):
    section = (DOCS / "access.md").read_text("utf-8").partition(f"## {heading}\n")[2].partition("\n#")[0]
    header, _, *rows = (
        [cell.strip(" `") for cell in line.strip("|").split("|")] for line in re.findall(r"(?m)^\|.*", section)
    )
    assert tuple(header[1:]) == ROLES
    return {name: cells for name, *cells in rows}


def as_markdown(table):
    return "\n".join(f"| `{name}` | {' | '.join(cells)} |" for name, cells in table.items())


def member(session, role):
    return invitations.redeem(session, invitations.create(session, OWNER, role, role).long, "here")


@dataclass
class Scene:
    """A new member of each role, and things that belong to "its tablet"."""

    tokens: dict
    ids: dict

    @classmethod
    def make(cls, session):
        cast = {role: member(session, "tablet" if "tablet" in role else "caregiver") for role in ROLES[1:-1]}
        members.revoke(session, cast["revoked"].member.id)
        tablet = cast["its tablet"].member.id
        figure, single, binned = add_upload(session, tablet, [small_chart()] * 3).figures
        session.get(Content, figure).thumbnail = b"small"
        bin.put(session, binned)
        collection = collections.create(session, "Week 1", [figure]).id
        collections.send(session, collection, tablet)
        link, figure_secret = links.create(session, OWNER, figure, None)
        ids = {"figure": figure, "collection": collection, "link": link, "member": tablet}
        ids |= {"single": single, "binned": binned}
        ids |= {"upload": add_upload(session, tablet).id, "figure secret": figure_secret}
        ids |= {"index secret": links.create(session, OWNER, None, collection)[1]}
        held = {role: pairing.token for role, pairing in cast.items()}
        return cls({**held, "stranger": None, "owner": tokens.issue(session, OWNER, "session")}, ids)

    def path(self, route):
        noun = re.search(r"(upload|collection|link|member)s/\{id\}|$", route)[1] or "figure"
        if noun == "figure":
            noun = {"restore": "binned", "{tablet}": "single"}.get(route.rpartition("/")[2], noun)
        secret = self.ids["figure secret" if route.endswith("figure.svg") else "index secret"]
        others = {"tablet": self.ids["member"], "figure": self.ids["figure"], "format": "svg", "filename": "icon.svg"}
        return route.format(id=self.ids[noun], secret=secret, **others)

    def body(self, route):
        """What makes the request a valid one, with no secret in it."""
        return {
            "POST /api/v1/uploads": {"files": {"file": ("a.png", b"")}},
            "PUT /api/v1/figures/{id}": {"json": {"revision": 1, "chart": small_chart().model_dump(mode="json")}},
            "POST /api/v1/collections": {"json": {"title": "New"}},
            "PATCH /api/v1/collections/{id}": {"json": {"title": "New"}},
            "POST /api/v1/collections/{id}/figures": {"json": {"figures": []}},
            "POST /api/v1/figures": {"json": {"table": "x,y\n1,2\n3,4"}},
            "POST /api/v1/figures/{id}/edits": {"json": {"revision": 1, "edit": {"op": "approve"}}},
            "PUT /api/v1/figures/{id}/saved": {"json": {"revision": 1}},
            "POST /api/v1/uploads/{id}/retry": {"json": {}},
            "POST /api/v1/uploads/{id}/figure": {"json": {}},
            "PATCH /api/v1/members/{id}": {"json": {"test_mode": True}},
            "POST /api/v1/links": {"json": {"figure": self.ids["figure"]}},
            "POST /api/v1/invitations": {"json": {"name": "New"}},
            "PUT /api/v1/network": {"json": {"lan": False}},
            "POST /api/v1/pair": {"json": {"code": "none"}},
        }.get(route, {})


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    storage = Storage(tmp_path_factory.mktemp("app"))
    with closing(Database.open(storage)) as database, closing(Network(NetworkOptions(), storage.data)) as network:
        yield create_app(Transactions(database), Queue(storage), network, Aiming())


def verdict(route, response, scene):
    if response.status_code in (401, 403, 404):
        assert not any(secret in response.text for secret in scene.ids.values())
        return "no"
    assert response.status_code < 400 or route == "GET /healthz", (route, response.text)
    if route in LISTS and scene.ids[LISTS[route]] not in response.text:
        return "no"
    return "no" if route == "GET /" and response.is_redirect else "yes"


def test_every_route_against_every_role(app, web):
    routes = [
        f"{method} {re.sub(r'<(?:[a-z]+:)?([a-z]+)>', lambda part: '{' + part[1] + '}', rule.rule)}"
        for rule in app.url_map.iter_rules()
        for method in sorted(rule.methods - {"HEAD", *(["OPTIONS"] if rule.endpoint in BUILT_IN else [])})
    ]
    measured = {route: [] for route in routes}
    with database_of(web) as database:
        scene = database.write(Scene.make)
        for route in routes:
            method, pattern = route.split()
            web.api("PUT", "network", lan=True)
            for role in ROLES:
                client, path = Client(web.url, scene.tokens[role]), scene.path(pattern)
                response = client.request(method, path, **scene.body(route))
                measured[route].append(verdict(route, response, scene))
                if method == "GET":
                    assert client.request("HEAD", path).status_code == response.status_code
                elif response.ok:
                    scene = database.write(Scene.make)
    assert measured == documented("Routes"), as_markdown(measured)


@pytest.mark.parametrize("live", [True, False], ids=["live", "catching up"])
def test_every_event_against_every_role(app, web, live):
    assert set(app.extensions["socketio"].server.handlers["/"]) == {"connect", "disconnect", "aim"}

    with database_of(web) as database, ExitStack() as sockets:
        scene = database.write(Scene.make)
        since = database.read(events.latest)

        def connect():
            heard = {}
            for role in ROLES:
                try:
                    heard[role] = sockets.enter_context(Client(web.url, scene.tokens[role]).events(since))
                except Refused:
                    heard[role] = None
            return heard

        heard = connect() if live else None
        for charts in ([], [small_chart()]):
            database.write(add_upload, scene.ids["member"], charts)
        web.api("DELETE", f"figures/{scene.ids['figure']}")
        web.api("PATCH", f"members/{scene.ids['member']}", test_mode=True)
        web.api("PUT", f"figures/{scene.ids['single']}/check-request")
        database.write(member, "tablet")
        # Last, and to everyone, so that whoever has heard it has heard all that they will.
        for name, audience in (("access", events.NODES), ("reset", events.EVERYONE)):
            database.write(events.record, name, [audience])
        heard = heard or connect()
        for socket in heard.values():
            if socket is not None:
                socket.wait_for("reset")

    names = [name for name in get_args(EventName) if name != "access"]
    measured = {name: ["yes" if heard[role] and heard[role].named(name) else "no" for role in ROLES] for name in names}
    assert not any(socket.named("access") for socket in heard.values() if socket)
    assert measured == documented("Events"), as_markdown(measured)


def test_a_view_that_names_no_role_is_closed_to_all(tmp_path):
    with closing(Database.open(Storage(tmp_path))) as database, closing(Network(NetworkOptions(), tmp_path)) as network:
        app = create_app(Transactions(database), Queue(Storage(tmp_path)), network, Aiming())
        app.add_url_rule("/forgotten", "forgotten", lambda: "secret")
        headers = {"Authorization": f"Bearer {database.write(tokens.issue_link)}"}
        assert app.test_client().get("/forgotten", "http://127.0.0.1", headers=headers).status_code == 403


def test_only_the_owner_lets_a_caregiver_in(web):
    caregiver, colleague = web.pair(role="caregiver"), web.pair(role="caregiver")
    assert caregiver.request("POST", "/api/v1/invitations", json={"name": "A", "role": "caregiver"}).status_code == 403
    assert caregiver.request("POST", f"/api/v1/members/{colleague.id}/invitations").status_code == 403
    assert web.request("POST", "/api/v1/invitations", json={"name": "A", "role": "owner"}).status_code == 422
    for client in (caregiver, web):
        assert client.request("POST", f"/api/v1/members/{OWNER}/invitations").status_code == 409
    assert web.request("DELETE", f"/api/v1/members/{OWNER}").status_code == 409
    assert caregiver.stranger("POST", "/sign-in", data={"token": caregiver.token}).status_code == 401
