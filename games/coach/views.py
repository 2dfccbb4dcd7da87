"""A replay's review, over HTTP."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from games.common.pages import get_or_post
from games.common.refusals import RefusedError
from games.players.identity import ensure_player
from games.replays.reading import open_replay

from . import reviews
from .projection import review_view


class FirstForm(forms.Form):
    """The deal and seat that the reader is looking at, numbered from 1 as in a replay's URL."""

    deal = forms.IntegerField(min_value=1, required=False)
    seat = forms.IntegerField(min_value=1, max_value=4, required=False)


@get_or_post
@never_cache
def review(request: HttpRequest, replay_id: str) -> HttpResponse:
    found = open_replay(replay_id, request)
    if request.method == "POST":
        form = FirstForm(request.POST)
        if not form.is_valid():
            raise RefusedError("bad_position", _("This replay has no such deal or seat."))
        first = {name: number - 1 for name, number in form.cleaned_data.items() if number}
        reviews.ask_for_review(found, ensure_player(request), **first)
    return JsonResponse(review_view(found))
