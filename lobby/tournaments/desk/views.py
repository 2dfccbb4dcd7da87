"""Starting a tournament, getting its desk, and the desk's pages about the whole of it."""

from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from games.common.pages import get_or_post, site_url
from games.players import limits
from games.players.identity import ensure_player, player_of
from games.players.sanctions import require_not_muted
from lobby.links import find_by_code, shareable
from lobby.models import Organiser, Series, Tournament
from lobby.tournaments import access, editions, own_data, store
from lobby.tournaments.engine import changes
from lobby.tournaments.engine.errors import gone
from lobby.tournaments.engine.state import State

from . import log
from .changing import DeskRequest, desk_page
from .forms import NextEditionForm
from .pairs import pair_links, personal_links
from .rules_form import NewTournamentForm, RulesForm

_LOG_PAGE = 25


@get_or_post
@never_cache
def tournaments(request: HttpRequest) -> HttpResponse:
    form = NewTournamentForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        founder = ensure_player(request)
        require_not_muted(founder)
        limits.spend(limits.Limit.TOURNAMENTS, founder.pk)
        return redirect("desk-pairs", store.create(form.cleaned_data["name"], form.regulation(), founder).pk)
    player = player_of(request)
    context = {"form": form, "own": own_data.tournaments_of(player) if player else []}
    return render(request, "tournaments/new.html", context, status=400 if form.errors else 200)


@get_or_post
@never_cache
def desk_link(request: HttpRequest, code: str) -> HttpResponse:
    """A GET lets nobody in, so that a link preview gets no desk."""
    found = find_by_code(request, Tournament.objects.only("id"), code)
    if found is None:
        raise access.wrong_link()
    tournament = access.open_tournament(request, found.pk)
    if request.method == "POST":
        Organiser.objects.get_or_create(tournament=tournament, player=ensure_player(request))
    elif not access.organiser_of(tournament, player_of(request)):
        return render(request, "tournaments/desk_link.html", {"tournament": tournament})
    return redirect("desk", tournament.pk)


@get_or_post
@never_cache
def founder_link(request: HttpRequest, code: str) -> HttpResponse:
    """Like the desk's link, but no helper sees it or can replace it, and it opens every edition."""
    series = find_by_code(request, Series.objects.all(), code)
    latest = editions.latest_of(series) if series else None
    if series is None or latest is None:
        raise access.wrong_link()
    tournament = access.open_tournament(request, latest.pk)
    if request.method != "POST":
        return render(request, "tournaments/desk_link.html", {"tournament": tournament})
    editions.admit_founder(series, ensure_player(request))
    return redirect("desk", tournament.pk)


@desk_page
def run_again(desk: DeskRequest) -> HttpResponse:
    form = NextEditionForm(desk.data_for("again"), desk.state)
    if not form.is_valid():
        return desk.show("again", {"form": form})
    require_not_muted(desk.organiser.player)
    limits.spend(limits.Limit.TOURNAMENTS, desk.organiser.player_id)
    pairs = [] if "alone" in desk.request.POST else form.cleaned_data["pairs"]
    edition = editions.run_again(desk.tournament, form.cleaned_data["name"], pairs, desk.organiser.player)
    return redirect("desk-pairs", edition.pk)


@desk_page
def rules(desk: DeskRequest) -> HttpResponse:
    form = RulesForm(desk.data_for("rules"), desk.state)
    desk.next = reverse("desk", args=[desk.tournament.pk])
    return desk.answer("rules", {"form": form}, rules=form)


@desk_page
def share(desk: DeskRequest) -> HttpResponse:
    request, tournament = desk.request, desk.tournament
    may_delete = desk.organiser.founder or not tournament.organisers.filter(founder=True).exists()
    if desk.asked == "delete" and may_delete and "sure" in request.POST:
        own_data.delete_tournament(tournament)
        messages.success(request, gettext("The tournament has been deleted."))
        return redirect("tournaments")

    def replace_link(_state: State) -> None:
        desk.writes.append(partial(access.replace_desk_link, tournament, desk.organiser))
        desk.saved = gettext("The old link no longer works.")

    series = editions.series_of(tournament) if desk.organiser.founder else None

    def keep_founders_link(_state: State) -> None:
        desk.writes.append(partial(Series.objects.filter(pk=series.pk if series else 0).update, link_kept=True))

    def replace_founders_link(_state: State) -> None:
        if series is None:
            raise gone()
        desk.writes.append(partial(editions.replace_founders_link, series, desk.organiser.player))

    links = personal_links(desk, list(desk.state.entries.values())) if desk.state.regulation.online else []
    context = {
        "public": shareable(request, reverse("tournament", args=[tournament.pk])),
        "private": shareable(request, reverse("desk-link", args=[tournament.code])),
        "only_here": any(name in site_url(request) for name in ("//127.0.0.1", "//localhost", "//[::1]")),
        "links": links,
        "pair_links": pair_links(desk, list(desk.state.entries)),
        "founders": series and shareable(request, reverse("founder-link", args=[series.code])),
        "may_delete": may_delete,
    }
    return desk.answer(
        "share", context, replace_link=replace_link, kept=keep_founders_link, new_founders_link=replace_founders_link
    )


@desk_page
def history(desk: DeskRequest) -> HttpResponse:
    everything = desk.tournament.changes.select_related("player")

    def undo(state: State) -> None:
        row = everything.filter(pk=desk.number("change"), undone=False, event="")
        if (change := row.first()) is None:
            raise gone()
        changes.undo(state, log.edits_of(change))
        if change.by == store.By.SITE:  # or the site would redo it at once
            state.running = False
        desk.writes.append(partial(row.update, undone=True))
        desk.saved = gettext("Undone.")

    page = Paginator(everything, _LOG_PAGE).get_page(desk.request.GET.get("page"))
    lines = (log.logged(change, desk.progress, desk.organiser.player_id) for change in page)
    return desk.answer("log", {"changes": page, "lines": lines}, undo=undo)
