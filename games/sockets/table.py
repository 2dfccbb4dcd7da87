"""The consumer for a table."""

from typing import Any

from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from msgspec import json

from games import bots
from games.models import Player
from games.refusals import RefusedError
from games.tables import access, hints
from games.tables.state import Person
from games.tables.store import Snapshot, change_table, read_table
from games.threads import in_thread, think

from .base import Socket
from .commands import AnyCommand, AskHint, Rename, TableCommand
from .room import Room


class TableSocket(Socket):
    commands = json.Decoder(AnyCommand)
    chat_shown = 0
    _view: dict[str, Any] | None = None

    @property
    def named(self) -> bool:
        return bool(self.player and self.player.named)

    def admit(self, request: HttpRequest) -> None:
        table = read_table(self.scope["url_route"]["kwargs"]["table_id"])
        access.require_access(table, self.player, request.user)
        self.oversees = access.oversees(request.user)
        self.only_oversees = self.oversees and not (table.with_strangers or access.is_member(table, self.player))
        self.person = Person.of(self.player) if self.player else None
        self.table_id = self.presence.table_id = table.id

    async def opened(self) -> None:
        self.room = Room.of(self.table_id)
        await self.room.join(self)

    async def closed(self) -> None:
        self.room.leave(self)

    async def show(self, revision: int, view: dict[str, Any]) -> None:
        """Not every change shows: another seat's part in a shuffle, for one."""
        if view != self._view:
            self._view = view
            await self.answer({"type": "view", "revision": revision, **view})

    async def obey(self, command: TableCommand | AskHint) -> None:
        if self.player is None or self.only_oversees:
            raise RefusedError("not_seated", _("You have no seat at this table."))
        if isinstance(command, AskHint):
            await self._give_hint(Person.of(self.player), command.version)
            return
        await in_thread(self._act, command, self.player, self.room.snapshot)
        if isinstance(command, Rename):
            await self.room.show([self])  # a visitor's name is not in the table's state

    async def _give_hint(self, person: Person, version: int) -> None:
        question = await in_thread(hints.question_of, self.table_id, person, version)
        hint = await think(bots.hint, *question)
        with translation.override(self.language):
            reason = hints.sentence_for(hint)
        await self.answer({"type": "hint", "version": version, "card": hint.card, "reason": reason})

    def _act(self, command: TableCommand, player: Player, known: Snapshot | None) -> None:
        command.prepare(self.table_id, player, self.address)
        person = self.person = Person.of(player)
        change_table(
            self.table_id, lambda table: command.apply(table, table.people.get(person.id, person)), known=known
        )
