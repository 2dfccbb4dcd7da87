"""The language of an invite, for a guest whose browser asks for one that we lack."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.players import habits
from games.tables.state import TableState


def hosts_language(request: HttpRequest, table: TableState) -> str:
    """The host's language, or blank if the guest has their own. English counts only if it comes first."""
    asked = [each.partition(";")[0].strip().lower() for each in request.headers.get("Accept-Language", "").split(",")]
    has_own = asked[0].startswith("en") or any(each.startswith("pt") for each in asked)
    host = table.usual_host or table.host
    if has_own or host is None or settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
        return ""
    return habits.language_of(host.id)


def keep_language(response: HttpResponse, language: str) -> None:
    """Set the language cookie, so that the site's other pages use the language too."""
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
    )
