"""The queue's consumer and the lobby's. A process reads the database once for all its sockets of each."""

from typing import Any

from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _
from msgspec import json

from games.common.refusals import RefusedError
from games.runtime.events import hub
from games.runtime.threads import in_thread
from games.sockets.consumers import SiteConsumer
from games.sockets.pacing import Paced
from games.tables import hooks
from games.tables.commands import Command, Ping

from . import matcher, tickets
from .listing import LOBBY, lobby_page
from .queue_status import QueueStatus, statuses

_readers: set["LobbyConsumer"] = set()
_tabs: set["QueueConsumer"] = set()


class StartWithBots(Command, tag="bots"):
    pass


class Watch(Command, tag="watch"):
    pass


def not_queued() -> RefusedError:
    return RefusedError("not_queued", _("You are not in the queue."))


class QueueConsumer(SiteConsumer):
    commands = json.Decoder(Ping | StartWithBots | Watch)
    _shown: object = None

    def admit(self) -> None:
        if self.player is None:
            raise not_queued()
        if tickets.ticket_of(self.player):
            hooks.lobby.require_may_join_strangers(self.player, self.address)

    async def opened(self) -> None:
        await in_thread(tickets.open_tab, self.presence)
        _tabs.add(self)
        if len(_tabs) == 1:
            await hub.listen(tickets.QUEUE, _showing.ask)
        await _matching.ask()

    async def closed(self) -> None:
        self._stop_waiting()
        await in_thread(tickets.close_tab, self.presence)

    @classmethod
    async def catch_up(cls) -> None:
        await in_thread(tickets.restore_tabs, [tab.presence.id for tab in _tabs])
        await _showing.ask()

    async def handle(self, command: StartWithBots | Watch, key: str | None) -> None:
        assert self.player is not None
        await in_thread(tickets.ask_to_watch if isinstance(command, Watch) else tickets.ask_for_bots, self.player)
        await _matching.ask()

    async def show(self, status: QueueStatus | str | None) -> None:
        if isinstance(status, QueueStatus):
            await self._show_status(status)
            return
        self._stop_waiting()
        if status is None:
            await self.say_goodbye(not_queued())
        else:
            await self.answer({"type": "seated", "table": status, "url": reverse("table", args=[status])})
            await self.say_goodbye(RefusedError("seated", _("You have a seat.")))

    async def _show_status(self, status: QueueStatus) -> None:
        with translation.override(self.language):
            message: dict[str, Any] = {
                "type": "queue",
                "waiting": status.waiting,
                "partner": status.partner,
                "may_watch": status.may_watch,
                "stopped": status.stoppage and status.stoppage.message,
            }
        if self._shown != (message, status.bots_at):
            self._shown = (message, status.bots_at)
            left = status.bots_at and max(0, int((status.bots_at - timezone.now()).total_seconds() * 1000))
            await self.answer({**message, "left_ms": left})

    def _stop_waiting(self) -> None:
        if self in _tabs:
            _tabs.remove(self)
            if not _tabs:
                hub.stop_listening(tickets.QUEUE, _showing.ask)


async def _match() -> None:
    """A table at a time, so that cards elsewhere get their turn on the database."""
    while await in_thread(matcher.seat_next):
        await _showing.ask()
    await _showing.ask()


async def _show_queue() -> None:
    tabs = [(tab, tab.player.pk) for tab in _tabs if tab.player]
    found = await in_thread(statuses, {player for _tab, player in tabs}) if tabs else {}
    for tab, player in tabs:
        await tab.show(found.get(player))


class LobbyConsumer(SiteConsumer):
    page = 1
    _shown = ""

    async def opened(self) -> None:
        self.page = max(self.scope["url_route"]["kwargs"]["page"], 1)
        _readers.add(self)
        if len(_readers) == 1:
            await hub.listen(LOBBY, _listing.ask)
        await _listing.ask()

    async def closed(self) -> None:
        _readers.remove(self)
        if not _readers:
            hub.stop_listening(LOBBY, _listing.ask)

    @classmethod
    async def catch_up(cls) -> None:
        await _listing.ask()

    async def show(self, text: str) -> None:
        if text != self._shown:
            self._shown = text
            await self.send(text)


def _read(wanted: set[tuple[str, int]]) -> dict[tuple[str, int], str]:
    """By language and page. All numbers past the end mean the last page, so they cost nothing more."""
    texts: dict[tuple[str, int], str] = {}
    last_pages: dict[str, str] = {}
    for language, number in sorted(wanted):
        if language in last_pages:
            texts[language, number] = last_pages[language]
            continue
        with translation.override(language):
            page = lobby_page(number)
        texts[language, number] = json.encode(page).decode()
        if page["page"] == page["pages"]:
            last_pages[language] = texts[language, number]
    return texts


async def _show_lobby() -> None:
    readers = list(_readers)
    texts = await in_thread(_read, {(reader.language, reader.page) for reader in readers}) if readers else {}
    for reader in readers:
        await reader.show(texts[reader.language, reader.page])


_matching, _showing = Paced(_match, rest_seconds=0.05), Paced(_show_queue, rest_seconds=0.1)
_listing = Paced(_show_lobby, rest_seconds=0.5)
