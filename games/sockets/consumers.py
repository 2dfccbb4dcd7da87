"""What every consumer does: it knows its player, holds a presence, parses commands and keeps to the limits."""

import logging
from contextlib import suppress
from datetime import UTC, tzinfo
from typing import Annotated, Any, ClassVar
from urllib.parse import parse_qs

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.db import Error
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _
from msgspec import UNSET, DecodeError, Meta, Struct, json

from games.codes import new_id
from games.common.database_errors import cause_of, disk_is_full, unavailable
from games.common.refusals import RefusedError, malformed
from games.common.zones import zone_of
from games.models import Player, Presence
from games.players import limits
from games.players.identity import player_for
from games.players.sanctions import require_not_banned
from games.players.sessions import SessionStore
from games.runtime import metrics
from games.runtime.events import NODE_ID
from games.runtime.threads import run_low_priority
from games.tables.commands import Command, Ping
from games.tables.protocol import Bye, Done, Message, Pong, Refused

from . import presence

logger = logging.getLogger(__name__)

FOR_GOOD, RECONNECT = 4000, 4001  # close codes

open_sockets: dict[str, "SiteConsumer"] = {}  # by the id of their presence
metrics.SOCKETS.set_function(lambda: len(open_sockets))


class _Keyed(Struct):
    """What any command may carry beside its own fields."""

    once: Annotated[str, Meta(min_length=1, max_length=64)] | None = None


_keyed = json.Decoder(_Keyed)


class SiteConsumer(AsyncWebsocketConsumer):
    """A subclass sets `commands`, and fills in `admit`, `opened`, `handle`, `closed` and `catch_up` as it needs."""

    channel_layer_alias = ""  # none: the hub listens for all the sockets of a process
    commands: ClassVar["json.Decoder[Any]"] = json.Decoder(Ping)
    player: Player | None = None
    zone: tzinfo = UTC
    admitted = False
    _open = False

    def admit(self) -> None:
        """Refuse a socket that may not be here. Runs on a database thread."""

    async def opened(self) -> None:
        """The socket is admitted, and its presence stored."""

    async def handle(self, command: Any, key: str | None) -> None:
        """Carry out any command but a ping, or refuse it."""

    async def closed(self) -> None:
        """Undo `opened`, which may have been cut short."""

    @classmethod
    async def catch_up(cls) -> None:
        """Make up for lost events, for all the sockets of this class. Runs every two seconds while one is open."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels skips `disconnect` after a failure, which would leave the player shown as present."""
        self.presence = Presence(id=new_id(), node_id=NODE_ID)
        try:
            await super().__call__(scope, receive, send)
        finally:
            await self.disconnect(None)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels would first visit a thread, to close connections that we never open there: 22% more CPU a card."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        asked = parse_qs(self.scope["query_string"].decode("latin-1")).get("lang", [""])[0].lower()
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.zone = zone_of(self.scope["cookies"])
        self._allowance = limits.Allowance(limits.SOCKET_BURST, limits.SOCKET_MESSAGES_A_SECOND)
        await self.accept()
        self._open = True
        open_sockets[self.presence.id] = self
        try:
            await run_low_priority(self._enter)
            self.admitted = True
            logger.info("socket opened table=%s player=%s", self.presence.table_id, self.presence.player_id)
            await self.opened()
        except RefusedError as refusal:
            await self.say_goodbye(refusal)
        except Error as error:
            logger.warning("A socket could not be let in (%s)", cause_of(error))
            if disk_is_full(error):
                await self._refuse(unavailable(error))
            await self.ask_to_reconnect()
        finally:
            self.scope["leave_queue"]()  # type: ignore[typeddict-item]

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._open:
            return
        if not self._allowance.take():
            await self._refuse(limits.too_fast())
            await self.ask_to_reconnect()
            return
        label = key = None
        try:
            key = _parse(_keyed, text_data).once
            command: Command = _parse(self.commands, text_data)
            label = command.label
            await (self._pong(command) if isinstance(command, Ping) else self.handle(command, key))
            if key:
                await self.answer(Done(label, key))
        except Player.DoesNotExist:  # merged into an account or deleted, a moment ago
            await self.ask_to_reconnect()
        except RefusedError as refusal:
            await self._refuse(refusal, label, key)
        except Error as error:
            logger.warning("A command was refused (%s) table=%s", cause_of(error), self.presence.table_id)
            await self._refuse(unavailable(error), label, key)

    async def disconnect(self, code: int | None) -> None:
        self._open = False
        if open_sockets.pop(self.presence.id, None) is None or not self.admitted:
            return
        logger.info("socket closed table=%s player=%s", self.presence.table_id, self.presence.player_id)
        with suppress(Error):  # the next renewal of the lease corrects it
            await self.closed()
            await presence.report_departure(self.presence)

    async def answer(self, message: Message | dict[str, Any]) -> None:
        try:
            if self._open:
                await self.send(json.encode(message).decode())
        except Disconnected:  # it has begun to close, and the rest of its table must still be told
            pass

    async def say_goodbye(self, refusal: RefusedError) -> None:
        await self.answer(Bye(refusal.code, self._wording_of(refusal)))
        await self._hang_up(FOR_GOOD)

    async def ask_to_reconnect(self) -> None:
        await self._hang_up(RECONNECT)

    def _enter(self) -> None:
        """Channels' middleware would read the session on one thread for all sockets, which a crowd cannot pass."""
        scope: Any = self.scope
        request = HttpRequest()
        request.session = SessionStore(scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        self.user, self.session_key = get_user(request), request.session.session_key
        self.player = player_for(self.user, request.session)
        self.address = limits.address_key((scope.get("client") or [""])[0])
        if self.player:
            require_not_banned(self.player)
        self.presence.player = self.player
        self.presence.holder = str(self.player.pk) if self.player else self.address
        self.admit()
        presence.arrive(self.presence)

    async def _pong(self, ping: Ping) -> None:
        await self.answer(Pong())
        if ping.hidden != self.presence.hidden:
            self.presence.hidden = ping.hidden
            await run_low_priority(presence.note_hidden, self.presence)

    async def _hang_up(self, code: int) -> None:
        if self._open:
            self._open = False
            await self.close(code)

    async def _refuse(self, refusal: RefusedError, command: str | None = None, key: str | None = None) -> None:
        await self.answer(Refused(command, refusal.code, self._wording_of(refusal), key or UNSET))

    def _wording_of(self, refusal: RefusedError) -> str:
        with translation.override(self.language), timezone.override(self.zone):
            return refusal.message


def _parse(decoder: "json.Decoder[Any]", text: str | None) -> Any:
    if text is None or len(text.encode(errors="replace")) > limits.SOCKET_MESSAGE_BYTES:
        raise RefusedError("malformed", _("A command is a short JSON text."))
    try:
        return decoder.decode(text)
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise malformed(error) from None
