"""Every connection's way in. The routes of pages are in `urls`."""

import asyncio
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.core.handlers.asgi import ASGIHandler
from django.urls import path, re_path

from games.sockets.consumers import SiteConsumer
from games.sockets.tables import TableConsumer
from lobby.matchmaking.consumers import LobbyConsumer, QueueConsumer
from lobby.tables.home_socket import HomeConsumer
from lobby.tournaments.consumers import TournamentConsumer

from .server import background
from .server.gateway import gateway, own_origin_only
from .server.queues import queued_pages, queued_sockets

_CONSUMERS: dict[str, Any] = {
    "ws/table/<slug:table_id>/": TableConsumer,
    "ws/alerts/": SiteConsumer,
    "ws/home/": HomeConsumer,
    "ws/queue/": QueueConsumer,
    "ws/lobby/<int:page>/": LobbyConsumer,
    "ws/tournament/<slug:tournament_id>/": TournamentConsumer,
}
websocket_urlpatterns: list[Any] = [path(route, consumer.as_asgi()) for route, consumer in _CONSUMERS.items()]

_no_such_socket: Any = WebsocketDenier.as_asgi()
_queued: Any = queued_sockets(URLRouter([*websocket_urlpatterns, re_path("", _no_such_socket)]))
_sockets: Any = CookieMiddleware(_queued)

_router = gateway(
    ProtocolTypeRouter(
        {
            "http": queued_pages(ASGIHandler()),
            "websocket": own_origin_only(_sockets),
        }
    )
)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    starting = background.start()
    if scope["type"] == "websocket":
        await asyncio.shield(starting)  # its presence hangs on this process's lease
    await _router(scope, receive, send)
