"""The admin site, which opens on what needs attention."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import translation

from games.players import limits
from games.players.identity import address_of, player_of
from lobby.moderation import overview


class ModerationSite(admin.AdminSite):
    site_header = site_title = "Sueca moderation"
    index_title = "Overview"
    index_template = "admin/overview.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) and not ((player := player_of(request)) and player.is_banned)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        guarded = super().admin_view(view, cacheable)

        @wraps(guarded)
        def in_english(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            translation.activate("en")
            return guarded(request, *args, **kwargs)

        return in_english

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        moderates = isinstance(request.user, User) and request.user.has_perm("lobby.view_case")
        return super().index(request, {"summary": overview.summary() if moderates else None})

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if request.method == "POST":
            limits.spend(limits.Limit.SIGN_INS, address_of(request))
        translation.activate("en")
        return super().login(request, extra_context)
