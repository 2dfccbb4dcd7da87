"""What the pages of both apps share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_http_methods

from .refusals import RefusedError

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def site_url(request: HttpRequest) -> str:
    """Where other people reach this site, which on a LAN is not where its host does."""
    return str(settings.PUBLIC_URL or settings.LAN_URL or f"{request.scheme}://{request.get_host()}")


def wants_json(request: HttpRequest) -> bool:
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"


def unindexed(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Keep a page out of search engines."""

    @wraps(view)
    def marked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return marked


class RefusalMiddleware(MiddlewareMixin):
    """Turns a refusal from any view into a page that offers a way on, or into JSON for a script."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, RefusedError):
            return None
        answer = {"code": exception.code, "message": exception.message}
        if wants_json(request):
            return JsonResponse(answer, status=exception.status)
        return render(request, "pages/refused.html", answer, status=exception.status)
