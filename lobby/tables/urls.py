from django.urls import path

from . import family_views, views

urlpatterns = [
    path("play/bots/", views.play_bots, name="play-bots"),
    path("play/friends/", views.play_friends, name="play-friends"),
    path("j/<path:code>", views.table_by_invite, name="invite"),
    path("t/<slug:table_id>/", views.table_by_id, name="table"),
    path("t/<slug:table_id>/invite/", views.table_invite, name="table-invite"),
    path("t/<slug:table_id>/carry/", views.table_carry, name="table-carry"),
    path("tables/", family_views.list_tables, name="my-tables"),
    path("t/<slug:table_id>/drop/", family_views.drop, name="table-drop"),
    path("t/<slug:table_id>/noticeboard/", family_views.noticeboard, name="table-noticeboard"),
    path("t/<slug:table_id>/noticeboard/edit/", family_views.edit, name="table-edit"),
    path("t/<slug:table_id>/coming/", family_views.coming, name="table-coming"),
    path("t/<slug:table_id>/calendar.ics", family_views.calendar, name="table-calendar"),
    path("t/<slug:table_id>/standings/", family_views.standings, name="table-standings"),
    path("t/<slug:table_id>/standings/matches/", family_views.matches_behind, name="table-matches"),
    path("t/<slug:table_id>/standings/close/", family_views.close_season, name="table-close-season"),
    path("t/<slug:table_id>/standings/same/", family_views.same_person, name="table-same-person"),
    path("carry/<path:code>", views.carry, name="carry"),
]
