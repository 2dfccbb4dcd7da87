"""What django-axes asks of us."""

from typing import Any

from django.http import HttpRequest, HttpResponse


def client_address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR"))


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    return HttpResponse(status=429)
