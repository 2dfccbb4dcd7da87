"""Showing a notification at once on each socket that its player has open, whatever the page."""

from typing import Any

from django.utils import timezone, translation

from games.runtime.events import hub
from games.sockets.consumers import open_sockets

from . import outbox


async def start() -> None:
    await hub.listen(outbox.GROUP, _show)


async def _show(event: dict[str, Any]) -> None:
    for socket in list(open_sockets.values()):
        if event["players"] is None or socket.presence.player_id in event["players"]:
            with translation.override(socket.language), timezone.override(socket.zone):
                notice = outbox.notice_of(*event["row"])
            await socket.answer(notice)
