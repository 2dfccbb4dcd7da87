"""The pages of replays."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST, require_safe

from games.common.pages import get_or_post
from games.common.refusals import RefusedError
from games.players.identity import ensure_player, player_of
from games.records import MAX_RECORD_BYTES, RecordError, write_record
from games.tables.house_rules import rules_in_full

from . import exporting, importing, listing, practice, projection
from .forms import ImportForm, PositionForm, SearchForm, too_large
from .reading import open_replay, require_deals

_LARGEST_REQUEST = 4 * MAX_RECORD_BYTES  # a form's encoding can treble a record


@require_safe
def replays(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    search = form.search(player_of(request))
    page = listing.find_matches(search, request.GET.get("before", "")) if search else None
    return render(request, "replays/list.html", {"form": form, "page": page}, status=400 if form.errors else 200)


@require_safe
def replay(request: HttpRequest, replay_id: str) -> HttpResponse:
    found, reader = open_replay(replay_id, request), player_of(request)
    require_deals(found)
    context = {
        "match": found.match,
        "sides": listing.sides_of(found.match, found.participants),
        "date": exporting.date_of(found.match),
        "rules": rules_in_full(found.match.house_rules),
        "people": projection.reportable(found).items(),
        "reader_id": reader.pk if reader else None,
        "replay": projection.replay_view(found),
        "reader": projection.reader_view(found, reader),
    }
    return render(request, "replays/replay.html", context)


@require_safe
def download(request: HttpRequest, replay_id: str) -> HttpResponse:
    found = open_replay(replay_id, request)
    require_deals(found)
    response = HttpResponse(write_record(exporting.record_of(found)), content_type="text/plain; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, exporting.file_name(found.match)) or ""
    return response


@require_POST
def try_again(request: HttpRequest, replay_id: str) -> HttpResponse:
    found, form = open_replay(replay_id, request), PositionForm(request.POST)
    if not form.is_valid():
        raise practice.no_such_position()
    deal, card, seat = (form.cleaned_data[name] for name in ("deal", "card", "seat"))
    table = practice.try_again(found, ensure_player(request), deal_number=deal, cards=card, seat=seat - 1)
    return redirect("table", table.id)


@get_or_post
@csrf_exempt  # the CSRF check reads the whole request, so it runs after the size check
def import_record(request: HttpRequest) -> HttpResponse:
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > _LARGEST_REQUEST:
        return _import_page(request, ImportForm(), status=413, refusal=too_large())
    return _import(request)


@csrf_protect
def _import(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _import_page(request, ImportForm())
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid():
        return _import_page(request, form, status=400)
    try:
        match = importing.import_record(ensure_player(request), form.cleaned_data["record"])
    except RecordError as error:
        return _import_page(request, form, status=400, faulty_line=form.refuse(error))
    except RefusedError as refusal:  # caught here, so that the form keeps what was typed
        form.show_record()
        return _import_page(request, form, status=refusal.status, refusal=refusal.message)
    return redirect("replay", match.replay_id)


def _import_page(request: HttpRequest, form: ImportForm, status: int = 200, **context: str) -> HttpResponse:
    player = player_of(request)
    page = {
        "form": form,
        "imports": importing.imports_of(player) if player else [],
        "largest": MAX_RECORD_BYTES,
        "too_large": too_large(),
    }
    return render(request, "replays/import.html", {**page, **context}, status=status)
