"""Tournaments: finding one by any name typed in it, and hiding it. Its links' secrets are never shown."""

import re
from functools import partial
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from lobby.models import Decision, Organiser, Tournament
from lobby.moderation import content, overview
from lobby.moderation.log import Kind
from lobby.tournaments import store

from .base import ModerationAdmin
from .filters import show
from .forms import DecisionForm


class TournamentForm(DecisionForm):
    def __init__(self, moderator: Any, data: Any, tournament: Tournament) -> None:
        super().__init__(moderator, data)
        self.offer(Kind.HIDE_TOURNAMENT, "Hide the tournament", partial(content.hide_tournament, tournament=tournament))


class TournamentAdmin(ModerationAdmin):
    heading = "Tournaments"
    page_template = "admin/tournament.html"
    list_display = ["name", "status", "created_at", "used_at"]
    list_filter = [show(hidden=lambda: Q(hidden=True))]
    ordering = ["-used_at"]
    search_fields = ["name"]
    search_help_text = "A tournament's link, its name, a name typed in it, or an organiser's nickname."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return super().get_queryset(request).defer("state")

    def find(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        organised = Organiser.objects.filter(player__in=overview.players_called(term)).values("tournament")
        return rows.filter(
            Q(pk__in=re.findall("[a-z0-9]{12}", term.lower())) | Q(state__icontains=term) | Q(pk__in=organised)
        )

    def status(self, tournament: Tournament) -> str:
        return "Hidden" if tournament.hidden else ""

    def describe(self, row: Tournament) -> dict[str, Any]:
        state = store.progress_of(row).state
        return {
            "organisers": row.organisers.select_related("player").defer("upload"),
            "entries": state.entries.values(),
            "reasons": [adjustment.reason for adjustment in state.adjustments.values()],
            "sign_ups": row.sign_ups.filter(person=None),
            "decisions": Decision.objects.filter(kind=Kind.HIDE_TOURNAMENT, target=row.pk),
        }

    def form_for(self, request: HttpRequest, row: Tournament, data: Any) -> DecisionForm | None:
        return None if row.hidden else TournamentForm(request.user, data, row)
