"""Every connection's way in. The routes of pages are in `urls`."""

import asyncio
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.core.handlers.asgi import ASGIHandler
from django.urls import re_path

from games.sockets import routing as tables
from lobby.matchmaking import routing as matchmaking
from lobby.tournaments import routing as tournaments

from .server import background
from .server.gateway import gateway, own_origin_only, reconnecting_on_database_errors
from .server.queues import queued_pages, queued_sockets
from .server.sessions import QueuedAuthMiddleware, with_session

websocket_urlpatterns = [
    *tables.websocket_urlpatterns,
    *matchmaking.websocket_urlpatterns,
    *tournaments.websocket_urlpatterns,
]

_no_such_socket: Any = WebsocketDenier.as_asgi()
_signed_in: Any = QueuedAuthMiddleware(URLRouter([*websocket_urlpatterns, re_path("", _no_such_socket)]))
_sockets = with_session(queued_sockets(_signed_in))

_router = gateway(
    ProtocolTypeRouter(
        {
            "http": queued_pages(ASGIHandler()),
            "websocket": own_origin_only(reconnecting_on_database_errors(_sockets)),
        }
    )
)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    starting = background.start()
    if scope["type"] == "websocket":
        await asyncio.shield(starting)  # its presence hangs on this process's lease
    await _router(scope, receive, send)
