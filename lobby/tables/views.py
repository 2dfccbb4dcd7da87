"""A table's pages. A GET changes nothing, so a chat app's link preview takes no seat."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from games.bots import Level
from games.common.pages import get_or_post
from games.common.refusals import RefusedError
from games.models import Player
from games.players import habits, limits
from games.players.identity import address_of, ensure_player, player_of
from games.players.sanctions import require_not_banned
from games.tables import access, hooks, house_rules
from games.tables.actions.chat import PHRASES
from games.tables.actions.guards import friends_only
from games.tables.line import main_id_of, table_for
from games.tables.opening import among_bots, open_table
from games.tables.policy import SOLO, Right
from games.tables.state import DEFAULT_BOT, Person, TableState
from games.tables.store import no_such_table, read_table
from lobby.links import find_by_code, keeps_its_guest, shareable
from lobby.models import Invite

from . import evenings, invites, languages, noticeboards, recognition, room, seat_passes


@require_POST
def play_bots(request: HttpRequest) -> HttpResponse:
    try:
        chosen = Level(request.POST["level"]) if "level" in request.POST else None
    except ValueError:
        raise RefusedError("bad_level", _("There is no bot of that level.")) from None
    player = _table_maker(request)
    if chosen:
        habits.remember_level(player.pk, chosen)
    seats = among_bots(Person.of(player), chosen or habits.usual_level(player) or DEFAULT_BOT)
    return redirect("table", open_table(SOLO, seats, habits.usual_rules(player)).id)


@require_POST
def play_friends(request: HttpRequest) -> HttpResponse:
    return redirect(invites.path_of(invites.create_table_with_invite(_table_maker(request))))


@get_or_post
@never_cache
def table_by_invite(request: HttpRequest, code: str) -> HttpResponse:
    invite = find_by_code(request, Invite.objects.all(), code)
    if invite is None:
        raise no_such_table()
    table, player = table_asked_for(request, invite.table_id), player_of(request)
    own = table_for(table, player.pk if player else None)
    invites.require_valid(invite, own, player)
    if request.method == "POST":
        player = _program(request, table) if "program" in request.POST else ensure_player(request)
        invites.accept(table, player)
        if table.usual_host and table.usual_host.id == player.pk:
            habits.remember_language(player.pk)
        return _entered(table_for(recognition.arrive(table, player), player.pk) if table.policy.family else own)
    current = invites.open_invite(table.id) if invite.revoked_at else invite
    if current and request.path != invites.path_of(current):
        return redirect(invites.path_of(current))
    if language := languages.hosts_language(request, table):
        translation.activate(language)
    response = _page(request, own)
    if language and "Accept-Language" in request.headers:
        languages.keep_language(response, language)
    return response


@get_or_post
@never_cache
def table_by_id(request: HttpRequest, table_id: str) -> HttpResponse:
    table, player = table_asked_for(request, table_id), player_of(request)
    from_main = player and table.main and player.memberships.filter(table_id=table.main.id).exists()
    if not from_main:
        access.require_access(table, player, request.user)
    if request.method == "POST":
        player = ensure_player(request)
        if from_main:
            invites.let_in(table.id, player)
        if table.policy.permanent and table.policy.family:
            recognition.arrive(table, player)
        return _entered(table)
    invite = invites.invite_for(table, player)
    return redirect(invites.path_of(invite)) if invite else _page(request, table)


@get_or_post
@never_cache
def table_invite(request: HttpRequest, table_id: str) -> HttpResponse:
    table, player = table_asked_for(request, table_id), player_of(request)
    table = read_table(table.main.id) if table.main else table
    if player is None or not access.is_let_in(table, player):
        raise access.not_invited()
    if request.method == "POST":
        limits.spend(limits.Limit.TABLES, player.pk)
        invites.replace_invite(table.id, player)
    if table.is_borrower(player.pk):
        return JsonResponse(shareable(request, reverse("table", args=[table.id])))
    invite = invites.open_invite(table.id)
    if invite is None:
        raise RefusedError("no_invite", _("This table has no invite link."), status=404)
    return JsonResponse(shareable(request, invites.path_of(invite)))


@require_POST
def table_carry(request: HttpRequest, table_id: str) -> HttpResponse:
    table, player = table_asked_for(request, table_id), player_of(request)
    if player is None:
        raise access.not_invited()
    return JsonResponse(shareable(request, reverse("carry", args=[seat_passes.issue_pass(table, player).code])))


@get_or_post
@never_cache
@keeps_its_guest
def carry(request: HttpRequest, code: str) -> HttpResponse:
    seat_pass = find_by_code(request, seat_passes.valid_passes(), code)
    if seat_pass is None:
        raise seat_passes.expired()
    table_asked_for(request, seat_pass.table_id)
    if request.method != "POST":
        return render(request, "table/carry.html", {"name": seat_pass.player.name})
    seat_passes.use_pass(seat_pass, ensure_player(request), address_of(request))
    return redirect("table", seat_pass.table_id)


def _program(request: HttpRequest, table: TableState) -> Player:
    """A new guest, which is a program for good. Someone who has played as a person cannot become one."""
    if not table.policy.family:
        raise friends_only()
    is_new, player = not (player_of(request) or request.user.is_authenticated), ensure_player(request)
    if is_new:
        player.program = True
        player.save(update_fields=["program"])
    return player


def _table_maker(request: HttpRequest) -> Player:
    player = ensure_player(request)
    limits.spend(limits.Limit.TABLES, player.pk)
    return player


def table_asked_for(request: HttpRequest, table_id: str) -> TableState:
    table = read_table(table_id)
    request.table_id = table.id  # type: ignore[attr-defined]  # for the access log
    if player := player_of(request):
        require_not_banned(player)
    return table


def _entered(table: TableState) -> JsonResponse:
    return JsonResponse({"table": table.id, "socket": f"/ws/table/{table.id}/"})


@ensure_csrf_cookie
def _page(request: HttpRequest, table: TableState) -> HttpResponse:
    friends = table.policy.family
    context = {
        "main_id": main_id_of(table),
        "family": friends or table.allows(Right.PUBLIC),  # a public table may go back to friends
        "news": table.news if friends else -1,
        "board": room.describe(table, player_of(request)) if friends else None,
        "evening": evenings.in_words(noticeboards.board_of(main_id_of(table))) if friends else "",
        "table_id": table.id,
        "solo": table.policy.solo,
        "par": table.policy.par,
        "house_rules": house_rules.form_fields(),
        "host_name": table.host.name if table.host else "",
        "phrases": {phrase.value: str(words) for phrase, words in PHRASES.items()},
    }
    purpose = hooks.purpose_of(table)
    return render(request, purpose.template, context | purpose.page_context(request, table))
