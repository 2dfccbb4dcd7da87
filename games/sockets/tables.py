"""A table's sockets: the consumer, and the room in which one process shows each state to all of them."""

import time
from functools import partial
from typing import Any

from django.utils import translation
from django.utils.translation import gettext_lazy as _
from msgspec import json

from games.coach import hints
from games.common.refusals import RefusedError
from games.models import ChatLine, Table
from games.runtime import events, metrics
from games.runtime.events import NODE_ID, hub
from games.runtime.threads import in_thread, log_failure, run_search, spawn
from games.tables import access, store
from games.tables.actions import chat
from games.tables.commands import Actor, AnyCommand, AskHint, Play, TableCommand, handle_command
from games.tables.projection import EncodedView, Reader, Views, chat_line_view, may_watch
from games.tables.protocol import Chat
from games.tables.state import decode
from games.tables.store import Snapshot

from .consumers import SiteConsumer
from .pacing import when_free
from .presence import report_arrival

_PEOPLES_CARDS = metrics.CARDS.labels("person")

rooms: dict[str, "Room"] = {}


class TableConsumer(SiteConsumer):
    commands = json.Decoder(AnyCommand)
    chat_shown = 0
    _shown: EncodedView | None = None

    def admit(self) -> None:
        table = store.read_table(self.scope["url_route"]["kwargs"]["table_id"])
        access.require_access(table, self.player, self.user)
        self.reader = Reader.of(self.player, oversees=access.oversees(table, self.user))
        may_act = not self.reader.oversees or table.policy.open_to_all or access.is_let_in(table, self.player)
        self.actor = Actor(self.player, self.address) if self.player and may_act else None
        self.table_id = self.presence.table_id = table.id

    async def opened(self) -> None:
        self.room = rooms.get(self.table_id) or rooms.setdefault(self.table_id, Room(self.table_id))
        await self.room.join(self)

    async def closed(self) -> None:
        self.room.leave(self)

    async def handle(self, command: TableCommand | AskHint, key: str | None) -> None:
        if self.actor is None:
            raise RefusedError("not_seated", _("You have no seat at this table."))
        if isinstance(command, AskHint):
            await self.answer(await run_search(hints.give_hint, self.actor, self.table_id, command, self.language))
            return
        started = time.perf_counter()
        attempt = partial(in_thread, handle_command, self.actor, self.table_id, command, key, caller_shows=True)
        if after := await when_free(attempt):
            await self.room.advance(after)
        if isinstance(command, Play):
            _PEOPLES_CARDS.inc()
            metrics.CARD_SECONDS.observe(time.perf_counter() - started)
        elif (reader := Reader.of(self.player, oversees=self.reader.oversees)) != self.reader:
            self.reader = reader  # they have changed their name
            await self.room.show_again(self)

    async def show(self, view: EncodedView) -> None:
        """Not every change shows: another seat's part in a shuffle, for one."""
        if not (self._shown and self._shown.shows_the_same_as(view)):
            self._shown = view
            await self.answer(view)

    @classmethod
    async def catch_up(cls) -> None:
        """One query finds every table here whose event was lost."""
        shown = {table_id: room.revision for table_id, room in rooms.items() if room.views}
        for table_id in await in_thread(_behind, shown) if shown else ():
            if room := rooms.get(table_id):
                try:
                    await room.advance(await in_thread(store.load_readable, table_id))
                except RefusedError as refusal:
                    await room.dismiss(refusal)
        for room in list(rooms.values()):
            await room.read_chat()


class Room:
    """The sockets that one process holds at one table, and the latest state that they were shown."""

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.sockets: list[TableConsumer] = []
        self.revision = -1
        self.views: Views | None = None
        self._held = 0  # by its sockets, and by those on their way in
        self._chat_lines: list[ChatLine] = []
        self._chat_read = 0

    async def join(self, socket: TableConsumer) -> None:
        """Listen first and read second, so that nothing falls between."""
        self._held += 1
        if self._held == 1:
            await hub.listen(events.table_group(self.table_id), self._on_event)
        await self.advance(await report_arrival(socket.presence) or await in_thread(store.load_readable, self.table_id))
        self.sockets.append(socket)
        await self._show([socket])

    def leave(self, socket: TableConsumer) -> None:
        if socket in self.sockets:
            self.sockets.remove(socket)
        self._held -= 1
        if not self._held:
            del rooms[self.table_id]
            store.forget(self.table_id)
            hub.stop_listening(events.table_group(self.table_id), self._on_event)

    async def dismiss(self, refusal: RefusedError) -> None:
        for socket in list(self.sockets):
            await socket.say_goodbye(refusal)

    async def advance(self, snapshot: Snapshot) -> None:
        if snapshot.revision <= self.revision:
            return
        before, table = self.views and self.views.table, snapshot.table or decode(snapshot.text)
        self.revision, self.views = snapshot.revision, Views(table, earlier=self.views)
        store.remember(self.table_id, snapshot)
        if before and (before.link, before.kind) != (table.link, table.kind):
            for socket in list(self.sockets):
                if not socket.player or socket.player.pk not in table.people:
                    await socket.ask_to_reconnect()  # they may no longer be let in
        await self._show(list(self.sockets))
        if table.chat != (before.chat if before else 0):
            spawn(log_failure(self.read_chat))

    async def show_again(self, socket: TableConsumer) -> None:
        if self.views:
            self.views = Views(self.views.table)  # or its clock would show the time that was left earlier
            await self._show([socket])

    async def read_chat(self) -> None:
        if self.views is None or (table := self.views.table).chat == self._chat_read:
            return
        lines = await in_thread(chat.latest_lines, table)
        if table.chat > self._chat_read:
            self._chat_lines, self._chat_read = lines, table.chat
            for socket in list(self.sockets):
                await self._show_chat(socket, self.views)

    async def _on_event(self, event: dict[str, Any]) -> None:
        if event["type"] == "set_aside":
            await self.dismiss(store.table_set_aside())
        else:
            await self.advance(event.get("snapshot") or Snapshot(event["revision"], event["state"]))

    async def _show(self, sockets: list[TableConsumer]) -> None:
        revision, views = self.revision, self.views
        assert views is not None
        for socket in sockets:
            if views.table.closed:
                await socket.say_goodbye(store.table_closed())
                continue
            await socket.show(views.encoded_for(socket.reader, revision))
            if socket.chat_shown != self._chat_read:
                await self._show_chat(socket, views)

    async def _show_chat(self, socket: TableConsumer, views: Views) -> None:
        if socket.chat_shown != self._chat_read and may_watch(views.table, socket.reader):
            socket.chat_shown = self._chat_read
            with translation.override(socket.language):
                lines = [chat_line_view(line) for line in self._chat_lines]
            await socket.answer(Chat(lines))


def _behind(shown: dict[str, int]) -> set[str]:
    stored = Table.objects.filter(presences__node_id=NODE_ID).values_list("id", "revision").distinct()
    return {table_id for table_id, revision in stored if revision > shown.get(table_id, revision)}
