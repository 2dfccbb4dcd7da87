"""The pages around a friends' table: My tables, its noticeboard and calendar, and its standings."""

from itertools import chain
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.common.calendars import calendar_response
from games.common.pages import get_or_post, site_url, wants_json
from games.common.refusals import RefusedError
from games.models import Match, Player
from games.players import limits
from games.players.identity import player_of
from games.replays.listing import PAGE_SIZE, rows_of
from games.tables import access, renaming
from games.tables.state import TableState

from . import evenings, invites, my_tables, noticeboards
from .forms import NoticeboardForm
from .seasons import Seasons
from .standings import Standing
from .views import table_asked_for

_ROWS = 30  # every partnership of eight people
_FIGURES = {
    "played": _("Matches"),
    "won": _("Wins"),
    "scored": _("Game points"),
    "swept": _("Sweeps"),
    "streak": _("Best streak"),
}


@require_safe
@never_cache
def list_tables(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    page = Paginator(my_tables.listed_for(player) if player else [], PAGE_SIZE).get_page(request.GET.get("page"))
    tables = my_tables.describe(player, list(page)) if player else []
    return render(request, "family/my_tables.html", {"player": player, "page": page, "tables": tables})


@get_or_post
@never_cache
def drop(request: HttpRequest, table_id: str) -> HttpResponse:
    table = table_asked_for(request, table_id)
    player = _member(request, table)
    if request.method != "POST":
        hosts = noticeboards.keeps(table, player) and table.policy.permanent
        return render(
            request, "family/drop.html", {**_about(table), "permanent": table.policy.permanent, "hosts": hosts}
        )
    my_tables.drop(table, player)
    return redirect("my-tables")


@require_safe
@never_cache
def noticeboard(request: HttpRequest, table_id: str) -> HttpResponse:
    return JsonResponse(noticeboards.describe(noticeboards.board_of(_friends_table(request, table_id).id)))


@get_or_post
@never_cache
def edit(request: HttpRequest, table_id: str) -> HttpResponse:
    table, host = _as_host(request, table_id)
    form = NoticeboardForm(noticeboards.board_of(table.id), request.POST if request.method == "POST" else None)
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            noticeboards.edit(table, host, form.cleaned_data)
        except RefusedError as refusal:  # shown on the form, so that what was typed is not lost
            form.add_error(None, refusal.message)
            status = refusal.status
        else:
            return redirect("table", table.id)
    return render(request, "family/edit.html", {**_about(table), "form": form}, status=status)


@require_POST
def coming(request: HttpRequest, table_id: str) -> HttpResponse:
    table = _friends_table(request, table_id)
    player = _member(request, table)
    if name := request.POST.get("name"):
        renaming.rename_guest(player, name)
    noticeboards.say_coming(table.id, player, coming=request.POST.get("coming") != "0")
    if wants_json(request):
        return JsonResponse(noticeboards.describe(noticeboards.board_of(table.id)))
    return redirect("my-tables")


@require_safe
@never_cache
def calendar(request: HttpRequest, table_id: str) -> HttpResponse:
    table = _friends_table(request, table_id)
    _member(request, table)  # it holds the invite
    board, invite = noticeboards.board_of(table.id), invites.open_invite(table.id)
    if evenings.next_evening(board) is None:
        raise noticeboards.no_time()
    link = site_url(request) + (invites.path_of(invite) if invite else reverse("table", args=[table.id]))
    return calendar_response([evenings.event_of(board, link, table.link)])


@require_safe
@never_cache
def standings(request: HttpRequest, table_id: str) -> HttpResponse:
    table, player = _friends_table(request, table_id), player_of(request)
    seasons = Seasons(table.id, _number(request.GET.get("season")))
    pairs = request.GET.get("by") == "pairs"
    ranked = seasons.by_partnership if pairs else seasons.by_person
    page = Paginator(ranked, _ROWS).get_page(request.GET.get("page"))
    winners = [winner for each in seasons.winners.values() for winner in each]
    everyone = [standing.people[0] for standing in seasons.by_person]
    names = seasons.people.names([*everyone, *chain(*winners)])
    reader = seasons.people.of(player.pk) if player else None
    address = f"{reverse('table-matches', args=[table.id])}?season={seasons.number}"
    context = {
        **_about(table),
        "seasons": seasons,
        "pairs": pairs,
        "page": page,
        "rows": [_row(standing, names, reader, address) for standing in page],
        "everyone": [(str(person), names[person]) for person in everyone],
        "closed": [
            (season, [[names[person] for person in winner] for winner in seasons.winners[season.number]])
            for season in reversed(seasons.closed)
        ],
        "hosts": noticeboards.keeps(table, player),
    }
    return render(request, "family/standings.html", context)


@require_safe
@never_cache
def matches_behind(request: HttpRequest, table_id: str) -> HttpResponse:
    table = _friends_table(request, table_id)
    seasons, figure = Seasons(table.id, _number(request.GET.get("season"))), request.GET.get("figure", "played")
    people = tuple(sorted(seasons.people.of(_number(each) or 0) for each in request.GET.getlist("who")[:2]))
    rows = seasons.by_partnership if len(people) == 2 else seasons.by_person
    standing = next((each for each in rows if each.people == people), None)
    if standing is None or figure not in _FIGURES:
        raise RefusedError("unknown", _("The standings have no such figure."), status=404)
    page = Paginator(getattr(standing, figure)[::-1].tolist(), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        **_about(table),
        "seasons": seasons,
        "names": list(seasons.people.names(people).values()),
        "figure": _FIGURES[figure],
        "page": page,
        "rows": rows_of(Match.objects.filter(pk__in=list(page), hidden=False).order_by("-ended_at", "-id")),
    }
    return render(request, "family/matches.html", context)


@require_POST
def close_season(request: HttpRequest, table_id: str) -> HttpResponse:
    table, host = _as_host(request, table_id)
    limits.spend(limits.Limit.TABLE_EDITS, host.pk)
    seasons = Seasons(table.id, _number(request.POST.get("season")) or 0)
    seasons.close()
    messages.success(request, gettext("The season is closed, and a new one has begun."))
    return redirect(f"{reverse('table-standings', args=[table.id])}?season={seasons.number}")


@require_POST
def same_person(request: HttpRequest, table_id: str) -> HttpResponse:
    table, host = _as_host(request, table_id)
    limits.spend(limits.Limit.TABLE_EDITS, host.pk)
    Seasons(table.id).join(_number(request.POST.get("one")) or 0, _number(request.POST.get("other")) or 0)
    return redirect("table-standings", table.id)


def _row(standing: Standing, names: dict[int, str], reader: int | None, address: str) -> dict[str, Any]:
    address += "".join(f"&who={person}" for person in standing.people)
    figures = (len(standing.played), len(standing.won), standing.games, standing.sweeps, len(standing.streak))
    return {
        "standing": standing,
        "names": [names[person] for person in standing.people],
        "yours": reader in standing.people,
        "figures": [
            (label, figure, f"{address}&figure={name}")
            for (name, label), figure in zip(_FIGURES.items(), figures, strict=True)
        ],
    }


def _about(table: TableState) -> dict[str, Any]:
    host = table.usual_host or table.host
    name = noticeboards.board_of(table.id).name
    return {"table": {"id": table.id, "name": name, "host": host and host.name, "company": table.policy.company}}


def _number(text: str | None) -> int | None:
    """Anything else that was typed is 0, which names nothing."""
    return (int(text) if text.isascii() and text.isdigit() and len(text) < 19 else 0) if text else None


def _friends_table(request: HttpRequest, table_id: str) -> TableState:
    table = table_asked_for(request, table_id)
    if not table.policy.permanent:
        raise RefusedError("not_private", _("That is not possible at this table."), status=404)
    access.require_access(table, player_of(request), request.user)
    return table


def _member(request: HttpRequest, table: TableState) -> Player:
    player = player_of(request)
    if player is None or not access.is_let_in(table, player):
        raise access.not_invited()
    return player


def _as_host(request: HttpRequest, table_id: str) -> tuple[TableState, Player]:
    table = _friends_table(request, table_id)
    host = _member(request, table)
    noticeboards.require_keeper(table, host)
    return table, host
