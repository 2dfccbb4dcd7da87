"""Middleware, error pages and helpers for the views of both apps."""

import logging
import re
import sys
from collections.abc import Callable
from urllib.parse import quote

from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import Promise
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views import defaults
from django.views.decorators.http import require_http_methods

from .database_errors import disk_is_full, unavailable
from .refusals import RefusedError

logger = logging.getLogger(__name__)

get_or_post = require_http_methods(["GET", "HEAD", "POST"])

_TRAILING_PUNCTUATION = re.compile(r"[^A-Za-z0-9]*")  # matched against the path backwards
_STUCK_ON_A_QUERY = ").,!?;:]*_~'"


class FormRenderer(TemplatesSetting):
    field_template_name = "parts/field.html"


def site_url(request: HttpRequest) -> str:
    """The URL to give to other people. On a LAN it differs from the one that the host uses."""
    return str(settings.PUBLIC_URL or settings.LAN_URL or f"{request.scheme}://{request.get_host()}")


def in_every_language(text: Promise | str) -> str:
    """A text in all of the site's languages, for a response sent before the reader's language is known."""
    sentences = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            sentences.append(str(text))
    return "\n".join(dict.fromkeys(sentences))


def own_path(path: str) -> str:
    """A path that a visitor gave, if it is on this site, and otherwise the home page's."""
    return path if path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None) else "/"


def wants_json(request: HttpRequest) -> bool:
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"


def forgive_punctuation(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware: a chat app may add the `)` or `.` after a link to it. On a 404, redirect to the link without it."""

    def answer(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        failed = request.method in ("GET", "HEAD") and response.status_code in (400, 404)
        meant = _address_meant(request) if failed else None
        return HttpResponseRedirect(meant) if meant else response

    return answer


def _address_meant(request: HttpRequest) -> str | None:
    path, query = request.path, request.META.get("QUERY_STRING", "")
    if query:
        trimmed = query.rstrip(_STUCK_ON_A_QUERY)
        return f"{quote(path)}?{trimmed}" if trimmed != query and is_valid_path(path) else None
    stuck = _TRAILING_PUNCTUATION.match(path[::-1])
    if not (stuck and stuck[0].strip("/")):
        return None
    bare = path[: -len(stuck[0])]
    return next((quote(meant) for meant in (f"{bare}/", bare) if is_valid_path(meant)), None)


class RefusalMiddleware(MiddlewareMixin):
    """Turns a refusal from any view into a page that offers a way on, or into JSON for a script."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _explain(request, exception) if isinstance(exception, RefusedError) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Explains a GET of a POST-only address, such as from the browser's history. Django would send a blank page."""
        if response.status_code != 405 or request.method != "GET":
            return response
        refusal = RefusedError("not_a_page", _("That address belongs to a button. It is not a page."), status=405)
        explained = _explain(request, refusal)
        explained["Allow"] = response["Allow"]
        return explained


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if not disk_is_full(error):
        return defaults.server_error(request)
    logger.error("A page could not be served (the disk is full)")
    refusal = unavailable(error)
    if wants_json(request):
        return _explain(request, refusal)
    return HttpResponse(render_to_string("500.html", {"cause": refusal.message}), status=refusal.status)


def _explain(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    answer = {"code": refusal.code, "message": refusal.message}
    if wants_json(request):
        return JsonResponse(answer, status=refusal.status)
    return render(request, "pages/refused.html", {**answer, "way_on": refusal.way_on}, status=refusal.status)
