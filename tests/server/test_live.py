"""Socket.IO, as a client with no browser uses it."""

import pytest
from running import sample, wait_until
from socketio.exceptions import ConnectionError as Refused


def wait_for(heard, name, **fields):
    return wait_until(lambda: [data for kind, data in heard if kind == name and fields.items() <= data.items()])[0]


@pytest.mark.parametrize("transport", ["polling", "websocket"])
def test_a_client_hears_each_stage_then_the_figure_then_its_removal(server, transport):
    with server.events({"token": server.token}, transports=[transport]) as heard:
        upload = server.upload(sample("rainfall"))
        figure = wait_for(heard, "figure", upload=upload)
        svg = server.get(f"/api/v1/figures/{figure['id']}.svg").text
        server.request("DELETE", f"/api/v1/figures/{figure['id']}")
        wait_for(heard, "removed", id=figure["id"])

    steps = [data.get("stage", name) for name, data in heard if data.get("upload") == upload]
    assert steps == ["queued", "looking", "reading", "tracing", "checking", "figure"]
    assert (figure["revision"], figure["svg"]) == (1, svg)
    assert server.get(f"/api/v1/figures/{figure['id']}.svg").status_code == 404


def test_a_client_resumes_after_its_last_event(server):
    with server.events({"token": server.token}) as heard:
        failed = wait_for(heard, "failed", upload=server.upload(b""))
    assert failed["message"] == "The file is empty."
    deleted, kept = server.figure("fruit"), server.figure("fruit")
    server.request("DELETE", f"/api/v1/figures/{deleted}")
    # More than one batch of events, the last of which happen while the client is catching up.
    uploads = [server.upload(b"") for _ in range(30)]

    with server.events({"token": server.token, "since": failed["seq"]}) as heard:
        uploads.append(server.upload(b""))
        wait_for(heard, "failed", upload=uploads[-1])
    numbers = [data["seq"] for _, data in heard]
    assert numbers == sorted(set(numbers))
    assert numbers[0] == failed["seq"] + 1
    assert [data["upload"] for name, data in heard if name == "failed"] == uploads
    assert [(name, data["id"]) for name, data in heard if "id" in data] == [("figure", kept), ("removed", deleted)]
    for upload in uploads:
        server.request("DELETE", f"/api/v1/uploads/{upload}")


@pytest.mark.parametrize("auth", [None, {}, {"token": "wrong"}, {"token": ["list"]}, "text"])
def test_a_socket_needs_the_token(server, auth):
    with pytest.raises(Refused), server.events(auth):
        pass


def test_a_malformed_place_to_resume_is_refused(server):
    with pytest.raises(Refused), server.events({"token": server.token, "since": "yesterday"}):
        pass
