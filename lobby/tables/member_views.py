"""The pages of a family's members: the list, one member, "Who are you?", and the personal link."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.common.pages import get_or_post, wants_json
from games.common.refusals import RefusedError
from games.players import limits
from games.players.identity import ensure_player, player_of
from games.tables.store import read_table
from lobby.links import find_by_code, shareable
from lobby.models import Member

from . import members, owning, recognition, room
from .members import Family
from .pages import about, as_owner, family_table, let_in, member_asked_for, number_in
from .views import table_asked_for


@require_safe
@never_cache
def member_list(request: HttpRequest, table_id: str) -> HttpResponse:
    table = family_table(request, table_id)
    player, family = let_in(request, table), Family(table.id)
    you, requests = family.member_of(player.pk), recognition.open_requests(family)
    context = {
        **about(table, family),
        "members": [(member, family.names[member.pk]) for member in family.members],
        "you": you,
        "link": you and shareable(request, reverse("member-link", args=[you.code])),
        "requests": [
            (each, family.names[each.member_id]) for each in requests if recognition.may_answer(each, you, player.pk)
        ],
        "may_own": you and recognition.may_ask_to_own(family, you),
        "asked_to_own": you and any(each.member_id == you.pk and not each.player_id for each in requests),
    }
    return render(request, "family/members.html", context)


@get_or_post
@never_cache
def member_page(request: HttpRequest, table_id: str, member_id: int) -> HttpResponse:
    """For an owner. A POST renames the member."""
    table, family, owner = as_owner(request, table_id)
    member, error = member_asked_for(family, member_id), None
    if request.method == "POST":
        try:
            limits.spend(limits.Limit.TABLE_EDITS, owner.pk)
            with members.changing(table.id) as latest:
                owning.rename(latest, member_asked_for(latest, member_id), request.POST.get("name", ""), owner)
        except RefusedError as refusal:  # shown on the form, so that what was typed is not lost
            error = refusal
        else:
            return redirect("table-members", table.id)
    context = {
        **about(table, family),
        "member": member,
        "name": family.names[member.pk],
        "typed": request.POST.get("name", member.name),
        "error": error,
        "is_you": member == family.member_of(owner.pk),
        "has_account": family.has_account(member),
        "is_only_owner": family.owners == [member],
        # Only an unused one, so that an owner cannot quietly be someone who plays here.
        "link": not family.players_of(member) and shareable(request, reverse("member-link", args=[member.code])),
    }
    return render(request, "family/member.html", context, status=error.status if error else 200)


@require_POST
def who(request: HttpRequest, table_id: str) -> HttpResponse:
    """What a browser says about who it is, and the members' answers."""
    table = family_table(request, table_id)
    player, number = let_in(request, table), number_in(request.POST.get("id")) or 0
    limits.spend(limits.Limit.TABLE_EDITS, player.pk)
    match request.POST.get("do"):
        case "ask":
            recognition.ask_to_be(table.id, player, number)
        case "withdraw":
            recognition.withdraw(table.id, player)
        case "yes" | "no" as said:
            recognition.answer(table.id, player, number, agree=said == "yes")
        case "own":
            recognition.ask_to_own(table.id, player)
        case "play_here":
            recognition.play_here(table.id, player)
        case "keep_link":
            with members.changing(table.id) as family:
                if member := family.member_of(player.pk):
                    members.update(member, has_link=True)
    if wants_json(request):
        return JsonResponse(room.describe(read_table(table.id), player))
    return redirect("table-members", table.id)


@get_or_post
@never_cache
def personal_link(request: HttpRequest, code: str) -> HttpResponse:
    """Only a POST makes the browser that member, so that a link preview does not."""
    row = find_by_code(request, Member.objects.all(), code)
    family = Family(row.table_id) if row else None
    if row is None or family is None or family.whole(row.pk).removed:
        raise recognition.wrong_link()
    table, player = table_asked_for(request, row.table_id), player_of(request)
    member, now = family.whole(row.pk), family.member_of(player.pk if player else None)
    if request.method == "POST":
        recognition.use_link(row, ensure_player(request))
    elif now != member:
        return render(
            request, "family/link.html", {**about(table, family), "name": family.names[member.pk], "now": now}
        )
    return redirect("table", table.id)
