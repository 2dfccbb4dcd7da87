"""What every socket does: know its player, hold a presence, parse commands strictly, and keep to the limits."""

import logging
from contextlib import suppress
from typing import Any, ClassVar
from urllib.parse import parse_qs

import msgspec
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from games import limits, runtime
from games.codes import new_id
from games.identity import address_of, player_of
from games.models import Player, Presence
from games.refusals import RefusedError
from games.sanctions import require_not_banned
from games.tables import presence
from games.tables.store import unavailable
from games.threads import in_thread

from . import arrivals, roll

logger = logging.getLogger(__name__)

FOR_GOOD, RECONNECT = 4000, 4001


class Command(msgspec.Struct, tag_field="type", kw_only=True):
    @property
    def label(self) -> str:
        return str(self.__struct_config__.tag)


class Ping(Command, tag="ping"):
    pass


class Socket(AsyncWebsocketConsumer):
    """A subclass sets `commands` and fills in `admit`, `opened`, `obey` and `closed` as it needs."""

    channel_layer_alias = "none"  # the hub listens for all
    commands: ClassVar["msgspec.json.Decoder[Any]"] = msgspec.json.Decoder(Ping)
    player: Player | None = None
    admitted = False
    _open = _was_opened = False

    def admit(self, request: HttpRequest) -> None:
        """Refuse a socket that may not be here. Runs on a database thread."""

    async def opened(self) -> None:
        """The socket is admitted and present."""

    async def obey(self, command: Any) -> None:
        """Carry out any command but a ping, or refuse it."""

    async def closed(self) -> None:
        """Undo `opened`, which may have been cut short."""

    async def answer(self, message: dict[str, Any]) -> None:
        if self._open:
            await self.base_send(
                {"type": "websocket.send", "text": msgspec.json.encode(message).decode(), "bytes": None}
            )

    async def say_goodbye(self, refusal: RefusedError) -> None:
        await self.answer({"type": "bye", **self._explain(refusal)})
        await self._hang_up(FOR_GOOD)

    async def ask_to_reconnect(self) -> None:
        await self._hang_up(RECONNECT)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes a task and a hop to a thread for every message."""
        self.scope, self.base_send = scope, send
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                if message["type"] == "websocket.connect":
                    await self.connect()
                elif self._open:
                    await self.receive(message.get("text"))
        finally:
            self._open = False
            await self._leave()

    async def connect(self) -> None:
        asked = parse_qs(self.scope["query_string"].decode("latin-1")).get("lang", [""])[0].lower()
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.presence = Presence(id=new_id(), node_id=roll.NODE_ID)
        self._allowance = limits.Allowance(limits.SOCKET_BURST, limits.SOCKET_MESSAGES_A_SECOND)
        await self.accept()
        self._open = True
        await runtime.start()
        roll.sockets[self.presence.id] = self
        try:
            await in_thread(self._enter)
            self.admitted = True
            logger.info("socket opened table=%s player=%s", self.presence.table_id, self.presence.player_id)
            await arrivals.report(self.presence, arrived=True)
            self._was_opened = True
            await self.opened()
        except RefusedError as refusal:
            await self.say_goodbye(refusal)
        except Error:
            await self.ask_to_reconnect()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._allowance.take():
            await self.answer({"type": "refused", "command": None, **self._explain(limits.too_fast())})
            await self._hang_up(RECONNECT)
            return
        label = None
        try:
            command = self._parse(text_data)
            label = command.label
            await (self.answer({"type": "pong"}) if isinstance(command, Ping) else self.obey(command))
        except Player.DoesNotExist:  # merged into an account or deleted, a moment ago
            await self.ask_to_reconnect()
        except (RefusedError, Error) as error:
            refusal = error if isinstance(error, RefusedError) else unavailable()
            await self.answer({"type": "refused", "command": label, **self._explain(refusal)})

    def _enter(self) -> None:
        request = self._as_request()
        self.player, self.address = player_of(request), address_of(request)
        self.session_key = request.session.session_key
        if self.player:
            require_not_banned(self.player)
        self.presence.player = self.player
        self.presence.holder = str(self.player.pk) if self.player else self.address
        self.admit(request)
        presence.arrive(self.presence)

    def _as_request(self) -> HttpRequest:
        cookies = "; ".join(value.decode("latin-1") for key, value in self.scope["headers"] if key == b"cookie")
        request = HttpRequest()
        request.META["REMOTE_ADDR"] = (self.scope.get("client") or [""])[0]
        session_key = parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME, "")
        request.session = SessionStore(session_key if session_key.isalnum() else None)
        request.user = auth.get_user(request)
        return request

    async def _hang_up(self, code: int) -> None:
        if self._open:
            self._open = False
            await self.close(code)

    async def _leave(self) -> None:
        if not hasattr(self, "presence") or roll.sockets.pop(self.presence.id, None) is None or not self.admitted:
            return
        logger.info("socket closed table=%s player=%s", self.presence.table_id, self.presence.player_id)
        with suppress(Error):  # the next renewal of the lease corrects it
            if self._was_opened:
                await self.closed()
            await arrivals.report(self.presence, arrived=False)

    def _parse(self, text: str | None) -> Command:
        if text is None or len(text.encode(errors="replace")) > limits.SOCKET_MESSAGE_BYTES:
            raise RefusedError("malformed", _("A command is a short JSON text."))
        try:
            command: Command = self.commands.decode(text)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise RefusedError(
                "malformed", _("That is not a valid command: %(cause)s"), cause=ascii(str(error))
            ) from None
        return command

    def _explain(self, refusal: RefusedError) -> dict[str, str]:
        with translation.override(self.language):
            return {"code": refusal.code, "message": refusal.message}
