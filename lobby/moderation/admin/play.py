"""Tables, their chat and their matches. None of these pages is given a card."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.models import ChatLine, Failure, Match, Membership, Participant, Table
from games.tables.actions import chat
from games.tables.store import TICK, readable_state
from lobby.models import Noticeboard
from lobby.models.moderation import Decision
from lobby.moderation import overview
from lobby.moderation.log import Kind
from lobby.tables.noticeboards import board_of

from .base import ModerationAdmin
from .filters import KindFilter, show
from .forms import DecisionForm, LineForm, MatchForm, SetAsideForm, TableForm


def _id_in(term: str) -> str:
    """The id in a search: typed alone, or at the end of a pasted link."""
    return term.partition("?")[0].rstrip("/").rpartition("/")[2].lower()


class TableAdmin(ModerationAdmin):
    heading = "Tables"
    page_template = "admin/table.html"
    list_display = ["id", "name", "kind", "players", "status", "created_at"]
    list_filter = [
        show(
            live=lambda: Q(live=True),
            playing=lambda: Q(playing=True),
            closed=lambda: Q(closed=True),
            set_aside=lambda: Q(set_aside=True),
        ),
        KindFilter,
    ]
    ordering = ["-created_at"]
    search_fields = ["id"]
    search_help_text = "A table's id or link, words of its name or pinned line, or the nickname of someone let in."
    list_select_related = ["noticeboard"]

    def find(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        visited = Membership.objects.filter(player__in=overview.players_called(term)).values("table")
        invited = Table.objects.filter(invites__code=_id_in(term)).values("pk")
        named = Noticeboard.objects.filter(Q(name__icontains=term) | Q(pinned__icontains=term)).values("table")
        return rows.filter(Q(pk=_id_in(term)) | Q(pk__in=visited) | Q(pk__in=invited) | Q(pk__in=named))

    def name(self, table: Table) -> str:
        return table.noticeboard.name if hasattr(table, "noticeboard") else ""

    def players(self, table: Table) -> str:
        return overview.names_at(state) if (state := readable_state(table)) else ""

    def status(self, table: Table) -> str:
        if table.set_aside:
            return "Set aside"
        if table.closed or not table.live:
            return "Closed" if table.closed else "Nobody connected"
        return "Playing" if table.playing else "Between matches"

    def describe(self, row: Table) -> dict[str, Any]:
        facts = {
            "title": f"Table {row.pk}",
            "status": self.status(row),
            "board": board_of(row.pk),
            "lines": row.chat_lines.order_by("-id")[:50],
            "matches": row.matches.order_by("-id")[: overview.SHOWN],
            "decisions": Decision.objects.filter(target=row.pk),
        }
        if table := readable_state(row):
            return facts | {
                "host": table.host,
                "line": table.line.people,
                "other": table.other,
                "watchers": table.watchers,
                "seats": overview.seating_of(table),
                "score": table.running.score.counted(table.running.rules) if table.running else None,
            }
        return facts | {"status": "Set aside", "failure": Failure.objects.filter(job=TICK, key=row.pk).first()}

    def form_for(self, request: HttpRequest, row: Table, data: Any) -> DecisionForm | None:
        if table := readable_state(row):
            return None if row.closed else TableForm(request.user, data, table)
        return SetAsideForm(request.user, data, row)


class ChatLineAdmin(ModerationAdmin):
    heading = "Chat"
    page_template = "admin/line.html"
    list_display = ["message", "name", "created_at", "status"]
    list_filter = [show(typed=lambda: Q(phrase=""), hidden=lambda: Q(hidden=True))]
    ordering = ["-id"]
    search_fields = ["text"]
    search_help_text = "Words in a message, or a nickname."

    def find(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(Q(text__icontains=term) | Q(name__icontains=term))

    def message(self, line: ChatLine) -> str:
        return chat.wording_of(line)

    def status(self, line: ChatLine) -> str:
        return "Hidden" if line.hidden else ""

    def describe(self, row: ChatLine) -> dict[str, Any]:
        return {
            "title": f"A message from {row.name}",
            "lines": [row],
            "decisions": Decision.objects.filter(kind=Kind.HIDE_LINE, target=str(row.pk)),
        }

    def form_for(self, request: HttpRequest, row: ChatLine, data: Any) -> DecisionForm | None:
        return None if row.hidden else LineForm(request.user, data, row)


class MatchAdmin(ModerationAdmin):
    heading = "Matches"
    page_template = "admin/match.html"
    list_display = ["replay_id", "players", "kind", "origin", "status", "started_at"]
    list_filter = [
        show(
            today=lambda: Q(started_at__gte=timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)),
            running=lambda: Q(ending=""),
            hidden=lambda: Q(hidden=True),
        ),
        "origin",
    ]
    ordering = ["-id"]
    search_fields = ["replay_id"]
    search_help_text = "A replay's id or link, or a nickname."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("participants")

    def find(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        played = Participant.objects.filter(name__icontains=term).values("match")
        return rows.filter(Q(replay_id=_id_in(term)) | Q(pk__in=played))

    def players(self, match: Match) -> str:
        return ", ".join(participant.name for participant in match.participants.all() if participant.name)

    def status(self, match: Match) -> str:
        return "Hidden" if match.hidden else "Drawn" if match.drawn else match.ending.capitalize() or "Running"

    def describe(self, row: Match) -> dict[str, Any]:
        return {
            "title": f"Match {row.replay_id}",
            "status": self.status(row),
            "decisions": Decision.objects.filter(kind=Kind.HIDE_REPLAY, target=row.replay_id),
        }

    def form_for(self, request: HttpRequest, row: Match, data: Any) -> DecisionForm | None:
        return None if row.hidden else MatchForm(request.user, data, row)
