"""A pair's own link: its page, and its reports from there or from the score pad."""

from datetime import date

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from games.common.pages import get_or_post, wants_json
from games.common.refusals import RefusedError
from games.players.identity import ensure_player, player_of
from lobby.links import find_by_code
from lobby.models import EntryLink
from lobby.tournaments import access, editions, entry_links, reports
from lobby.tournaments.engine.errors import TournamentError, gone
from lobby.tournaments.engine.schedule import when_of
from lobby.tournaments.fields import TypedScore
from lobby.tournaments.overview import Overview, Row
from lobby.tournaments.pair_view import PairView

from .calendars import subscription
from .reporting import ReportBox, send_report, warn_if_overruled


@get_or_post
@never_cache
def pair_page(request: HttpRequest, code: str) -> HttpResponse:
    """Only a POST makes a follower, so that a link preview does not. The page's script sends one."""
    link = find_by_code(request, EntryLink.objects.all(), code)
    overview = Overview(access.open_tournament(request, link.tournament_id)) if link else None
    if link is None or overview is None or link.entry not in overview.state.entries:
        raise access.wrong_link()
    if request.method == "POST":
        entry_links.follow(link, ensure_player(request))
    view, key, typed = (
        PairView(overview, link.entry),
        request.POST.get("key") or request.GET.get("key", ""),
        TypedScore(),
    )
    if request.method == "POST" and key:
        try:
            typed, outcome = _report(request, overview, link.entry, key)
        except TournamentError as error:
            raise RefusedError("gone", error.message(gettext), status=404) from None
        if outcome:
            return _answer(request, outcome)
        if wants_json(request):
            raise RefusedError("wrong_score", typed.error, status=400)
    if wants_json(request):
        return JsonResponse({"following": True})
    pending = reports.pending(overview.tournament, overview.progress)
    open_now = _open_now(overview, view, [*pending, key])
    context = {
        "tournament": overview.tournament,
        "overview": overview,
        "view": view,
        "is_new": not overview.tournament.followers.filter(player=player_of(request), entry=link.entry).exists(),
        "asked": key,
        "boxes": [
            ReportBox.of(
                overview, each, pending.get(each.key, []), link.entry, typed if each.key == key else TypedScore()
            )
            for each in (row.encounter for row in open_now)
        ],
        "subscription": subscription(request, overview, link.entry),
        "editions": editions.editions_of(overview.tournament),
    }
    return render(request, "tournaments/pair.html", context, status=400 if typed.error else 200)


def to_report(view: PairView) -> list[Row]:
    return [row for row in view.to_play if row.encounter.playable and not row.online]


def _open_now(overview: Overview, view: PairView, wanted: list[str]) -> list[Row]:
    """The encounters that get a box: those wanted, then the overdue, then the next unless it is on a later day."""
    rows = to_report(view)
    due = [row for row in rows[:1] if (when_of(overview.state, row.encounter).day or date.min) <= overview.today]
    found = (*(row for row in rows if row.encounter.key in wanted), *(row for row in rows if row.overdue), *due)
    return list({row.encounter.key: row for row in found}.values())


def _report(
    request: HttpRequest, overview: Overview, entry: int, key: str
) -> tuple[TypedScore, reports.Outcome | None]:
    encounter, posted = overview.progress.encounter(key), request.POST
    if entry not in encounter.entries or overview.progress.is_online(encounter):
        raise gone()
    if "ours" in posted:  # from the score pad
        names = zip(("a", "b", "ga", "gb"), ("ours", "theirs", "our_games", "their_games"), strict=True)
        boxes = {f"first-{key}": str(entry), **{f"{box}-{key}": posted.get(name, "") for box, name in names}}
        typed = TypedScore.posted(boxes, key, encounter.meeting[0])
    else:
        typed = TypedScore.posted(posted, key, encounter.meeting[0])
    return typed, send_report(request, overview, encounter, typed, entry, by_link=True)


def _answer(request: HttpRequest, outcome: reports.Outcome) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"outcome": outcome})
    warn_if_overruled(request, outcome)
    if outcome is reports.Outcome.COUNTED:
        messages.success(request, gettext("The result is in."))
    return redirect(request.path)
