"""A bot's seat at a friends' table on any Sueca site. It is an ordinary client of docs/reference/protocol.md."""

import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from http.client import HTTPException
from http.cookiejar import CookieJar
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, Request, build_opener

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin

from games.rules import SeatView, Trick, sort_hand, suit_of

from .arena import Side

PATIENCE = 10  # seconds, for the site
AGAIN = 2
LEAST_THINKING = 0.8  # so that people can follow the cards
_LINE_FAULTS = (OSError, HTTPException, WebSocketException, ValueError)  # the last for what is no address, or no JSON

Message = dict[str, Any]


class TableError(Exception):
    """The table cannot be reached at first, or will not have the bot."""


class Sitting:
    def __init__(self, link: str, name: str, side: Side, tell: Callable[[str], object]) -> None:
        self._link, self._name, self._side, self._tell = link, name, side, tell
        self._cookies = CookieJar()
        self._opener = build_opener(HTTPCookieProcessor(self._cookies))
        self._has_sat = self._is_connected = False
        self._secrets: dict[str, str] = {}  # by the server's hash
        self._sent: set[object] = set()  # the steps taken on this connection

    def play(self) -> None:
        """Returns when the bot has lost its seat. Raises `TableError`, or `BotError` once the seat is given up."""
        while True:
            try:
                with self._connect() as socket:
                    if not self._stay(socket):
                        return
            except _LINE_FAULTS as fault:
                if not self._has_sat:
                    raise TableError(f"cannot reach the table ({fault})") from None
                if self._is_connected:
                    self._tell("The connection was lost. Reconnecting.")
                self._is_connected = False
                time.sleep(AGAIN)

    def _connect(self) -> ClientConnection:
        """Do as the table's page does. The GET brings the CSRF token, and follows any redirect."""
        with self._open(Request(self._link, headers={"Accept": "application/json"})) as page:
            address = urlsplit(page.url)
        origin = f"{address.scheme}://{address.netloc}"
        token = next((cookie.value for cookie in self._cookies if cookie.name == "csrftoken"), None)
        if not (token and address.path.startswith("/j/")):
            raise TableError("that is not the invite link of a Sueca table")
        headers = {"Accept": "application/json", "Origin": origin, "X-CSRFToken": token}
        with self._open(Request(origin + address.path, b"program=1", headers)) as entered:
            path = json.load(entered)["socket"]
        cookies = {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in self._cookies)}
        socket = f"{origin.replace('http', 'ws', 1)}{path}?lang=en"
        return connect(socket, origin=Origin(origin), additional_headers=cookies, open_timeout=PATIENCE)

    def _open(self, request: Request) -> Any:
        try:
            return self._opener.open(request, timeout=PATIENCE)
        except HTTPError as refusal:
            with refusal:
                if refusal.code >= 500 or refusal.code == 429:
                    raise
                message = f"the site answered {refusal.code} {refusal.reason}"
                with suppress(ValueError, LookupError, TypeError):
                    message = json.load(refusal)["message"]
            raise TableError(message) from None

    def _stay(self, socket: ClientConnection) -> bool:
        """Whether to enter again: a rotation has moved the bot to the other table under this link."""
        self._sent.clear()
        view: Message | None = None
        try:
            while True:
                try:
                    message = json.loads(socket.recv(AGAIN))
                except TimeoutError:
                    message = {"type": "quiet"}
                if message["type"] == "bye":
                    if view and view["table"]["line"] and view["table"]["line"]["other"]:
                        return True
                    raise TableError(message["message"])
                if message["type"] == "refused":
                    self._refused(message)
                elif message["type"] in ("view", "quiet") and (view := message if "you" in message else view):
                    if self._has_sat and not _has_place(view):
                        return _is_at_other_table(view)
                    self._act(socket, view)
        except _LINE_FAULTS:
            raise
        except BaseException:  # the bot's fault, or Ctrl-C
            with suppress(*_LINE_FAULTS):
                _leave(socket)
            raise

    def _refused(self, refusal: Message) -> None:
        if refusal["command"] == "sit" and refusal["code"] not in ("seat_taken", "unavailable"):
            raise TableError(refusal["message"])
        self._sent.clear()  # the next view, or a quiet moment, shows whether the step is still wanted

    def _act(self, socket: ClientConnection, view: Message) -> None:
        def once(kind: str, key: object, fields: Callable[[], Message] = dict) -> None:
            if (kind, key) not in self._sent:
                self._sent.add((kind, key))
                socket.send(json.dumps({"type": kind, **fields()}))

        you, match = view["you"], view["match"]
        if not (you["player"] and you["player"].get("program")):
            raise TableError("that site is too old to seat a program")
        if not _has_place(view):
            return once("sit", None, lambda: {"seat": _free_seat(view), "name": self._name})
        if not self._is_connected:
            self._tell("Connected again." if self._has_sat else f"Seated as {you['player']['name']}.")
        self._has_sat = self._is_connected = True
        if not match or view["table"]["paused"]:
            return None
        if you["shuffle"]:
            server_hash = match["shuffle"]["server_hash"]
            secret = self._secrets.setdefault(server_hash, secrets.token_hex(32))
            part = {"hash": sha256(secret.encode()).hexdigest()} if you["shuffle"] == "commit" else {"secret": secret}
            once(you["shuffle"], (server_hash, you["seat"]), lambda: {"server_hash": server_hash, **part})
        if you["seat"] is not None and view["seats"][you["seat"]]["away"]:
            once("back", match["version"])
        if you["seat"] is not None and match["phase"] == "between":
            once("ready", match["version"])
        if you["legal"]:
            once("play", match["version"], lambda: {"card": self._card(view), "version": match["version"]})
        return None

    def _card(self, view: Message) -> str:
        you, deal, started = view["you"], view["match"]["deal"], time.monotonic()
        *tricks, trick = (
            Trick(each["leader"], tuple(each["cards"]), suit_of(deal["turned"]))
            for each in (*deal["tricks"], deal["trick"])
        )
        seen = SeatView(you["seat"], sort_hand(you["hand"]), deal["dealer"], deal["turned"], tuple(tricks), trick)
        card = self._side.play(seen, 0)
        time.sleep(max(started + LEAST_THINKING - time.monotonic(), 0))
        return card


def _leave(socket: ClientConnection) -> None:
    """During a match, one of the site's bots takes the seat."""
    socket.send(json.dumps({"type": "leave", "once": "leave"}))
    while json.loads(socket.recv(PATIENCE)).get("once") != "leave":
        pass


def _has_place(view: Message) -> bool:
    """Whether it sits, is about to, or waits in the line after a rotation."""
    you, line = view["you"], view["table"]["line"]
    waits = bool(line) and not (line["other"] and line["other"]["main"]) and _is_among(view, line["people"])
    return you["seat"] is not None or you["waiting"] is not None or waits


def _is_at_other_table(view: Message) -> bool:
    line = view["table"]["line"]
    return bool(line and line["other"]) and _is_among(view, line["other"]["seats"] + line["people"])


def _is_among(view: Message, people: list[Message | None]) -> bool:
    return any(person and person["id"] == view["you"]["player"]["id"] for person in people)


def _free_seat(view: Message) -> int:
    """An empty one, or else a bot's."""
    free = [(bool(seat["bot"]), at) for at, seat in enumerate(view["seats"]) if not (seat["player"] or seat["waiting"])]
    if not free:
        raise TableError("all four seats are taken")
    return min(free)[1]
