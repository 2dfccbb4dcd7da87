from django.urls import path, re_path

from . import family_views, member_views, owner_views, standings_views, views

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
    path("t/<slug:table_id>/call/", family_views.call, name="table-call"),
    re_path(r"^t/(?P<table_id>[-\w]+)/call/(?P<word>coming|not-now)/$", family_views.call, name="table-answer"),
    path("t/<slug:table_id>/calendar.ics", family_views.calendar, name="table-calendar"),
    path("t/<slug:table_id>/standings/", standings_views.standings, name="table-standings"),
    path("t/<slug:table_id>/standings/matches/", standings_views.matches, name="table-matches"),
    path("t/<slug:table_id>/standings/sheet/", standings_views.sheet, name="table-sheet"),
    path("t/<slug:table_id>/standings/rows/", owner_views.rows, name="table-rows"),
    path("t/<slug:table_id>/change/<slug:what>/", owner_views.change, name="table-change"),
    path("t/<slug:table_id>/members/", member_views.member_list, name="table-members"),
    path("t/<slug:table_id>/members/<int:member_id>/", member_views.member_page, name="table-member"),
    path("t/<slug:table_id>/who/", member_views.who, name="table-who"),
    path("member/<path:code>", member_views.personal_link, name="member-link"),
    path("carry/<path:code>", views.carry, name="carry"),
]
