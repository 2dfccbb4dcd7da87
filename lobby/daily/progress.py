"""How far a player has got with today's deals, for the home page."""

from typing import NamedTuple

from games.common.days import today
from games.models import Player
from lobby.models import Attempt

from .weeks import streak_of


class Progress(NamedTuple):
    attempt: Attempt | None = None  # with `ended_at` once it is over, and `result` if it was finished
    deals_done: int = 0
    streak: int = 0


def progress_of(player: Player | None) -> Progress:
    if player is None:
        return Progress()
    attempt = player.attempts.filter(day=today(), practice=False).select_related("match").first()
    return Progress(attempt, attempt.match.deals.count() if attempt else 0, streak_of(player))
