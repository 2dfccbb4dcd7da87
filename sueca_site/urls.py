"""The routes of pages. Those of sockets are in `routing`."""

from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from lobby import pages, search_engines

from . import static_files
from .ops import health

handler500 = "games.common.pages.server_error"

urlpatterns = [
    path("", pages.home, name="home"),
    path("tables/now/", pages.going_back, name="going-back"),
    path("learn/", pages.learn, name="learn"),
    path("learn/tutorial/", pages.tutorial, name="tutorial"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("service-worker.js", pages.service_worker, name="service-worker"),
    path("robots.txt", search_engines.robots, name="robots"),
    path("sitemap.xml", search_engines.sitemap, name="sitemap"),
    path("language/", set_language, name="set_language"),
    path("language/catalog.js", pages.javascript_catalog, name="javascript-catalog"),
    path("healthz", health.healthz, name="healthz"),
    path("static/<slug:version>/img/<path:name>", static_files.earlier_picture, name="earlier-picture"),
    path("admin/", admin.site.urls),
    path("", include("sueca_site.host.urls")),
    path("", include("lobby.tables.urls")),
    path("", include("lobby.matchmaking.urls")),
    path("", include("lobby.accounts.urls")),
    path("", include("lobby.tournaments.urls")),
    path("", include("lobby.moderation.urls")),
    path("", include("lobby.notifications.urls")),
    path("", include("lobby.daily.urls")),
    path("", include("lobby.offline.urls")),
    path("", include("lobby.pad.urls")),
    path("", include("games.replays.urls")),
    path("", include("games.coach.urls")),
]
