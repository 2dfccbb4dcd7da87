"""How far a player has got with a day's deals."""

from itertools import zip_longest
from typing import NamedTuple

from games.common.days import today
from games.models import Player
from lobby.models import Attempt

from . import days
from .weeks import streak_of


class Progress(NamedTuple):
    attempt: Attempt | None  # with `ended_at` once it is over, and `result` if it was finished
    steps: list[int | None]
    streak: int = 0

    @property
    def deals_done(self) -> int:
        return len(self.steps) - self.steps.count(None)


def progress_of(player: Player | None) -> Progress:
    if player is None:
        return Progress(None, steps_of(None))
    found = player.attempts.filter(day=today(), practice=False).select_related("match", "day").defer("day__field")
    attempt = found.first()
    return Progress(attempt, steps_of(attempt), streak_of(player))


def steps_of(attempt: Attempt | None) -> list[int | None]:
    """Each deal's points against par, or None until it has been played."""
    if attempt is None:
        return [None] * days.DEALS
    taken = (
        attempt.points if attempt.ended_at else [each.replay().points[days.PAIR] for each in attempt.match.deals.all()]
    )
    return [None if points is None else points - par for points, par in zip_longest(taken, attempt.day.par)]
