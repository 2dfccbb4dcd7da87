"""The pages around a friends' table: My tables, its noticeboard, its calls and its calendar."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.common.calendars import calendar_response
from games.common.pages import get_or_post, site_url, wants_json
from games.common.refusals import RefusedError
from games.players import limits
from games.players.identity import player_of
from games.players.sanctions import require_not_muted
from games.replays.listing import PAGE_SIZE
from games.tables import renaming

from . import calls, evenings, invites, my_tables, noticeboards, room
from .forms import NoticeboardForm
from .members import Family
from .pages import about, as_owner, family_table, let_in
from .views import table_asked_for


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
    player = let_in(request, table)
    if request.method != "POST":
        family = Family(table.id)
        only_owner = family.owners == [family.member_of(player.pk)] and len(family.members) > 1
        context = {**about(table, family), "permanent": table.policy.permanent, "only_owner": only_owner}
        return render(request, "family/drop.html", context)
    my_tables.drop(table, player)
    return redirect("my-tables")


@require_safe
@never_cache
def noticeboard(request: HttpRequest, table_id: str) -> HttpResponse:
    return JsonResponse(room.describe(family_table(request, table_id), player_of(request)))


@get_or_post
@never_cache
def edit(request: HttpRequest, table_id: str) -> HttpResponse:
    table, family, owner = as_owner(request, table_id)
    form = NoticeboardForm(noticeboards.board_of(table.id), request.POST if request.method == "POST" else None)
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            noticeboards.edit(table.id, owner, form.cleaned_data)
        except RefusedError as refusal:  # shown on the form, so that what was typed is not lost
            form.add_error(None, refusal.message)
            status = refusal.status
        else:
            return redirect("table", table.id)
    return render(request, "family/edit.html", {**about(table, family), "form": form}, status=status)


@require_POST
def coming(request: HttpRequest, table_id: str) -> HttpResponse:
    table = family_table(request, table_id)
    player = let_in(request, table)
    if name := request.POST.get("name"):
        renaming.rename_guest(player, name)
    noticeboards.say_coming(table.id, player, coming=request.POST.get("coming") != "0")
    if wants_json(request):
        return JsonResponse(room.describe(table, player))
    return redirect("my-tables")


@require_POST
def call(request: HttpRequest, table_id: str, word: str = "") -> HttpResponse:
    """Calls the others, or with a `word` answers a call."""
    table = family_table(request, table_id)
    player = let_in(request, table)
    limits.spend(limits.Limit.TABLE_EDITS, player.pk)
    if word:
        calls.answer(table.id, player, coming=calls.ANSWERS[word])
    else:
        require_not_muted(player)
        calls.call(table.id, player)
    return JsonResponse(room.describe(table, player))


@require_safe
@never_cache
def calendar(request: HttpRequest, table_id: str) -> HttpResponse:
    table = family_table(request, table_id)
    let_in(request, table)  # it holds the invite
    board, invite = noticeboards.board_of(table.id), invites.open_invite(table.id)
    if evenings.next_evening(board) is None:
        raise noticeboards.no_time()
    link = site_url(request) + (invites.path_of(invite) if invite else reverse("table", args=[table.id]))
    return calendar_response([evenings.event_of(board, link, table.link)])
