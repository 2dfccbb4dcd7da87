"""Every route, HTTP and WebSocket."""

from typing import Any

from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from games.sockets.table import TableSocket
from lobby import pages
from lobby.matchmaking.urls import socket_patterns as matchmaking_sockets

from .ops import health

urlpatterns = [
    path("", pages.home, name="home"),
    path("learn/", pages.learn, name="learn"),
    path("learn/tutorial/", pages.tutorial, name="tutorial"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("robots.txt", pages.robots, name="robots"),
    path("language/", set_language, name="set_language"),
    path("language/catalog.js", pages.javascript_catalog, name="javascript-catalog"),
    path("healthz", health.healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("lobby.tables.urls")),
    path("", include("lobby.matchmaking.urls")),
    path("", include("lobby.accounts.urls")),
    path("", include("lobby.moderation.urls")),
    path("", include("games.replays.urls")),
]

_table_socket: Any = TableSocket.as_asgi()
socket_patterns: list[Any] = [path("ws/table/<slug:table_id>/", _table_socket), *matchmaking_sockets]
