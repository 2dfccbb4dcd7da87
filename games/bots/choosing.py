"""The one way to ask a bot for a card."""

import logging
import time
import traceback

from games.rules import CLASSIC, PACK, Card, Deal, HouseRules, Score, SeatView

from . import beginner, club, master
from .levels import Level

logger = logging.getLogger(__name__)

NO_SCORE = Score()
PATIENCE = 0.4  # seconds; leaves time to fall back and still answer within half a second


def choose(
    level: Level,
    view: SeatView,
    rules: HouseRules = CLASSIC,
    score: Score = NO_SCORE,
    seed: int | None = None,
    *,
    patience: float = PATIENCE,
) -> Card:
    """A legal card for the seat to play. Safe to call from any thread.

    A level that fails, or searches for longer than `patience` seconds, gives way to the level below.
    """
    legal = view.legal
    if not legal:
        raise ValueError("it is not this seat's turn")
    if len(legal) == 1:
        return legal[0]
    level = Level(level)
    try:
        card = _think(level, view, rules, score, seed, time.monotonic() + patience)
        if card in legal:
            return card
        logger.error("The %s bot chose an illegal card.", level)
    except TimeoutError:
        logger.warning("The %s bot ran out of time.", level)
    except Exception as error:
        # An error's message may quote a hand, so only its kind and its place are logged.
        place = "".join(traceback.format_tb(error.__traceback__))
        logger.error("The %s bot failed with %s:\n%s", level, type(error).__name__, place)
    return legal[0] if level is Level.BEGINNER else choose(level.weaker, view, rules, score, seed)


def _think(level: Level, view: SeatView, rules: HouseRules, score: Score, seed: int | None, deadline: float) -> Card:
    if level is Level.MASTER:
        return master.choose(view, rules, score, None if seed is None else abs(seed), deadline)
    return club.choose(view) if level is Level.CLUB else beginner.choose(view)


def warm_up() -> None:
    """Load the weights and run them once, so that no turn pays for it."""
    choose(Level.CLUB, Deal.from_pack(PACK[::2] + PACK[1::2], dealer=3).view(0))
