"""The clients that tests talk to a server with."""

import io
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import requests
import socketio
from PIL import Image

SAMPLES = Path(__file__).parent.parent / "static" / "samples"
# Only a hang takes this long. No test asserts on speed.
PATIENCE_SECONDS = 120


def wait_until(condition, pause=0.05):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never came true")
        time.sleep(pause)
    return value


def sample(name):
    return (SAMPLES / f"{name}.png").read_bytes()


def encoded(image, format="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def document(*pages, format="PDF"):
    """Of these pictures, a page each."""
    first, *rest = (Image.open(io.BytesIO(page)).convert("RGB") for page in pages)
    return encoded(first, format, save_all=True, append_images=rest, **({"quality": 95} if format == "PDF" else {}))


def camera_frame(picture):
    """As a camera sees it when it is well aimed."""
    frame, chart = Image.new("RGB", (640, 480), "white"), Image.open(io.BytesIO(picture)).convert("RGB")
    chart.thumbnail((520, 390))
    frame.paste(chart, ((640 - chart.width) // 2, (480 - chart.height) // 2))
    return encoded(frame, "JPEG", quality=80)


@cache
def blank_picture(format="PNG"):
    return encoded(Image.new("RGB", (400, 300), "white"), format)


@dataclass(eq=False)
class Client:
    url: str
    token: str | None = None
    id: str | None = None
    # The file of the one authority that it trusts.
    authority: str | None = None

    def at(self, url, authority=None):
        return Client(url, self.token, self.id, authority and str(authority))

    def session(self):
        session = requests.Session()
        session.trust_env = False
        session.verify = self.authority or True
        return session

    def stranger(self, method, path, **options):
        with self.session() as session:
            return session.request(method, self.url + path, timeout=PATIENCE_SECONDS, allow_redirects=False, **options)

    def request(self, method, path, headers=(), **options):
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.stranger(method, path, headers={**bearer, **dict(headers)}, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def api(self, method, path, **body):
        """A call that must succeed."""
        response = self.request(method, f"/api/v1/{path}", json=body or None)
        assert response.ok, (response.status_code, response.text)
        return response.json() if response.content else None

    def pair(self, name="Tablet", role="tablet"):
        """A new member's client."""
        code = self.api("POST", "invitations", name=name, role=role)["code"]
        guest = Client(self.url, authority=self.authority)
        paired = guest.api("POST", "pair", code=code)
        return replace(guest, token=paired["token"], id=paired["member"]["id"])

    def offer(self, data, name="chart.png", **fields):
        return self.request("POST", "/api/v1/uploads", files={"file": (name, data)}, data=fields)

    def upload(self, data, name="chart.png", **fields):
        response = self.offer(data, name, **fields)
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def status(self, upload):
        return self.api("GET", f"uploads/{upload}")

    def outcome(self, upload):
        wait_until(lambda: self.status(upload)["state"] in ("done", "failed"), pause=0.1)
        return self.status(upload)

    def figure(self, name):
        """The id of a new figure made from a sample."""
        outcome = self.outcome(self.upload(sample(name), f"{name}.png"))
        assert outcome["state"] == "done", outcome
        return outcome["figures"][0]

    def figures(self, query="limit=200"):
        ids, path = [], f"/api/v1/figures?{query}"
        while path:
            page = self.get(path).json()
            ids, path = ids + [figure["id"] for figure in page["figures"]], page["next"]
        return ids

    def retitle(self, figure, title):
        """Corrects a figure, and returns its new revision."""
        fetched = self.get(f"/api/v1/figures/{figure}.json")
        chart = {**fetched.json()["charts"][0], "title": title}
        revision = int(fetched.headers["Touchplot-Revision"])
        return self.api("PUT", f"figures/{figure}", revision=revision, chart=chart)["revision"]

    def draft(self, figure):
        return self.api("GET", f"figures/{figure}/draft")

    def edit(self, figure, op, **fields):
        """Makes one correction to the newest revision, and returns the response."""
        body = {"revision": self.draft(figure)["revision"], "edit": {"op": op, **fields}}
        return self.request("POST", f"/api/v1/figures/{figure}/edits", json=body)

    @contextmanager
    def events(self, since=None, auth=..., **options):
        """Connects with Socket.IO, and gives what is heard."""
        heard = Heard()
        with self.session() as session:
            client = InOrderClient(reconnection=False, http_session=session, handle_sigint=False)
            client.on("*", lambda name, payload: heard.append((name, payload)))
            client.on("disconnect", lambda _: setattr(heard, "closed", True))
            try:
                auth = {"token": self.token, "since": since} if auth is ... else auth
                options.setdefault("transports", ["websocket"])
                client.connect(self.url, auth=auth, wait_timeout=PATIENCE_SECONDS, **options)
                heard.client = client
                yield heard
            finally:
                with suppress(ConnectionError):
                    client.disconnect()


class Heard(list):
    """The growing list of `(name, payload)`."""

    closed = False

    def named(self, name, /, **fields):
        return [data for kind, data in self if kind == name and fields.items() <= data.items()]

    def wait_for(self, name, /, **fields):
        return wait_until(lambda: self.named(name, **fields), pause=0.02)[0]


class InOrderClient(socketio.Client):
    """The stock client gives each message a thread of its own, which loses their order."""

    def __init__(self, **options):
        super().__init__(**options)
        trigger = self.eio._trigger_event
        self.eio._trigger_event = lambda event, *args, **_: trigger(event, *args, run_async=False)
