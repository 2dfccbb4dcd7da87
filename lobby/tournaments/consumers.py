"""The socket of a tournament's pages. It says only that something has changed; the page then fetches itself again."""

from typing import Any, ClassVar

from games.runtime.events import hub
from games.runtime.threads import run_low_priority
from games.sockets.consumers import SiteConsumer
from lobby.models import Tournament

from . import store


class TournamentConsumer(SiteConsumer):
    watching: ClassVar[set["TournamentConsumer"]] = set()
    version = -1

    def admit(self) -> None:
        self.tournament_id = self.scope["url_route"]["kwargs"]["tournament_id"]
        if not _versions({self.tournament_id}):
            raise store.no_such_tournament()

    async def opened(self) -> None:
        """Listen first and read second, so that nothing falls between."""
        self.watching.add(self)
        await hub.listen(store.group_of(self.tournament_id), self._on_event)
        await self._catch_up([self])

    async def closed(self) -> None:
        self.watching.discard(self)
        hub.stop_listening(store.group_of(self.tournament_id), self._on_event)

    @classmethod
    async def catch_up(cls) -> None:
        await cls._catch_up(list(cls.watching))

    @staticmethod
    async def _catch_up(sockets: list["TournamentConsumer"]) -> None:
        versions = await run_low_priority(_versions, {socket.tournament_id for socket in sockets})
        for socket in sockets:
            if socket.tournament_id in versions:
                await socket._on_event({"version": versions[socket.tournament_id]})
            else:
                await socket.say_goodbye(store.no_such_tournament())

    async def _on_event(self, event: dict[str, Any]) -> None:
        if (event["version"] or 0) > self.version:
            self.version = event["version"]
            await self.answer({"type": "changed", "version": self.version})


def _versions(ids: set[str]) -> dict[str, int]:
    return dict(Tournament.objects.filter(pk__in=ids, hidden=False).values_list("id", "version"))
