"""The home page, and the pages that are the same for everyone."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import conditional_page, require_safe
from django.views.i18n import JavaScriptCatalog

from games.players.identity import player_of
from games.tutorial import script

from .daily.progress import progress_of
from .tables.my_tables import my_tables

_catalog = JavaScriptCatalog.as_view(packages=["games"])  # ours alone, without the admin's


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    context = {"tables": my_tables(player, most=4) if player else [], "daily": progress_of(player)}
    return render(request, "pages/home.html", context)


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/learn.html")


@require_safe
def tutorial(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/tutorial.html", {"tutorial": script()})


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/manifest.webmanifest", content_type="application/manifest+json")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Invites are not listed: a crawler has to fetch one to see its "noindex", and chat apps to preview it."""
    return HttpResponse("User-agent: *\nDisallow: /admin/\nDisallow: /account/\n", content_type="text/plain")


@require_safe
@conditional_page
@cache_control(max_age=600)
def javascript_catalog(request: HttpRequest) -> HttpResponse:
    language = request.GET.get("lang")
    with translation.override(language if language in dict(settings.LANGUAGES) else translation.get_language()):
        response: HttpResponse = _catalog(request)  # type: ignore[assignment]
        return response
