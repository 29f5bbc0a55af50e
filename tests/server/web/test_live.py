"""Socket.IO, as a client with no browser uses it."""

import pytest
import websocket
from clients import PATIENCE_SECONDS, Client, sample, wait_until
from socketio.exceptions import ConnectionError as Refused
from stock import add_figure, add_upload, database_of

from touchplot.server.web.live.messages import BATCH
from touchplot.server.web.live.sockets import MAX_MESSAGE_BYTES


def test_a_client_pairs_uploads_follows_a_correction_catches_up_and_hears_of_a_deletion(server):
    server.api("PUT", "network", lan=True)
    tablet = server.on_lan(Client(server.url))
    tablet.token = tablet.api("POST", "pair", code=server.api("POST", "invitations", name="App")["code"])["token"]

    with tablet.events() as heard:
        upload = tablet.upload(sample("rainfall"))
        first = heard.wait_for("figure", upload=upload)
        figure = first["id"]
        assert (first["revision"], first["svg"]) == (1, tablet.get(f"/api/v1/figures/{figure}.svg").text)
        server.retitle(figure, "Rain")
        second = heard.wait_for("figure", id=figure, revision=2)
    assert [data.get("stage", name) for name, data in heard][:6] == [
        "queued",
        "looking",
        "reading",
        "tracing",
        "checking",
        "figure",
    ]
    assert "<title>Rain</title>" in second["svg"]

    server.retitle(figure, "Rain in two cities")
    with tablet.events(since=second["seq"], transports=["polling"]) as heard:
        assert "<title>Rain in two cities</title>" in heard.wait_for("figure", id=figure, revision=3)["svg"]
        server.api("DELETE", f"figures/{figure}")
        heard.wait_for("removed", id=figure)
    assert [name for name, _ in heard] == ["figure", "removed"]
    assert tablet.get(f"/api/v1/figures/{figure}.svg").status_code == 404
    server.api("PUT", "network", lan=False)


def test_a_client_resumes_after_its_last_event_in_order_while_more_happen(web):
    with database_of(web) as database:
        with web.events() as heard:
            last = heard.wait_for("failed", upload=database.write(add_upload).id)
        deleted, kept = add_figure(web), add_figure(web)
        web.api("DELETE", f"figures/{deleted}")
        uploads = database.write(lambda session: [add_upload(session).id for _ in range(BATCH)])
        with web.events(since=last["seq"]) as heard:
            uploads += [database.write(add_upload).id for _ in range(5)]
            heard.wait_for("failed", upload=uploads[-1])

    numbers = [data["seq"] for _, data in heard]
    assert numbers == sorted(set(numbers))
    assert [data["upload"] for data in heard.named("failed")] == uploads
    assert [(name, data["id"]) for name, data in heard if "id" in data] == [("figure", kept), ("removed", deleted)]


def test_a_figure_that_was_taken_back_is_not_replayed(web):
    tablet, figure = web.pair(), add_figure(web)
    for method in ("PUT", "DELETE"):
        web.api(method, f"figures/{figure}/tablets/{tablet.id}")
    web.retitle(figure, "The answers")
    with tablet.events(since=0) as heard:
        heard.wait_for("removed", id=figure)
    assert len(heard) == 1


@pytest.mark.parametrize("transport", ["polling", "websocket"])
def test_revoking_closes_the_socket_before_any_later_event(web, transport):
    caregiver, bystander = web.pair(role="caregiver"), web.pair(role="caregiver")
    with caregiver.events(transports=[transport]) as heard, bystander.events() as others:
        web.api("DELETE", f"members/{caregiver.id}")
        others.wait_for("figure", id=add_figure(web))
        wait_until(lambda: heard.closed)
    assert heard == []
    assert caregiver.get("/api/v1/figures").status_code == 401


@pytest.mark.parametrize("auth", [None, {}, {"token": "wrong"}, {"token": ["list"]}, "text"])
def test_a_socket_needs_a_token(web, auth):
    with pytest.raises(Refused), web.events(auth=auth):
        pass


@pytest.mark.parametrize("since", ["yesterday", -1, 10**30])
def test_a_malformed_place_to_resume_is_refused(web, since):
    with pytest.raises(Refused), web.events(since):
        pass


def test_a_message_is_cut_off_at_the_limit_and_not_at_its_end(web):
    address = f"ws://127.0.0.1:{web.port}/socket.io/?EIO=4&transport=websocket"
    socket = websocket.create_connection(address, PATIENCE_SECONDS, http_no_proxy=["*"])
    socket.recv()
    socket.send_frame(websocket.ABNF.create_frame("4" * (MAX_MESSAGE_BYTES + 1), websocket.ABNF.OPCODE_TEXT, fin=0))
    closing = socket.recv_frame()
    assert (closing.opcode, int.from_bytes(closing.data[:2])) == (websocket.ABNF.OPCODE_CLOSE, 1009)
    socket.shutdown()
