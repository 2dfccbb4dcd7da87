"""A player without a browser: real HTTP, cookies and WebSockets."""

import json
import secrets
import time
from contextlib import suppress
from hashlib import sha256
from http.cookiejar import Cookie, CookieJar
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30


class Reply(NamedTuple):
    status: int
    path: str  # after redirects
    text: str
    headers: dict

    def json(self):
        return json.loads(self.text)


class Visitor:
    """One browser profile. Cookies hold across ports, so `url` may be pointed at another server."""

    def __init__(self, url, **headers):
        self.url, self.headers, self.jar = url, headers, CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.jar))

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self.jar}

    def keep_cookie(self, name, value):
        host = urlsplit(self.url).hostname
        self.jar.set_cookie(
            Cookie(0, name, value, None, False, host, False, False, "/", True, False, None, True, None, None, {})
        )

    def get(self, path):
        return self._fetch(Request(self.url + path, headers=self.headers))

    def post(self, path, **fields):
        if "csrftoken" not in self.cookies:
            self.get("/")
        headers = {"X-CSRFToken": self.cookies["csrftoken"], "Accept": "application/json", **self.headers}
        return self._fetch(Request(self.url + path, urlencode(fields).encode(), headers))

    def socket(self, path, origin=None):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"Cookie": cookie, **self.headers}
        address = self.url.replace("http", "ws", 1) + path
        options = {"additional_headers": headers, "proxy": None, "max_queue": None, "legacy": True}
        return Tab(connect(address, origin=origin or self.url, **options))

    def open_table(self, path, language="en"):
        """Do what the table's page does, and wait for the first view."""
        entered = self.post(urlsplit(path).path)
        assert entered.status == 200, entered.text
        tab = self.socket(f"{entered.json()['socket']}?lang={language}")
        tab.path = urlsplit(path).path
        tab.until(lambda view: True)
        return tab

    def play_bots(self, level="beginner"):
        return self.open_table(self.post("/play/bots/", level=level).path)

    def play_friends(self):
        return self.open_table(self.post("/play/friends/").path)

    def _fetch(self, request):
        try:
            response = self._opener.open(request, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            text = response.read().decode(errors="replace")
            return Reply(response.status, urlsplit(response.url).path, text, dict(response.headers))


class Tab:
    """One socket. It keeps all that it was sent, and with `fair` takes part in shuffles as a browser does."""

    def __init__(self, connection):
        self.connection, self.messages, self.view, self.fair = connection, [], None, True
        self._secrets, self._answered = {}, set()

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def receive(self, timeout=PATIENCE):
        message = json.loads(self.connection.recv(timeout))
        self.messages.append(message)
        if message["type"] == "view":
            self.view = message
            if self.fair and message["you"]["shuffle"]:
                self._shuffle(message["you"]["shuffle"], message["match"]["shuffle"]["server_hash"])
        return message

    def next(self, type):
        while (message := self.receive())["type"] != type:
            pass
        return message

    def until(self, condition):
        """The first view, from the current one on, that meets the condition."""
        while self.view is None or not condition(self.view):
            self.receive()
        return self.view

    def refusal(self, type, **fields):
        """Send a command that must be refused, and return the code."""
        self.send(type, **fields)
        while (refused := self.next("refused"))["command"] in {"commit", "reveal"} - {type}:
            pass
        return refused["code"]

    def sit(self, seat, name=None):
        self.send("sit", seat=seat, name=name)
        self.until(lambda view: seat in (view["you"]["seat"], view["you"]["waiting"]))
        return self

    def play_if_able(self):
        legal, version = self.view["you"]["legal"], self.view["match"] and self.view["match"]["version"]
        if legal and version not in self._answered:
            self._answered.add(version)
            if len(self._answered) > 80:  # a long match at full speed would be cut off as a flood
                time.sleep(0.04)
            self.send("play", card=legal[0], version=version)

    def close(self):
        self.connection.close()

    def _shuffle(self, step, server_hash):
        if (step, server_hash) not in self._answered:
            self._answered.add((step, server_hash))
            secret = self._secrets.setdefault(server_hash, secrets.token_hex(32))
            fields = {"hash": sha256(secret.encode()).hexdigest()} if step == "commit" else {"secret": secret}
            with suppress(ConnectionClosed):  # what came before the close is still to be read
                self.send(step, server_hash=server_hash, **fields)


def play_until(tabs, condition):
    """Every tab plays its first legal card until all their views meet the condition."""
    idle = 0
    while not all(condition(tab.view) for tab in tabs):
        idle += 1
        assert idle < PATIENCE / 0.002 / len(tabs), "the table has stalled"
        for tab in tabs:
            try:
                if not condition(tab.view):
                    tab.play_if_able()
                if tab.receive(timeout=0.002)["type"] == "view":
                    idle = 0
            except TimeoutError:
                pass


def is_over(view):
    return bool(view["match"]) and view["match"]["phase"] == "over"
