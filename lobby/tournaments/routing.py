from typing import Any

from django.urls import path

from .consumers import TournamentConsumer

_socket: Any = TournamentConsumer.as_asgi()
websocket_urlpatterns: list[Any] = [path("ws/tournament/<slug:tournament_id>/", _socket)]
