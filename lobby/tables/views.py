"""A table's pages. A GET changes nothing, so a chat app's link preview takes no seat."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from games import house_rules
from games.bots import Level
from games.models import Player
from games.players import limits
from games.players.identity import address_of, ensure_player, player_of
from games.players.sanctions import require_not_banned
from games.refusals import RefusedError
from games.tables import access, hooks
from games.tables.actions.chat import PHRASES
from games.tables.opening import among_bots, open_table
from games.tables.policy import SOLO
from games.tables.state import DEFAULT_BOT, Person, TableState
from games.tables.store import no_such_table, read_table
from games.web import get_or_post, unindexed
from lobby.links import find_by_code, shareable
from lobby.models import Invite

from . import invites, seat_passes


@require_POST
def play_bots(request: HttpRequest) -> HttpResponse:
    try:
        level = Level(request.POST.get("level", DEFAULT_BOT))
    except ValueError:
        raise RefusedError("bad_level", _("There is no bot of that level.")) from None
    return redirect("table", open_table(SOLO, among_bots(Person.of(_table_maker(request)), level)).id)


@require_POST
def play_friends(request: HttpRequest) -> HttpResponse:
    return redirect(invites.path_of(invites.create_table_with_invite(_table_maker(request))))


@get_or_post
@never_cache
@unindexed
def table_by_invite(request: HttpRequest, code: str) -> HttpResponse:
    invite = find_by_code(request, Invite.objects.all(), code)
    if invite is None:
        raise no_such_table()
    table = _open(request, invite.table_id)
    invites.require_valid(invite, table, player_of(request))
    if request.method == "POST":
        invites.let_in(table.id, ensure_player(request))
        return _entered(table)
    current = invites.open_invite(table.id) if invite.revoked_at else invite
    if current and request.path != invites.path_of(current):
        return redirect(invites.path_of(current))
    return _page(request, table)


@get_or_post
@never_cache
@unindexed
def table_by_id(request: HttpRequest, table_id: str) -> HttpResponse:
    table, player = _open(request, table_id), player_of(request)
    access.require_access(table, player, request.user)
    if request.method == "POST":
        ensure_player(request)
        return _entered(table)
    invite = invites.open_invite(table.id) if access.is_member(table, player) else None
    return redirect(invites.path_of(invite)) if invite else _page(request, table)


@get_or_post
@never_cache
def table_invite(request: HttpRequest, table_id: str) -> HttpResponse:
    table, player = _open(request, table_id), player_of(request)
    if player is None or not access.is_member(table, player):
        raise access.not_invited()
    if request.method == "POST":
        limits.spend(limits.Limit.TABLES, player.pk)
        invites.replace_invite(table.id, player)
    invite = invites.open_invite(table.id)
    if invite is None:
        raise RefusedError("no_invite", _("This table has no invite link."), status=404)
    return JsonResponse(shareable(request, invites.path_of(invite)))


@require_POST
def table_carry(request: HttpRequest, table_id: str) -> HttpResponse:
    table, player = _open(request, table_id), player_of(request)
    if player is None:
        raise access.not_invited()
    return JsonResponse(shareable(request, reverse("carry", args=[seat_passes.issue_pass(table, player).code])))


@get_or_post
@never_cache
@unindexed
def carry(request: HttpRequest, code: str) -> HttpResponse:
    seat_pass = find_by_code(request, seat_passes.valid_passes(), code)
    if seat_pass is None:
        raise seat_passes.expired()
    _open(request, seat_pass.table_id)
    if request.method != "POST":
        return render(request, "table/carry.html", {"name": seat_pass.player.name})
    seat_passes.use_pass(seat_pass, ensure_player(request), address_of(request))
    return redirect("table", seat_pass.table_id)


def _table_maker(request: HttpRequest) -> Player:
    player = ensure_player(request)
    limits.spend(limits.Limit.TABLES, player.pk)
    return player


def _open(request: HttpRequest, table_id: str) -> TableState:
    table = read_table(table_id)
    request.table_id = table.id  # type: ignore[attr-defined]  # for the access log
    if player := player_of(request):
        require_not_banned(player)
    return table


def _entered(table: TableState) -> JsonResponse:
    return JsonResponse({"table": table.id, "socket": f"/ws/table/{table.id}/"})


@ensure_csrf_cookie
def _page(request: HttpRequest, table: TableState) -> HttpResponse:
    context = {
        "table_id": table.id,
        "solo": table.policy.solo,
        "house_rules": house_rules.form_fields(),
        "host_name": table.host.name if table.host else "",
        "phrases": {phrase.value: str(words) for phrase, words in PHRASES.items()},
    }
    opener = hooks.opener_named(table.purpose.opener if table.purpose else "")
    return render(request, opener.template, context | opener.page_context(request, table))
