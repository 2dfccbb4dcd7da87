from django.urls import path

from . import views

urlpatterns = [
    path("play/bots/", views.play_bots, name="play-bots"),
    path("play/friends/", views.play_friends, name="play-friends"),
    path("j/<path:code>", views.table_by_invite, name="invite"),
    path("t/<slug:table_id>/", views.table_by_id, name="table"),
    path("t/<slug:table_id>/invite/", views.table_invite, name="table-invite"),
    path("t/<slug:table_id>/carry/", views.table_carry, name="table-carry"),
    path("carry/<path:code>", views.carry, name="carry"),
]
