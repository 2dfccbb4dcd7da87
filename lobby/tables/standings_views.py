"""A family's standings, the matches behind them, and the same as a sheet."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.common.refusals import RefusedError
from games.players.identity import player_of
from games.replays.listing import PAGE_SIZE
from lobby.models import SeasonResult
from lobby.tournaments.sheets.grid import Cell, as_xlsx

from .members import Family
from .pages import about, family_table, number_in
from .seasons import Seasons
from .standings import Standing

_ROWS = 30  # every partnership of eight people
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FIGURES = {
    "played": _("Matches"),
    "won": _("Wins"),
    "scored": _("Game points"),
    "swept": _("Sweeps"),
    "streak": _("Best streak"),
}


@require_safe
@never_cache
def standings(request: HttpRequest, table_id: str) -> HttpResponse:
    context, seasons = _season_asked_for(request, table_id)
    family, player = seasons.family, player_of(request)
    reader = family.past_or_present(player.pk) if player else None
    pairs = request.GET.get("by") == "pairs"
    page = Paginator(seasons.by_partnership if pairs else seasons.by_person, _ROWS).get_page(request.GET.get("page"))
    address = f"{reverse('table-matches', args=[table_id])}?season={seasons.number}"
    rows = [_row(standing, family, reader.pk if reader else None, address) for standing in page]
    context |= {
        "pairs": pairs,
        "page": page,
        "rows": rows,
        "has_results": seasons.results.exists(),
        "closed": [(season, seasons.winners_of(season)) for season in reversed(seasons.closed)],
        "picture": _picture(rows),
    }
    return render(request, "family/standings.html", context)


@require_safe
@never_cache
def matches(request: HttpRequest, table_id: str) -> HttpResponse:
    """A season's matches: all of them, or those behind one figure of the standings."""
    context, seasons = _season_asked_for(request, table_id)
    family, figure = seasons.family, request.GET.get("figure", "played")
    asked = [number_in(each) or 0 for each in request.GET.getlist("who")[:2]]
    people = tuple(sorted(family.whole(row).pk if row in family.rows else 0 for row in asked))
    if people:
        rows = seasons.by_partnership if len(people) == 2 else seasons.by_person
        standing = next((each for each in rows if each.people == people), None)
        if standing is None or figure not in _FIGURES:
            raise RefusedError("unknown", _("The standings have no such figure."), status=404)
        ids = getattr(standing, figure)
    else:
        ids, figure = list(seasons.results.values_list("id", flat=True)), "played"
    page = Paginator(ids[::-1], PAGE_SIZE).get_page(request.GET.get("page"))
    results = SeasonResult.objects.filter(pk__in=list(page)).select_related("match").order_by("-id")
    context |= {
        "names": [family.names[person] for person in people],
        "figure": _FIGURES[figure],
        "page": page,
        "rows": [result_row(result, family) for result in results],
    }
    return render(request, "family/matches.html", context)


@require_safe
@never_cache
def sheet(request: HttpRequest, table_id: str) -> HttpResponse:
    _context, seasons = _season_asked_for(request, table_id)
    names = seasons.family.names

    def rows(ranked: list[Standing]) -> list[list[Cell]]:
        lines: list[list[Cell]] = [[pgettext("column", "Place"), gettext("Name"), *map(str, _FIGURES.values())]]
        for each in ranked:
            lines.append([each.rank, " + ".join(names[person] for person in each.people), *_figures(each)])
        return lines

    sheets = {gettext("By person"): rows(seasons.by_person), gettext("By partnership"): rows(seasons.by_partnership)}
    headers = {"Content-Disposition": f'attachment; filename="sueca-{seasons.number}.xlsx"'}
    return HttpResponse(as_xlsx(sheets), _XLSX, headers=headers)


def result_row(result: SeasonResult, family: Family) -> dict[str, Any]:
    """The context of templates/family/result.html."""
    sides = []
    for pair, score in enumerate((result.score_0, result.score_1)):
        others = result.walked_out or () if result.winner != pair else ()
        sitters = [(family.names[row], False) for row in (*result.seats[pair::2], *others) if row in family.names]
        sides.append({"sitters": sitters, "score": score, "won": result.winner == pair})
    return {
        "result": result,
        "sides": sides,
        "replay": result.match and not result.match.hidden and result.match.replay_id,
    }


def _season_asked_for(request: HttpRequest, table_id: str) -> tuple[dict[str, Any], Seasons]:
    table, player = family_table(request, table_id), player_of(request)
    family = Family(table.id)
    seasons = Seasons(family, number_in(request.GET.get("season")))
    return {**about(table, family), "seasons": seasons, "owns": family.is_owner(player.pk if player else None)}, seasons


def _figures(standing: Standing) -> tuple[int, ...]:
    return len(standing.played), len(standing.won), standing.games, standing.sweeps, len(standing.streak)


def _row(standing: Standing, family: Family, reader: int | None, address: str) -> dict[str, Any]:
    address += "".join(f"&who={person}" for person in standing.people)
    return {
        "standing": standing,
        "names": [family.names[person] for person in standing.people],
        "yours": reader in standing.people,
        "figures": [
            (label, figure, f"{address}&figure={name}")
            for (name, label), figure in zip(_FIGURES.items(), _figures(standing), strict=True)
        ],
    }


def _picture(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """For static/js/lib/picture.js. A phone has room for three figures."""
    labels = [{"label": str(label)} for label in list(_FIGURES.values())[:3]]
    return {
        "columns": [{"label": ""}, {"label": "", "wide": True}, *labels],
        "rows": [
            [row["standing"].rank, " + ".join(row["names"]), *(figure for _label, figure, _link in row["figures"][:3])]
            for row in rows
        ],
        "marked": [at for at, row in enumerate(rows) if row["standing"].rank == 1],
    }
