from typing import Any

from django.urls import path

from .consumers import LobbyConsumer, QueueConsumer

_queue: Any = QueueConsumer.as_asgi()
_lobby: Any = LobbyConsumer.as_asgi()
websocket_urlpatterns: list[Any] = [path("ws/queue/", _queue), path("ws/lobby/<int:page>/", _lobby)]
