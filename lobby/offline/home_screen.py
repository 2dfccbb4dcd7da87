"""A guest's way into the app on an iPhone's Home Screen, which before iOS 17.2 starts with none of Safari's cookies.

The address that the app starts at carries a signed pass. Other phones share their cookies, and are given none.
"""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest
from django.urls import reverse

from games.models import Player
from games.players.identity import player_of

PASS_LASTS = timedelta(days=2)


def start_address(request: HttpRequest) -> str:
    agent, player = request.headers.get("User-Agent", ""), player_of(request)
    is_apples = "AppleWebKit" in agent and "Chrome/" not in agent
    if not (is_apples and player and not player.is_account):
        return reverse("home")
    return f"{reverse('home')}?guest={_signer().sign(str(player.pk))}"


def guest_of(pass_: str) -> Player | None:
    try:
        return Player.objects.filter(pk=_signer().unsign(pass_, max_age=PASS_LASTS), user=None).first()
    except BadSignature:
        return None


def _signer() -> TimestampSigner:
    return TimestampSigner(salt="sueca.home-screen")
