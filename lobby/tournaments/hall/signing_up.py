"""Asking to enter a tournament, by its link or QR code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from games.common.pages import get_or_post
from games.common.refusals import RefusedError
from games.players import limits
from games.players.identity import address_of, ensure_player, player_of
from games.players.sanctions import require_not_muted
from lobby.tournaments import access, store
from lobby.tournaments.engine.regulation import MAX_ENTRIES
from lobby.tournaments.fields import PlainForm, Text
from lobby.tournaments.online import entrants
from lobby.tournaments.overview import Overview

from .views import own_call

MOST_FROM_A_PLAYER = 20
MOST_WAITING = 3 * MAX_ENTRIES


class SignUpForm(PlainForm):
    first = Text(_("Your name"))
    second = Text(_("Your partner's name"), required=False, help_text=_("Leave it empty to be given a partner by lot."))
    name = Text(_("Pair's name (optional)"), required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("name") and not self.cleaned_data.get("second"):
            self.add_error("second", _("A pair with a name needs both its players."))


@get_or_post
@never_cache
def sign_up(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = access.open_tournament(request, tournament_id)
    overview, form = Overview(tournament), SignUpForm(request.POST if request.method == "POST" else None)
    is_open = overview.regulation.sign_up and not overview.progress.finished
    if form.is_valid():
        try:
            _ask(request, overview, form, is_open=is_open)
        except RefusedError as refusal:
            form.add_error(None, refusal.message)
        else:
            return redirect("sign-up", tournament.pk)
    player = player_of(request)
    asked = []
    for each in tournament.sign_ups.filter(player=player) if player else ():
        entry = overview.state.entry_with(each.person) if each.person else None
        partner = overview.state.entries[entry].people[1] if entry and each.second else 0
        # They are trusted to pass on their partner's link, until it has been taken up.
        link = tournament.entrants.filter(person=partner, player=None).first() if overview.regulation.online else None
        asked.append((each, entry, link))
    call = own_call(overview, entrants.entrant_of(tournament, player))
    context = {**call, "form": form, "is_open": is_open, "sign_ups": asked}
    return render(request, "tournaments/sign_up.html", context, status=400 if form.errors else 200)


def _ask(request: HttpRequest, overview: Overview, form: SignUpForm, *, is_open: bool) -> None:
    if not is_open:
        raise RefusedError("closed", _("Signing up is closed. Please ask the organiser."))
    tournament, player = overview.tournament, ensure_player(request)
    require_not_muted(player)
    limits.spend(limits.Limit.TOURNAMENT_FORMS, address_of(request))
    own = tournament.sign_ups.filter(player=player)
    if own.filter(**form.cleaned_data).exists():
        return
    if own.count() >= MOST_FROM_A_PLAYER or tournament.sign_ups.filter(declined=False).count() >= MOST_WAITING:
        raise RefusedError("full", _("No more can sign up this way. Please ask the organiser."))
    tournament.sign_ups.create(player=player, **form.cleaned_data)
    store.announce(tournament.pk)
    if overview.regulation.online:
        entrants.name_as_entered(player, form.cleaned_data["first"])
