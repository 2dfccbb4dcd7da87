"""What every consumer does, and the one for a table."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, tzinfo
from functools import partial
from typing import Annotated, Any, ClassVar
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _
from msgspec import DecodeError, Meta, Struct, json

from games.coach import hints
from games.codes import new_id
from games.common.database_errors import cause_of, disk_is_full, unavailable
from games.common.refusals import RefusedError, malformed
from games.common.zones import zone_of
from games.models import Player, Presence, Receipt
from games.players import limits
from games.players.identity import player_for
from games.players.sanctions import require_not_banned
from games.runtime import metrics
from games.runtime.events import NODE_ID
from games.runtime.idempotency import receipt_key
from games.runtime.threads import behind_cards, in_thread, think
from games.tables import access, hooks
from games.tables.actions.chat import SHOWN_LINES
from games.tables.state import Person, TableState, encode
from games.tables.store import Snapshot, last_written, pass_gate, read_table

from . import presence, room
from .commands import AnyCommand, AskHint, Command, Ping, Play, Rename, Rotate, TableCommand
from .pacing import when_free

logger = logging.getLogger(__name__)

FOR_GOOD, RECONNECT = 4000, 4001

open_sockets: dict[str, "SiteConsumer"] = {}  # by the id of their presence
metrics.SOCKETS.set_function(lambda: len(open_sockets))
_PEOPLES_CARDS = metrics.CARDS.labels("person")


class _Keyed(Struct):
    """What any command may carry beside its own fields."""

    once: Annotated[str, Meta(min_length=1, max_length=64)] | None = None


_keyed = json.Decoder(_Keyed)


class SiteConsumer(AsyncWebsocketConsumer):
    """Knows its player, holds a presence, parses commands strictly and keeps to the limits.

    A subclass sets `commands`, and fills in `admit`, `opened`, `obey`, `closed` and `catch_up` as it needs.
    It has no channel of its own: the hub listens for all.
    """

    commands: ClassVar["json.Decoder[Any]"] = json.Decoder(Ping)
    player: Player | None = None
    zone: tzinfo = UTC
    once: str | None = None  # the key of the command being obeyed
    admitted = False
    _open = False

    def admit(self) -> None:
        """Refuse a socket that may not be here. Runs on a database thread."""

    async def opened(self) -> None:
        """The socket is admitted, and its presence stored."""

    async def obey(self, command: Any) -> None:
        """Carry out any command but a ping, or refuse it."""

    async def closed(self) -> None:
        """Undo `opened`, which may have been cut short."""

    @classmethod
    async def catch_up(cls) -> None:
        """Make up for lost events, for all the sockets of this class. Runs every two seconds while one is open."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' loop would spend a task and a thread on each message, and skip `disconnect` after a failure."""
        self.presence = Presence(id=new_id(), node_id=NODE_ID)
        self._let_in: Callable[[], None] = scope["let_in"]  # gives its place in the queue to the next socket
        self.scope, self.base_send = scope, send
        # In a task of its own, or each message would wake every layer of middleware on its way here.
        await asyncio.create_task(self._listen(receive))

    async def _listen(self, receive: Any) -> None:
        try:
            with suppress(StopConsumer):
                while message := await receive():
                    await getattr(self, get_handler_name(message))(message)
        finally:
            await self.disconnect(None)

    async def connect(self) -> None:
        self.query = parse_qs(self.scope["query_string"].decode("latin-1"))
        asked = self.query.get("lang", [""])[0].lower()
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.zone = zone_of(self.scope["cookies"])
        self._allowance = limits.Allowance(limits.SOCKET_BURST, limits.SOCKET_MESSAGES_A_SECOND)
        await self.accept()
        self._open = True
        open_sockets[self.presence.id] = self
        try:
            await behind_cards(self._enter)
            self.admitted = True
            logger.info("socket opened table=%s player=%s", self.presence.table_id, self.presence.player_id)
            await self.opened()
        except RefusedError as refusal:
            await self.say_goodbye(refusal)
        except Error as error:
            logger.warning("A socket could not be let in (%s)", cause_of(error))
            if disk_is_full(error):
                await self.answer({"type": "refused", "command": None, **self._explain(unavailable(error))})
            await self.ask_to_reconnect()
        finally:
            self._let_in()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._open:
            return
        if not self._allowance.take():
            await self.answer({"type": "refused", "command": None, **self._explain(limits.too_fast())})
            await self._hang_up(RECONNECT)
            return
        label = self.once = None
        try:
            command = self._parse(text_data)
            label = command.label
            await (self.answer({"type": "pong"}) if isinstance(command, Ping) else self.obey(command))
            if self.once:
                await self.answer({"type": "done", "command": label, "once": self.once})
        except Player.DoesNotExist:  # merged into an account or deleted, a moment ago
            await self.ask_to_reconnect()
        except (RefusedError, Error) as error:
            if isinstance(error, Error):
                logger.warning("A command was refused (%s) table=%s", cause_of(error), self.presence.table_id)
            refusal = error if isinstance(error, RefusedError) else unavailable(error)
            keyed: dict[str, str] = {"once": self.once} if self.once else {}
            await self.answer({"type": "refused", "command": label, **keyed, **self._explain(refusal)})

    async def disconnect(self, code: int | None) -> None:
        self._open = False
        if open_sockets.pop(self.presence.id, None) is None or not self.admitted:
            return
        logger.info("socket closed table=%s player=%s", self.presence.table_id, self.presence.player_id)
        with suppress(Error):  # the next renewal of the lease corrects it
            await self.closed()
            await presence.report_departure(self.presence)

    async def answer(self, message: dict[str, Any]) -> None:
        if self._open:
            await self.send(json.encode(message).decode())

    async def say_goodbye(self, refusal: RefusedError) -> None:
        await self.answer({"type": "bye", **self._explain(refusal)})
        await self._hang_up(FOR_GOOD)

    async def ask_to_reconnect(self) -> None:
        await self._hang_up(RECONNECT)

    def _enter(self) -> None:
        scope: Any = self.scope
        self.user, self.session_key = scope["user"], scope["session"].session_key
        self.player = player_for(self.user, scope["session"])
        self.address = limits.address_key((scope.get("client") or [""])[0])
        if self.player:
            require_not_banned(self.player)
        self.presence.player = self.player
        self.presence.holder = str(self.player.pk) if self.player else self.address
        self.admit()
        presence.arrive(self.presence)

    async def _hang_up(self, code: int) -> None:
        if self._open:
            self._open = False
            await self.close(code)

    def _parse(self, text: str | None) -> Command:
        if text is None or len(text.encode(errors="replace")) > limits.SOCKET_MESSAGE_BYTES:
            raise RefusedError("malformed", _("A command is a short JSON text."))
        try:
            self.once = _keyed.decode(text).once
            command: Command = self.commands.decode(text)
        except (DecodeError, UnicodeError, RecursionError) as error:
            raise malformed(error) from None
        return command

    def _explain(self, refusal: RefusedError) -> dict[str, str]:
        with translation.override(self.language), timezone.override(self.zone):
            return {"code": refusal.code, "message": refusal.message}


class TableConsumer(SiteConsumer):
    commands = json.Decoder(AnyCommand)
    chat_shown = 0
    _view: dict[str, Any] | None = None
    _lines: list[dict[str, Any]] | None = None

    @property
    def named(self) -> bool:
        return bool(self.player and self.player.named)

    def admit(self) -> None:
        table = read_table(self.scope["url_route"]["kwargs"]["table_id"])
        access.require_access(table, self.player, self.user)
        self.oversees = access.oversees(table, self.user)
        self.only_oversees = self.oversees and not (table.policy.open_to_all or access.is_member(table, self.player))
        self.person = Person.of(self.player) if self.player else None
        self.table_id = self.presence.table_id = table.id

    async def opened(self) -> None:
        self.room = room.Room.of(self.table_id)
        await self.room.join(self, self.presence)

    async def closed(self) -> None:
        self.room.leave(self)

    @classmethod
    async def catch_up(cls) -> None:
        await room.catch_up()

    async def show(self, revision: int, view: dict[str, Any]) -> None:
        """Not every change shows: another seat's part in a shuffle, for one."""
        if view != self._view:
            self._view = view
            await self.answer({"type": "view", "revision": revision, **view})

    async def show_chat(self, lines: list[dict[str, Any]]) -> None:
        """Only the new lines, to a client that asked for that, unless an earlier one has changed."""
        known, self._lines = self._lines, lines
        if known is not None and self.query.get("chat") == ["new"]:
            new = [line for line in lines if not known or line["id"] > known[-1]["id"]]
            if (known + new)[-SHOWN_LINES:] == lines:
                if new:
                    await self.answer({"type": "said", "lines": new})
                return
        await self.answer({"type": "chat", "lines": lines})

    async def obey(self, command: TableCommand | AskHint | Rotate) -> None:
        if self.player is None or self.only_oversees:
            raise RefusedError("not_seated", _("You have no seat at this table."))
        if isinstance(command, AskHint):
            await self._give_hint(Person.of(self.player), command.version)
            return
        if isinstance(command, Rotate):
            await when_free(partial(in_thread, hooks.lobby.rotate, self.table_id, Person.of(self.player)))
            return
        started = time.perf_counter()
        await self._carry_out(command, self.player)
        if isinstance(command, Play):
            _PEOPLES_CARDS.inc()
            metrics.CARD_SECONDS.observe(time.perf_counter() - started)
        elif isinstance(command, Rename):
            await self.room.show([self])  # a visitor's name is not in the table's state

    async def _give_hint(self, person: Person, version: int) -> None:
        question = await in_thread(hints.question_of, self.table_id, person, version)
        remarks = await think(hints.remarks_for, question)
        with translation.override(self.language):
            reason = hints.in_words(question, remarks)
        await self.answer({"type": "hint", "version": version, "card": remarks[0].card, "reason": reason})

    async def _carry_out(self, command: TableCommand, player: Player) -> None:
        key = self.once and receipt_key(self.table_id, player.pk, self.once)
        prepared = False

        def act(table: TableState) -> None:
            command.apply(table, table.people.get(player.pk) or Person.of(player))

        def attempt() -> Snapshot | None:
            nonlocal prepared
            if not prepared:
                if key and Receipt.objects.filter(key=key).exists():
                    return None
                command.prepare(self.table_id, player, self.address)
                self.person, prepared = Person.of(player), True
            action = partial(_act_once, act, key) if key else act
            # The room has yet to hear of a command that came together with this one, as those of a shuffle do.
            known, written = self.room.snapshot, last_written(self.table_id)
            if written and not (known and known.revision > written.revision):
                known = written
            return pass_gate(self.table_id, action, known=known, wait=False, shown_here=True)

        if after := await when_free(partial(in_thread, attempt)):
            await self.room.advance(after)


def _act_once(act: Callable[[TableState], None], key: str, table: TableState) -> None:
    """The receipt is stored with the change, so that a repeat which races it on another socket finds it."""
    if Receipt.objects.filter(key=key).exists():
        return
    before = encode(table)
    act(table)
    if table.writes or encode(table) != before:
        table.writes.append(partial(Receipt.objects.create, key=key))
