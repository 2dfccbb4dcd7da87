"""Which pages search engines may index, in each language."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.contrib.sitemaps.views import sitemap as sitemap_view
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from games.coach.puzzles.puzzle import shipped
from games.common.pages import site_url

from .tables.languages import keep_language

View = Callable[[HttpRequest], HttpResponse]

PAGES = ("home", "learn", "tutorial", "daily", "puzzles", "tournaments", "privacy")
_IN_EACH_LANGUAGE = {*PAGES, "puzzle"}
_PUBLIC = {*_IN_EACH_LANGUAGE, "lobby", "leaderboard", "replays", "robots", "sitemap"}


class _Pages(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = True

    def items(self) -> list[str]:
        return [*map(reverse, PAGES), *(reverse("puzzle", args=[name]) for name in shipped())]

    def location(self, item: str) -> str:
        return f"{item}?lang={translation.get_language()}"


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    return sitemap_view(request, {"pages": _Pages})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Invites are not listed: a crawler has to fetch one to see its "noindex", and chat apps to preview it."""
    rules = f"User-agent: *\nDisallow: /admin/\nDisallow: /account/\nSitemap: {site_url(request)}{reverse('sitemap')}\n"
    return HttpResponse(rules, content_type="text/plain")


def language_links(request: HttpRequest) -> dict[str, Any]:
    """A page's address in each language, since a crawler sends no cookie and asks for no language."""
    if _route_of(request) not in _IN_EACH_LANGUAGE:
        return {}
    address = site_url(request) + request.path
    alternates = {code: f"{address}?lang={code}" for code, _name in settings.LANGUAGES}
    return {"alternates": {**alternates, "x-default": address}, "canonical": alternates.get(_asked(request), address)}


def language_from_address(get_response: View) -> View:
    """Middleware: an address that names a language overrides Django's choice, and the visitor keeps it."""

    def answer(request: HttpRequest) -> HttpResponse:
        language = "" if settings.LANGUAGE_COOKIE_NAME in request.COOKIES else _asked(request)
        if language:
            translation.activate(language)
        response = get_response(request)
        if language and _route_of(request) in _IN_EACH_LANGUAGE:
            keep_language(response, language)
        return response

    return answer


def unindexed_unless_public(get_response: View) -> View:
    def answer(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if _route_of(request) not in _PUBLIC:
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return answer


def _asked(request: HttpRequest) -> str:
    language = request.GET.get("lang", "")
    return language if language in dict(settings.LANGUAGES) else ""


def _route_of(request: HttpRequest) -> str | None:
    return request.resolver_match.view_name if request.resolver_match else None
