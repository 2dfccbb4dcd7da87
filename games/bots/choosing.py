"""The one way to ask a bot for a card."""

from games.rules import CLASSIC, Card, HouseRules, Score, SeatView

from . import beginner
from .levels import Level

LOVE_ALL = Score()


def choose(
    level: Level, view: SeatView, rules: HouseRules = CLASSIC, score: Score = LOVE_ALL, seed: int | None = None
) -> Card:
    """A legal card for the seat to play."""
    return beginner.choose(view)


def warm_up() -> None:
    """Load the weights, so that no turn pays for it."""
