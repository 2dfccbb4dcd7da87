"""The queue, the lobby, the leaderboard, and muting and blocking."""

from django import forms
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from msgspec import to_builtins

from games.common.pages import get_or_post
from games.common.refusals import RefusedError
from games.models import Player
from games.players.identity import address_of, ensure_player, player_of
from games.tables.memberships import is_known_to
from lobby.links import find_by_code, keeps_its_guest, shareable
from lobby.models import Avoidance, Pair
from lobby.tables import invites

from . import alerts, avoiding, listing, pairs, ratings, tickets

LEADERBOARD_PAGE_SIZE = 50


class AvoidForm(forms.Form):
    player = forms.ModelChoiceField(Player.objects.all())
    how = forms.ChoiceField(choices=Avoidance.How.choices)
    on = forms.ChoiceField(choices=[("0", "0"), ("1", "1")])


@require_POST
def play_online(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    if "alone" in request.POST:
        alerts.gave_up(player, pairs.pair_of(player))
        return _join(request, player, None)
    return _join(request, player, pairs.pair_at(request.POST.get("table", ""), player) or pairs.awaiting(player))


@require_POST
def play_as_pair(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    return _join(request, player, pairs.awaiting(player) or pairs.open_pair(player))


@get_or_post
@never_cache
@keeps_its_guest
def pair_link(request: HttpRequest, code: str) -> HttpResponse:
    pair = find_by_code(request, pairs.all_pairs(), code)
    if pair is None:
        raise pairs.no_such_pair()
    visitor = player_of(request)
    pairs.require_room(pair, visitor)
    if request.method != "POST":
        if visitor and pair.partner_id and (tickets.running_table(visitor) or visitor.pk in pairs.queueing(pair)):
            return redirect("queue")
        friend = pair.other_than(visitor.pk) if visitor else pair.inviter
        return render(request, "matchmaking/pair.html", {"friend": friend})
    player = ensure_player(request)
    tickets.require_welcome(player, address_of(request))  # before the link is used up
    pairs.accept(pair, player)
    return _join(request, player, pair)


@require_safe
@never_cache
def queue(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    ticket = tickets.ticket_of(player)
    if player and (table_id := tickets.running_table(player)):
        return redirect("table", table_id)
    link = shareable(request, pairs.path_of(ticket.pair)) if ticket and ticket.pair else None
    return render(request, "matchmaking/queue.html", {"ticket": ticket, "link": link, "player": player})


@require_POST
def cancel(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    pair = pairs.pair_of(player) if player else None
    table_id = tickets.cancel(player) if player else None
    if player and not table_id:
        alerts.gave_up(player, pair)
    return redirect("table", table_id) if table_id else redirect("home")


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    page = listing.lobby_page(request.GET.get("page"))
    return render(request, "matchmaking/lobby.html", {"lobby": to_builtins(page)})


@require_POST
def play_public(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    path = invites.path_of(listing.open_public_table(player, address_of(request)))
    alerts.wants_to_play(player, reverse("lobby"))
    return redirect(path)


@get_or_post
@never_cache
def standby(request: HttpRequest) -> HttpResponse:
    """The "Tell me when someone wants to play" button. It answers until when, if it is on."""
    player = ensure_player(request) if request.method == "POST" else player_of(request)
    if player and request.method == "POST":
        alerts.stand_by(player, on=request.POST.get("on") == "1")
    return JsonResponse({"until": alerts.standby_until(player)})


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    page = Paginator(ratings.leaderboard(), LEADERBOARD_PAGE_SIZE).get_page(request.GET.get("page"))
    rows = [(rank, rating, ratings.points(rating.mu)) for rank, rating in enumerate(page, page.start_index())]
    context = {"page": page, "rows": rows, "needed": ratings.LEADERBOARD_MATCHES, "player": player_of(request)}
    return render(request, "matchmaking/leaderboard.html", context)


@get_or_post
@never_cache
def avoid(request: HttpRequest) -> HttpResponse:
    player = change_avoidance(request) if request.method == "POST" else player_of(request)
    return JsonResponse(avoiding.avoided_by(player))


def change_avoidance(request: HttpRequest) -> Player:
    form = AvoidForm(request.POST)
    if not form.is_valid():
        raise RefusedError("malformed", _("Choose a player, and whether to mute or block them."))
    asked = form.cleaned_data
    if asked["on"] == "1" and not is_known_to(player_of(request), asked["player"]):  # the list would show their name
        raise RefusedError("unknown", _("Choose a player, and whether to mute or block them."), status=404)
    player = ensure_player(request)
    avoiding.set_avoidance(player, asked["player"], asked["how"], on=asked["on"] == "1")
    return player


def _join(request: HttpRequest, player: Player, pair: Pair | None) -> HttpResponse:
    with transaction.atomic():
        if table_id := tickets.join(player, address_of(request), pair):
            return redirect("table", table_id)
        alerts.joined(player, pair)
    return redirect("queue")


@require_safe
@never_cache
def outcome(request: HttpRequest, replay_id: str) -> HttpResponse:
    """What a finished match counts as for the reader, which may not be what it counts as for their pair."""
    player = player_of(request)
    seat = player and player.participations.filter(match__replay_id=replay_id).last()
    rating = player and player.rating_changes.filter(match__replay_id=replay_id).values("before", "after").first()
    return JsonResponse({"forfeited": bool(seat and seat.left), "rating": rating})
