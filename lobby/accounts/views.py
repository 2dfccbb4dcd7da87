"""A player's own pages, for guests and accounts alike; profiles; and the privacy page."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from games.common.pages import get_or_post
from games.common.refusals import RefusedError
from games.models import Player
from games.players import habits, limits
from games.players.identity import ensure_player, player_of
from games.replays.importing import imports_of
from games.replays.listing import Search, find_matches
from lobby import retention
from lobby.matchmaking import avoiding
from lobby.matchmaking.views import change_avoidance
from lobby.models import Operator
from lobby.tables.my_tables import my_tables

from . import browsers, deleting, exporting, forms, handing_on, naming, profiles
from .entry_views import require_mail, spend_password_guess

AVOIDED_PAGE_SIZE = 30
IMPORTS_SHOWN = 6


@get_or_post
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = forms.NameForm(_posted(request), initial={"name": player.name if player else request.user.get_username()})
    if form.is_valid():
        with forms.refusals_shown_in(form, "name"):
            naming.rename(ensure_player(request), form.cleaned_data["name"])
            messages.success(request, _("Your name has been saved."))
            return redirect("account")
    return render(request, "accounts/account.html", {"player": player, "form": form, "mail": settings.MAIL_ENABLED})


@get_or_post
@never_cache
@login_required
@sensitive_post_parameters()
def email(request: HttpRequest) -> HttpResponse:
    require_mail()
    spend_password_guess(request)
    user = request.user
    assert isinstance(user, User)
    form = forms.EmailForm(user, _posted(request), initial={"email": user.email})
    if form.is_valid():
        User.objects.filter(pk=user.pk).update(email=form.cleaned_data["email"])
        messages.success(request, _("Your e-mail address has been saved."))
        return redirect("account")
    return render(request, "accounts/form.html", {"form": form, "title": _("Change your e-mail address")})


@get_or_post
@never_cache
def avoided(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        change_avoidance(request)
        return redirect(request.get_full_path())
    player = player_of(request)
    rows: Any = avoiding.avoidances_of(player) if player else []
    page = Paginator(rows, AVOIDED_PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "accounts/avoided.html", {"page": page})


@require_POST
def download(request: HttpRequest) -> HttpResponse:
    player = _known_player(request)
    limits.spend(limits.Limit.DOWNLOADS, player.pk)
    response = JsonResponse(exporting.data_of(player), json_dumps_params={"indent": 2, "ensure_ascii": False})
    response["Content-Disposition"] = 'attachment; filename="sueca-data.json"'
    return response


@get_or_post
@never_cache
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and player_of(request) is None:
        return redirect("account")
    player = _known_player(request)
    spend_password_guess(request)
    form = forms.DeleteForm(player.user, _posted(request))
    heirs = handing_on.HandingOnForm(player, _posted(request))
    if form.is_valid() and heirs.is_valid():
        with forms.refusals_shown_in(form):
            deleting.require_may_delete(player)
            heirs.save()
            deleting.drop_old_history(player)
            heir = deleting.delete_player(player)
            browsers.sign_out(request)
            if heir:
                browsers.become_heir(request, heir)
            messages.success(request, _("Your data has been deleted."))
            return redirect("home")
    return render(request, "accounts/delete.html", {"form": form, "heirs": heirs, "player": player})


@require_safe
@never_cache
def my_matches(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    context: dict[str, Any] = {"player": player}
    if player:
        context |= {
            "running": [table for table in my_tables(player, most=4) if table.in_match],
            "profile": profiles.profile_of(player, own=True),
            "imports": imports_of(player, IMPORTS_SHOWN),
            "page": find_matches(Search(player=player, own=True), request.GET.get("before", "")),
        }
    return render(request, "accounts/my_matches.html", context)


@get_or_post
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=player_id, user__isnull=False)
    if request.method == "POST":
        change_avoidance(request)
        return redirect("profile", player.pk)
    reader = player_of(request)
    context = {
        "player": player,
        "own": reader == player,
        "blocked": player.pk in avoiding.avoided_by(reader)["blocked"],
        "profile": profiles.profile_of(player, own=False),
        "page": find_matches(Search(player=player), request.GET.get("before", "")),
    }
    return render(request, "accounts/profile.html", context)


@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    """Save a player's preferences. This creates no guest: until there is one, the browser keeps them."""
    player = player_of(request)
    if player:
        habits.remember_preferences(player.pk, request.POST.dict())
    return JsonResponse({"kept": player is not None})


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {**retention.periods(), "player": player_of(request), "operator": Operator.objects.first()}
    return render(request, "accounts/privacy.html", context)


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _known_player(request: HttpRequest) -> Player:
    """The request's player, even if banned: their data is still theirs."""
    player = player_of(request)
    if player is None:
        raise RefusedError("no_data", _("The site keeps nothing about you yet."), status=404)
    return player
