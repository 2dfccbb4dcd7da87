"""What needs a moderator's attention, and the queries behind the admin's pages."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.clock.failures import TRIES
from games.common.text import name_key
from games.models import ChatLine, Failure, Match, Player, Presence, Table
from games.sockets.presence import LEASE
from games.tables.state import TableState
from games.tables.store import states_of
from lobby.models.moderation import Case, Report

from . import cases, site_wide

SHOWN = 10
REPORTS_SHOWN = 50


def live_presences() -> QuerySet[Presence]:
    return Presence.objects.filter(node__renewed_at__gt=timezone.now() - LEASE, player__isnull=False)


def summary() -> dict[str, Any]:
    live = Table.objects.filter(live=True)
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    return {
        "open_cases": cases.open_cases().count(),
        "live_tables": live.count(),
        "playing": live.filter(playing=True).count(),
        "players_online": live_presences().values("player").distinct().count(),
        "matches_today": Match.objects.filter(started_at__gte=midnight, origin=Match.Origin.PLAYED).count(),
        "cases": [(case, reasons_in(case)) for case in cases.open_cases().prefetch_related("reports")[:SHOWN]],
        "tables": [(row, names_at(table)) for row, table in states_of(live.order_by("-created_at")[:SHOWN])],
        "failures": Failure.objects.filter(count__gte=TRIES).order_by("-last_at")[:REPORTS_SHOWN],
        "in_force_now": site_wide.in_force_now(),
    }


def reasons_in(case: Case) -> str:
    return "; ".join(dict.fromkeys(report.get_reason_display() for report in case.reports.all()))


def names_at(table: TableState) -> str:
    return ", ".join(person.name for person in table.people.values())


def seating_of(table: TableState) -> list[dict[str, Any]]:
    """Who sits where. Only named fields are copied, since the state also holds the hands."""
    return [
        {
            "person": seat.person,
            "waiting": seat.waiting,
            "bot": seat.bot,
            "away": seat.away,
            "offline": seat.person is not None and seat.person.id in table.absent,
        }
        for seat in table.seats
    ]


def players_called(term: str) -> QuerySet[Player]:
    """Find players by id, or by any part of a nickname, whatever its capitals and accents."""
    key = name_key(term)
    by_name = Q(name_key__contains=key) if key else Q(name__contains=term)
    return Player.objects.filter(by_name | Q(pk=int(term)) if term.isdecimal() and len(term) < 19 else by_name)


def lines_reported(reports: list[Report], player: Player | None) -> list[ChatLine]:
    """The player's messages in the evidence that can still be hidden, the reported ones first."""
    pointed_at = {report.line_id for report in reports}
    quoted = {line["id"] for report in reports for line in report.chat}
    lines = ChatLine.objects.filter(pk__in=quoted, player=player, hidden=False)
    return sorted(lines, key=lambda line: (line.pk not in pointed_at, -line.pk))


def replays_reported(reports: list[Report]) -> list[Match]:
    return list(Match.objects.filter(replay_id__in={report.replay_id for report in reports}).order_by("-id"))
