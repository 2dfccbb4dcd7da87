"""The consumer for the lobby. A process reads each page once for all who look at it, at most twice a second."""

from django.utils import translation
from msgspec import json

from games.sockets import roll
from games.sockets.base import Socket
from games.sockets.hub import hub
from games.threads import in_thread

from .listing import LOBBY, lobby_page
from .pacing import Paced

_readers: set["LobbySocket"] = set()


class LobbySocket(Socket):
    page = 1
    _shown = ""

    async def opened(self) -> None:
        self.page = max(self.scope["url_route"]["kwargs"]["page"], 1)
        _readers.add(self)
        if len(_readers) == 1:
            await hub.listen(LOBBY, _showing.ask)
        await _showing.ask()

    async def closed(self) -> None:
        _readers.remove(self)
        if not _readers:
            hub.stop_listening(LOBBY, _showing.ask)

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


async def _show() -> None:
    readers = list(_readers)
    texts = await in_thread(_read, {(reader.language, reader.page) for reader in readers}) if readers else {}
    for reader in readers:
        await reader.show(texts[reader.language, reader.page])


_showing = Paced(_show, rest_seconds=0.5)
roll.checks.append(_showing.ask)
