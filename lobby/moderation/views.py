"""The report page."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.common.pages import get_or_post, own_path
from games.common.refusals import RefusedError
from games.players.identity import address_of, ensure_player, player_of
from games.players.sanctions import require_not_banned

from . import cases
from .evidence import Evidence, gather, nothing_to_report
from .forms import ReportForm, ReportLink


@get_or_post
@never_cache
def report(request: HttpRequest) -> HttpResponse:
    link, reporter = ReportLink(request.GET), player_of(request)
    if reporter:
        require_not_banned(reporter)
    if not link.is_valid():
        raise nothing_to_report()
    evidence = gather(reporter, **link.cleaned_data)
    cases.require_someone_else(reporter, evidence)
    form, back = ReportForm(request.POST if request.method == "POST" else None), _way_back(evidence)
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            cases.file_report(ensure_player(request), address_of(request), evidence, **form.cleaned_data)
        except RefusedError as refusal:  # shown on the form, so that what was typed is not lost
            form.add_error(None, refusal.message)
            status = refusal.status
        else:
            return redirect(f"{reverse('reported')}?{urlencode({'next': back})}")
    context = {"form": form, "evidence": evidence, "back": back}
    return render(request, "moderation/report.html", context, status=status)


@require_safe
def reported(request: HttpRequest) -> HttpResponse:
    return render(request, "moderation/reported.html", {"back": own_path(request.GET.get("next", ""))})


def _way_back(evidence: Evidence) -> str:
    if evidence.table_id:
        return reverse("table", args=[evidence.table_id])
    if evidence.replay_id:
        return reverse("replay", args=[evidence.replay_id])
    return reverse("profile", args=[evidence.player.pk]) if evidence.player.is_account else reverse("home")
