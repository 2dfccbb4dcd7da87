"""The sockets that one process holds at one table, and the latest state that they were shown."""

from typing import Any, Protocol

from django.utils import timezone, translation
from msgspec import Raw, json

from games.common.refusals import RefusedError
from games.models import ChatLine, Presence, Table
from games.runtime import events
from games.runtime.events import NODE_ID, hub
from games.runtime.threads import guarded, in_thread, spawn
from games.tables import projection, store
from games.tables.actions import chat
from games.tables.state import Person, TableState, decode
from games.tables.store import Snapshot

from .presence import report_arrival


class Viewer(Protocol):
    """A socket, as its room knows it."""

    person: Person | None
    language: str
    oversees: bool
    chat_shown: int

    @property
    def named(self) -> bool: ...
    async def show(self, revision: int, view: dict[str, Any]) -> None: ...
    async def show_chat(self, lines: list[dict[str, Any]]) -> None: ...
    async def say_goodbye(self, refusal: RefusedError) -> None: ...
    async def ask_to_reconnect(self) -> None: ...


rooms: dict[str, "Room"] = {}


class Room:
    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.sockets: list[Viewer] = []
        self.snapshot: Snapshot | None = None
        self._held = 0  # by its sockets, and by those on their way in
        self._table: TableState | None = None
        # The parts of the views that a card leaves as they are.
        self._shared: dict[str, Raw] = {}
        self._standing: dict[str, Any] | None = None
        self._places: dict[Viewer, dict[str, Any]] = {}
        self._lines: list[ChatLine] = []
        self._chat_read = 0

    @classmethod
    def of(cls, table_id: str) -> "Room":
        return rooms.get(table_id) or rooms.setdefault(table_id, cls(table_id))

    async def join(self, socket: Viewer, presence: Presence) -> None:
        """Listen first and read second, so that nothing falls between."""
        self._held += 1
        if self._held == 1:
            await hub.listen(events.table_group(self.table_id), self._on_event)
        snapshot = await report_arrival(presence) or await in_thread(store.load_readable, self.table_id)
        await self.advance(snapshot)
        self.sockets.append(socket)
        await self.show([socket])

    def leave(self, socket: Viewer) -> None:
        if socket in self.sockets:
            self.sockets.remove(socket)
        self._places.pop(socket, None)
        self._held -= 1
        if not self._held:
            del rooms[self.table_id]
            hub.stop_listening(events.table_group(self.table_id), self._on_event)

    async def dismiss(self, refusal: RefusedError) -> None:
        for socket in list(self.sockets):
            await socket.say_goodbye(refusal)

    async def _on_event(self, event: dict[str, Any]) -> None:
        if event["type"] == "set_aside":
            await self.dismiss(store.table_set_aside())
        else:
            await self.advance(event.get("snapshot") or Snapshot(event["revision"], event["state"]))

    async def advance(self, snapshot: Snapshot) -> None:
        if self.snapshot and snapshot.revision <= self.snapshot.revision:
            return
        before, table = self._table, snapshot.table or decode(snapshot.text)
        self.snapshot, self._table = snapshot, table
        if before and (before.link, before.kind) != (table.link, table.kind):
            for socket in list(self.sockets):
                if not socket.person or socket.person.id not in table.people:
                    await socket.ask_to_reconnect()  # they may no longer be let in
        await self.show(list(self.sockets), afresh=not (before and projection.only_play_has_changed(before, table)))
        if table.chat != (before.chat if before else 0):
            spawn(guarded(self.read_chat))

    async def show(self, sockets: list[Viewer], *, afresh: bool = True) -> None:
        table, now = self._table, timezone.now()
        if table is None or self.snapshot is None:
            return
        if table.closed:
            for socket in sockets:
                await socket.say_goodbye(store.table_closed())
            return
        if afresh:
            self._shared = {
                "table": Raw(json.encode(projection.table_view(table))),
                "seats": Raw(json.encode([projection.seat_view(table, seat, now) for seat in table.seats])),
            }
            self._standing = projection.standing_view(table.match) if table.match else None
            self._places |= {socket: _place_of(socket, table) for socket in sockets}
        match = Raw(json.encode(table.match and projection.match_view(table, table.match, now, self._standing)))
        revision, shared = self.snapshot.revision, self._shared
        for socket, place in [(socket, self._places[socket]) for socket in sockets]:
            you = projection.own_view(table, place["player"], place)
            await socket.show(revision, {**shared, "match": match if place["watching"] else None, "you": you})
            if socket.chat_shown != self._chat_read:
                await self._show_chat(socket, watching=place["watching"])

    @property
    def chat_is_behind(self) -> bool:
        return self._table is not None and self._table.chat != self._chat_read

    async def read_chat(self) -> None:
        table = self._table
        if table is None:
            return
        lines = await in_thread(chat.latest_lines, table)
        if table.chat > self._chat_read:
            self._lines, self._chat_read = lines, table.chat
            for socket in list(self.sockets):
                await self._show_chat(socket, watching=socket.oversees or projection.may_watch(table, socket.person))

    async def _show_chat(self, socket: Viewer, *, watching: bool) -> None:
        if watching and socket.chat_shown != self._chat_read:
            socket.chat_shown = self._chat_read
            with translation.override(socket.language):
                lines = [chat.describe(line) for line in self._lines]
            await socket.show_chat(lines)


def _place_of(socket: Viewer, table: TableState) -> dict[str, Any]:
    person = socket.person and table.people.get(socket.person.id, socket.person)
    watching = socket.oversees or projection.may_watch(table, person)
    return {**projection.place_view(table, person), "watching": watching, "named": socket.named}


async def catch_up() -> None:
    """One query finds every table here whose event was lost."""
    shown = {table_id: room.snapshot.revision for table_id, room in rooms.items() if room.snapshot}
    for table_id in await in_thread(_behind, shown) if shown else ():
        if room := rooms.get(table_id):
            try:
                await room.advance(await in_thread(store.load_readable, table_id))
            except RefusedError as refusal:
                await room.dismiss(refusal)
    for room in [room for room in rooms.values() if room.chat_is_behind]:
        await room.read_chat()


def _behind(shown: dict[str, int]) -> set[str]:
    stored = Table.objects.filter(presences__node_id=NODE_ID).values_list("id", "revision").distinct()
    return {table_id for table_id, revision in stored if revision > shown.get(table_id, revision)}
