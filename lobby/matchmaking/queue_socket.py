"""The consumer for the queue. A process looks after all its waiting tabs together."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _
from msgspec import json

from games import hooks
from games.refusals import RefusedError
from games.sockets import roll
from games.sockets.base import Command, Ping, Socket
from games.sockets.hub import hub
from games.threads import in_thread

from . import matcher, tickets
from .pacing import Paced
from .standings import Standing, standings

_tabs: set["QueueSocket"] = set()


class StartWithBots(Command, tag="bots"):
    pass


class Watch(Command, tag="watch"):
    pass


def not_queued() -> RefusedError:
    return RefusedError("not_queued", _("You are not in the queue."))


class QueueSocket(Socket):
    commands = json.Decoder(Ping | StartWithBots | Watch)
    _shown: object = None

    def admit(self, request: HttpRequest) -> None:
        if self.player is None:
            raise not_queued()
        if tickets.ticket_of(self.player):
            hooks.joining_strangers.send(None, player=self.player, address=self.address)

    async def opened(self) -> None:
        await in_thread(tickets.open_tab, self.presence)
        _tabs.add(self)
        if len(_tabs) == 1:
            await hub.listen(tickets.QUEUE, _showing.ask)
        await _matching.ask()

    async def closed(self) -> None:
        self._stop_waiting()
        await in_thread(tickets.close_tab, self.presence)

    async def obey(self, command: StartWithBots | Watch) -> None:
        assert self.player is not None
        await in_thread(tickets.ask_to_watch if isinstance(command, Watch) else tickets.ask_for_bots, self.player)
        await _matching.ask()

    async def show(self, standing: Standing | str | None) -> None:
        if isinstance(standing, Standing):
            await self._show_standing(standing)
            return
        self._stop_waiting()
        if standing is None:
            await self.say_goodbye(not_queued())
        else:
            await self.answer({"type": "seated", "table": standing, "url": reverse("table", args=[standing])})
            await self.say_goodbye(RefusedError("seated", _("You have a seat.")))

    async def _show_standing(self, standing: Standing) -> None:
        with translation.override(self.language):
            message: dict[str, Any] = {
                "type": "queue",
                "waiting": standing.waiting,
                "partner": standing.partner,
                "may_watch": standing.may_watch,
                "stopped": standing.stoppage and standing.stoppage.message,
            }
        if self._shown != (message, standing.bots_at):
            self._shown = (message, standing.bots_at)
            left = standing.bots_at and max(0, int((standing.bots_at - timezone.now()).total_seconds() * 1000))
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


async def _show() -> None:
    tabs = [(tab, tab.player.pk) for tab in _tabs if tab.player]
    found = await in_thread(standings, {player for _tab, player in tabs}) if tabs else {}
    for tab, player in tabs:
        await tab.show(found.get(player))


async def _catch_up() -> None:
    if _tabs:
        await in_thread(tickets.restore_tabs, [tab.presence.id for tab in _tabs])
        await _showing.ask()


_matching, _showing = Paced(_match, rest_seconds=0.05), Paced(_show, rest_seconds=0.1)
roll.checks.append(_catch_up)
