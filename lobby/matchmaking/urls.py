from typing import Any

from django.urls import path

from . import views
from .lobby_socket import LobbySocket
from .queue_socket import QueueSocket

urlpatterns = [
    path("play/online/", views.play_online, name="play-online"),
    path("play/pair/", views.play_as_pair, name="play-pair"),
    path("play/public/", views.play_public, name="play-public"),
    path("pair/<path:code>", views.pair_link, name="pair"),
    path("queue/", views.queue, name="queue"),
    path("queue/cancel/", views.cancel, name="queue-cancel"),
    path("lobby/", views.lobby, name="lobby"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("avoid/", views.avoid, name="avoid"),
]

_queue: Any = QueueSocket.as_asgi()
_lobby: Any = LobbySocket.as_asgi()
socket_patterns: list[Any] = [path("ws/queue/", _queue), path("ws/lobby/<int:page>/", _lobby)]
