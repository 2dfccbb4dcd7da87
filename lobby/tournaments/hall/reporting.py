"""A result from a real table's QR code: one pair reports it, and it counts when the other says the same."""

from dataclasses import replace
from hmac import compare_digest

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from msgspec import convert

from games.common.pages import get_or_post
from games.common.refusals import RefusedError
from games.models import Player
from games.players import limits
from games.players.identity import address_of, ensure_player, player_of
from lobby.models import ReportedResult, Tournament
from lobby.tournaments import access, store
from lobby.tournaments.engine.progress import Encounter, TournamentProgress
from lobby.tournaments.engine.results import enter_if_unplayed
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.fields import TypedScore
from lobby.tournaments.online_encounters import as_json
from lobby.tournaments.overview import Overview, Row


@get_or_post
@never_cache
def report_result(request: HttpRequest, tournament_id: str, table: int, code: str) -> HttpResponse:
    tournament = access.open_tournament(request, tournament_id)
    overview = Overview(tournament)
    if not compare_digest(code.lower().encode(), access.table_code(tournament, table).encode()):
        raise store.no_such_tournament()
    if not overview.regulation.pairs_report:
        raise RefusedError("not_allowed", _("In this tournament, results are given to the desk."), status=403)
    encounter = _played_at(overview.progress, table, request.GET.get("round", ""))
    typed = TypedScore()
    if request.method == "POST" and encounter and encounter.playable and request.POST.get("key") == encounter.key:
        limits.spend(limits.Limit.TOURNAMENT_FORMS, address_of(request))
        typed, side = TypedScore.posted(request.POST, encounter.key, encounter.meeting[0]), request.POST.get("side")
        scores, games = typed.read(overview.regulation)
        if not typed.error and (scores is None or side not in ("0", "1")):
            typed.error = gettext("Give both scores, and say which pair you are.")
        if scores and not typed.error:
            typed.error = _report(
                tournament,
                encounter,
                int(side == "1"),
                Result(encounter.meeting, scores, games),
                ensure_player(request),
            )
    elif request.method == "POST":
        messages.warning(request, gettext("That encounter already has a result. If it is wrong, tell the desk."))
    if request.method == "POST" and not typed.error:
        return redirect(f"{request.path}?round={encounter.pairing.round}" if encounter else request.path)
    player = player_of(request)
    reports = list(tournament.reported_results.filter(key=encounter.key)) if encounter else []
    own = next((each for each in reports if player and each.player_id == player.pk), None)
    context = {
        "tournament": tournament,
        "overview": overview,
        "table": table,
        "row": encounter and overview.row(encounter),
        "typed": typed,
        "side": request.POST.get("side") or (str(own.side) if own else str(1 - reports[0].side) if reports else ""),
        "own": own,
        "reports": [_shown(overview, encounter, each) for each in reports] if encounter else [],
    }
    return render(request, "tournaments/report.html", context, status=400 if typed.error else 200)


def _shown(overview: Overview, encounter: Encounter, report: ReportedResult) -> tuple[ReportedResult, Result, str, Row]:
    """The pending report, with who sent it and how the encounter would then stand."""
    result = convert(report.result, Result)
    row = overview.row(replace(encounter, result=result))
    return report, result, row.sides[report.side].label, row


def _played_at(progress: TournamentProgress, table: int, asked: str) -> Encounter | None:
    """The encounter at a table: in the round that the slip names, or else the first still to play."""
    drawn = (each for each in progress.in_order if each.key and each.pairing.table == table)
    there = [each for each in drawn if not (each.void or each.cancelled or progress.is_online(each))]
    named = (each for each in there if str(each.pairing.round) == asked)
    return next(named, None) or next((each for each in there if each.playable), None)


def _report(tournament: Tournament, encounter: Encounter, side: int, result: Result, player: Player) -> str:
    """Store one side's report. Returns the reason if it is refused."""
    reports = tournament.reported_results.filter(key=encounter.key)
    with transaction.atomic():
        store.announce(tournament.pk)  # first, because it locks the tournament's row
        if reports.filter(player=player).exclude(side=side).exists():
            return gettext("The other pair has to confirm it, on a phone of their own.")
        reports.update_or_create(
            tournament=tournament, key=encounter.key, side=side, defaults={"player": player, "result": as_json(result)}
        )
        agreed = [each.result for each in reports] == [as_json(result)] * 2
    if agreed:
        entered = {encounter.key: result}
        store.change(
            tournament.pk, lambda state: enter_if_unplayed(state, entered), store.By.PAIRS, then=reports.delete
        )
    return ""
