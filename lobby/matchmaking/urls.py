from django.urls import path

from . import views

urlpatterns = [
    path("play/online/", views.play_online, name="play-online"),
    path("play/pair/", views.play_as_pair, name="play-pair"),
    path("play/public/", views.play_public, name="play-public"),
    path("pair/<path:code>", views.pair_link, name="pair"),
    path("queue/", views.queue, name="queue"),
    path("queue/cancel/", views.cancel, name="queue-cancel"),
    path("queue/standby/", views.standby, name="standby"),
    path("outcome/<slug:replay_id>/", views.outcome, name="outcome"),
    path("lobby/", views.lobby, name="lobby"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("avoid/", views.avoid, name="avoid"),
]
