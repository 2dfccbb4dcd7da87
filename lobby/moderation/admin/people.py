"""Cases and players."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.models import Player
from games.tables.memberships import tables_of
from lobby.models.moderation import Case, Report
from lobby.moderation import cases, leavers, overview
from lobby.moderation.log import may_act_on

from .base import ModerationAdmin
from .filters import show
from .forms import CaseForm, DecisionForm, PlayerForm


def _reports_in(case: Case) -> list[Report]:
    return list(case.reports.all()[: overview.REPORTS_SHOWN])


def _record_of(player: Player | None) -> dict[str, Any]:
    if player is None:
        return {}
    return {
        "player": player,
        "online": overview.live_presences().filter(player=player).exists(),
        "walkouts": leavers.recent_walkouts(player),
        "puzzles": player.puzzle_answers.count(),
        "tables": tables_of(player)[: overview.SHOWN],
        "decisions": player.decisions.all()[:50],
    }


class CaseAdmin(ModerationAdmin):
    heading = "Cases"
    page_template = "admin/case.html"
    list_display = ["name", "reporters", "reasons", "reported_at", "state"]
    list_filter = [show(open=lambda: Q(closed_at=None), closed=lambda: Q(closed_at__isnull=False))]
    search_fields = ["name"]
    search_help_text = "A nickname, then or now, or a player's number."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return super().get_queryset(request).prefetch_related("reports")

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        return ("-reporters", "id") if request.GET.get("show") == "open" else ("-id",)

    def find(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(Q(name__icontains=term) | Q(player__in=overview.players_called(term)))

    def reasons(self, case: Case) -> str:
        return overview.reasons_in(case)

    def state(self, case: Case) -> str:
        return "Closed" if case.closed_at else "Open"

    def describe(self, row: Case) -> dict[str, Any]:
        reports = _reports_in(row)
        return {
            "reports": reports,
            "report_count": row.reports.count(),
            "decisions": row.decisions.all(),
            "next_case": cases.open_cases().first() if row.closed_at else None,
            **_record_of(row.player),
        }

    def form_for(self, request: HttpRequest, row: Case, data: Any) -> DecisionForm | None:
        form = CaseForm(request.user, data, row, _reports_in(row))
        return form if form.measures and may_act_on(form.moderator, row.player) else None


class PlayerAdmin(ModerationAdmin):
    heading = "Players"
    page_template = "admin/player.html"
    list_display = ["name", "number", "kind", "sanctions", "created_at"]
    list_filter = [
        show(
            online=lambda: Q(pk__in=overview.live_presences().values("player")),
            accounts=lambda: Q(user__isnull=False),
            muted=lambda: Q(muted_until__gt=timezone.now()),
            banned=lambda: Q(banned_until__gt=timezone.now()),
        )
    ]
    ordering = ["-id"]
    search_fields = ["name"]
    search_help_text = "Any part of a nickname, or a player's number."

    def find(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows & overview.players_called(term)

    @admin.display(ordering="id")
    def number(self, player: Player) -> int:
        return player.pk

    def kind(self, player: Player) -> str:
        return "Account" if player.is_account else "Guest"

    def sanctions(self, player: Player) -> str:
        return "Banned" if player.is_banned else "Muted" if player.is_muted else ""

    def describe(self, row: Player) -> dict[str, Any]:
        return {
            "cases": row.cases.order_by("-id")[: overview.SHOWN],
            "lines": row.chat_lines.order_by("-id")[:20],
            "attempts": row.attempts.order_by("-day", "-id")[: overview.SHOWN],
            **_record_of(row),
        }

    def form_for(self, request: HttpRequest, row: Player, data: Any) -> DecisionForm | None:
        form = PlayerForm(request.user, data, row)
        return form if may_act_on(form.moderator, row) else None
