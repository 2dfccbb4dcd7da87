"""Reporting a result: from a real table's QR code, and what that shares with a pair's own page."""

from dataclasses import dataclass, replace
from hmac import compare_digest
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from games.common.pages import get_or_post
from games.common.refusals import RefusedError
from games.players import limits
from games.players.identity import address_of, ensure_player, player_of
from lobby.tournaments import access, entry_links, reports, store
from lobby.tournaments.engine import schedule
from lobby.tournaments.engine.progress import Encounter
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.fields import TypedScore
from lobby.tournaments.overview import Overview, Row
from lobby.tournaments.reports import Outcome, Report


@dataclass(frozen=True)
class ReportBox:
    """What tournaments/parts/reporting.html shows of an encounter, to a reader who may belong to one of its pairs."""

    row: Row
    own_entry: int | None
    typed: TypedScore
    given: list[tuple[Report, str, Row]]  # each with its sender's name, and the encounter as it would then stand

    @classmethod
    def of(
        cls, overview: Overview, encounter: Encounter, given: list[Report], entry: int | None, typed: TypedScore
    ) -> "ReportBox":
        shown = [
            (report, overview.state.entries[report.entry].label, overview.row(replace(encounter, result=report.result)))
            for report in given
        ]
        return cls(overview.row(encounter), entry, typed, shown)

    @property
    def sent(self) -> bool:
        return any(report.entry == self.own_entry and report.by_link for report, _sender, _row in self.given)

    @property
    def disputed(self) -> bool:
        return reports.differ([report for report, _sender, _row in self.given])


def send_report(
    request: HttpRequest, overview: Overview, encounter: Encounter, typed: TypedScore, entry: int, *, by_link: bool
) -> Outcome | None:
    """None if what was typed is wrong, and then `typed` says why."""
    limits.spend(limits.Limit.TOURNAMENT_FORMS, address_of(request))
    scores, games = typed.read(overview.regulation)
    if scores is None:
        typed.error = typed.error or gettext("Give both scores.")
        return None
    report = Report(entry, Result(encounter.meeting, scores, games), by_link)
    return reports.make(overview.tournament.pk, encounter.key, report, ensure_player(request))


def warn_if_overruled(request: HttpRequest, outcome: Outcome) -> None:
    if outcome is Outcome.OVERRULED:
        messages.warning(request, gettext("That encounter already has a result. If it is wrong, tell the desk."))


@get_or_post
@never_cache
def report_result(request: HttpRequest, tournament_id: str, table: int, code: str) -> HttpResponse:
    tournament = access.open_tournament(request, tournament_id)
    overview = Overview(tournament)
    if not compare_digest(code.lower().encode(), access.table_code(tournament, table).encode()):
        raise store.no_such_tournament()
    if not overview.regulation.pairs_report:
        raise RefusedError("not_allowed", _("In this tournament, results are given to the desk."), status=403)
    encounter, typed = _played_at(overview, table, request.GET.get("round", ""), request.POST.get("key")), TypedScore()
    known = entry_links.entry_of(tournament, player_of(request))
    own = known if encounter and known in encounter.entries else None
    if request.method == "POST" and encounter and request.POST.get("key") == encounter.key:
        typed = TypedScore.posted(request.POST, encounter.key, encounter.meeting[0])
        entry = own or next((each for each in encounter.meeting if str(each) == request.POST.get("entry")), None)
        if entry is None:
            typed.error = gettext("Say which pair you are.")
        elif outcome := send_report(request, overview, encounter, typed, entry, by_link=bool(own)):
            warn_if_overruled(request, outcome)
            return redirect(f"{request.path}?round={encounter.pairing.round}")
    elif request.method == "POST":
        warn_if_overruled(request, Outcome.OVERRULED)
        return redirect(request.path)
    context: dict[str, Any] = {"tournament": tournament, "overview": overview, "table": table}
    if encounter:
        given = reports.pending(tournament, overview.progress).get(encounter.key, [])
        context["box"] = box = ReportBox.of(overview, encounter, given, own, typed)
        context["row"] = box.row
    return render(request, "tournaments/report.html", context, status=400 if typed.error else 200)


def _played_at(overview: Overview, table: int, round_asked: str, key: str | None) -> Encounter | None:
    """The encounter at a table: the one that the form or the slip names, or else the one that is being played."""
    progress = overview.progress
    drawn = (each for each in progress.in_order if each.key and each.pairing.table == table)
    there = [each for each in drawn if not (each.void or each.cancelled or progress.is_online(each))]
    named = [each for each in there if (each.key == key if key else str(each.pairing.round) == round_asked)]
    today = [each for each in there if schedule.when_of(overview.state, each).day == overview.today]
    to_play = [each for each in today or there if each.playable]
    return next(iter(named or to_play or today), None)
