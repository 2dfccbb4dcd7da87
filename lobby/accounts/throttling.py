"""Limits on sign-in attempts: the functions that django-axes calls."""

from ipaddress import IPv6Address
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.players.identity import address_of


def client_address(request: HttpRequest) -> str:
    """The address's keyed hash. Its column takes only addresses, so the 128 bits are written as one."""
    return str(IPv6Address(int(address_of(request), 16)))


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    minutes = int(settings.AXES_COOLOFF_TIME.total_seconds()) // 60
    context = {"minutes": minutes, "mail": settings.MAIL_ENABLED}
    return render(request, "accounts/locked_out.html", context, status=429)


def forgive(username: str) -> None:
    AccessAttempt.objects.filter(username=username).delete()


def drop_old_attempts() -> None:
    AccessAttempt.objects.filter(attempt_time__lt=timezone.now() - settings.AXES_COOLOFF_TIME).delete()
