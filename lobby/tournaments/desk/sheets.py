"""The desk's sheets: a results sheet coming in, and exports and printed pages going out."""

from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language, gettext

from games.players import limits
from games.rules.marks import gettext_noop
from lobby.links import shareable
from lobby.models import Organiser
from lobby.tournaments import access, store
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.state import State
from lobby.tournaments.sheets import importing
from lobby.tournaments.sheets.grid import Grid, as_csv, as_xlsx, grids_of

from . import exporting
from .changing import DeskRequest, desk_page
from .pairs import pair_links, personal_links
from .rules_form import take_in_rules

LARGEST_UPLOAD = limits.REQUEST_BYTES - 4096
_MOST_SLIPS = 300  # printed at once
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@desk_page
def import_results(desk: DeskRequest) -> HttpResponse:
    context = {"largest": LARGEST_UPLOAD}
    desk.always_show_first = True
    desk.next = reverse("desk", args=[desk.tournament.pk])

    @cache
    def grids() -> list[Grid]:
        upload = desk.request.POST.get("upload") or _keep_upload(desk)
        desk.sent_again["upload"] = upload
        return list(_uploaded(desk, upload))

    def take_in(state: State) -> None:
        if not state.rounds:
            take_in_rules(state, grids())
        warnings = importing.take_in(state, grids(), store.CHANCE, timezone.localtime())
        desk.warnings = [warning.message(gettext) for warning in warnings]
        desk.writes.append(lambda: _drop_upload(desk))

    return desk.answer("import", context, take_in=take_in)


@desk_page
def export(desk: DeskRequest, kind: str) -> HttpResponse:
    if kind == "xlsx":
        response = HttpResponse(as_xlsx(exporting.sheets_of(desk.overview)), content_type=_XLSX)
    elif kind == "csv":  # as a spreadsheet in that language expects it
        text = as_csv(exporting.results_sheet(desk.overview), ";" if (get_language() or "").startswith("pt") else ",")
        response = HttpResponse(text.encode("utf-8-sig"), content_type="text/csv; charset=utf-8")
    else:
        raise Http404
    name = f"{slugify(desk.state.name) or 'sueca'}.{kind}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@desk_page
def printed(desk: DeskRequest, what: str) -> HttpResponse:
    request, overview, tournament = desk.request, desk.overview, desk.tournament
    asked = request.GET.get("round", "")
    round_id = overview.round_asked(asked)
    if round_id is None and what in ("draw", "slips", "tables", "standings"):
        return redirect("desk-pairs", tournament.pk)
    rounds = list(desk.progress.rounds) if asked == "all" or not round_id else [round_id]
    context: dict[str, Any] = {
        "tournament": tournament,
        "overview": overview,
        "round_id": round_id,
        "all": asked == "all",
    }

    def report_link(table: int, query: str = "") -> dict[str, str] | None:
        path = reverse("report-result", args=[tournament.pk, table, access.table_code(tournament, table)])
        return shareable(request, path + query) if overview.regulation.pairs_report else None

    if what == "draw":
        context["rounds"] = [overview.round(each) for each in rounds]
    elif what == "slips" and round_id:
        context["all_fit"] = sum(not each.done for each in desk.progress.encounters.values()) <= _MOST_SLIPS
        rows = (row for each in (rounds if context["all_fit"] else [round_id]) for row in overview.round(each).rows)
        to_play = (row for row in rows if not row.encounter.done and not row.online)
        context["slips"] = [(row, report_link(row.table, f"?round={row.encounter.pairing.round}")) for row in to_play]
        context["lines"] = range(1, _lines_on_a_slip(desk.state) + 1)
    elif what == "tables":
        numbers = sorted({pairing.table for pairing in desk.state.pairings.values()} - {0})
        context["cards"] = [(number, report_link(number)) for number in numbers]
    elif what in ("links", "pair-links"):
        pairs = desk.state.entries
        links = personal_links(desk, list(pairs.values())) if what == "links" else pair_links(desk, list(pairs))
        context["links"] = [{**link, **shareable(request, link["path"])} for link in links]
    elif what not in ("standings", "poster"):
        raise Http404
    context["public"] = shareable(request, reverse("tournament", args=[tournament.pk]))
    return render(request, f"tournaments/print/{what}.html", context)


def _lines_on_a_slip(state: State) -> int:
    """How many lines a score slip has: one for each deal or match, if that number is known and fits."""
    regulation = state.regulation
    most = regulation.house_rules.deals or (regulation.total or 2 * regulation.matches - 1 if regulation.series else 0)
    return most if most <= 6 else 0


def _keep_upload(desk: DeskRequest) -> str:
    """Store an upload until the organiser confirms it. Returns its hash."""
    file = desk.request.FILES.get("file")
    data = file.read() if file else b""
    Organiser.objects.filter(pk=desk.organiser.pk).update(upload=data)
    return sha256(data).hexdigest()


def _uploaded(desk: DeskRequest, digest: str) -> Iterator[Grid]:
    limits.spend(limits.Limit.SHEETS, desk.organiser.player_id)
    data = bytes(Organiser.objects.filter(pk=desk.organiser.pk).values_list("upload", flat=True).first() or b"")
    if sha256(data).hexdigest() != digest:
        raise TournamentError(gettext_noop("That sheet has been saved or replaced. Please send it again."))
    return grids_of(data)


def _drop_upload(desk: DeskRequest) -> None:
    Organiser.objects.filter(pk=desk.organiser.pk).update(upload=b"")
