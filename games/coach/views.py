"""What the coach answers over HTTP."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from games.players.identity import ensure_player
from games.replays.projection import review_view
from games.replays.reading import open_replay
from games.web import get_or_post, unindexed

from . import reviews


@get_or_post
@never_cache
@unindexed
def review(request: HttpRequest, replay_id: str) -> HttpResponse:
    found = open_replay(replay_id, request)
    if request.method == "POST":
        reviews.ask_for_review(found, ensure_player(request))
    return JsonResponse(review_view(found))
