"""The three levels, and `choose`, which asks one of them for a card."""

import logging
import time
import traceback
from enum import StrEnum

from games.rules import CLASSIC, PACK, Card, Deal, HouseRules, Score, SeatView

from . import beginner, club, master
from .network.policy import CLUB_VERSION, mimic, network

logger = logging.getLogger(__name__)

NO_SCORE = Score()
PATIENCE = 0.4  # seconds; leaves time to fall back and still answer within half a second


class Level(StrEnum):
    BEGINNER = "beginner"
    CLUB = "club"
    MASTER = "master"

    @property
    def weaker(self) -> "Level":
        """The next level down. For `beginner` it is `beginner`."""
        return Level.CLUB if self is Level.MASTER else Level.BEGINNER


def choose(
    level: Level,
    view: SeatView,
    rules: HouseRules = CLASSIC,
    score: Score = NO_SCORE,
    seed: int | None = None,
    *,
    patience: float = PATIENCE,
    club_version: int = CLUB_VERSION,
) -> Card:
    """A legal card for the seat to play. Safe to call from any thread.

    A level that fails, or has found nothing after `patience` seconds, falls back to the level below.
    Each `club_version`, from 1 to CLUB_VERSION, answers a position with the same card on every machine and release.
    """
    if club_version not in range(1, CLUB_VERSION + 1):
        raise ValueError(f"club's versions are 1 to {CLUB_VERSION}, not {club_version!r}")
    legal = view.legal
    if not legal:
        raise ValueError("it is not this seat's turn")
    if len(legal) == 1:
        return legal[0]
    level = Level(level)
    try:
        if level is Level.MASTER:
            card = master.choose(view, rules, score, None if seed is None else abs(seed), time.monotonic() + patience)
        else:
            card = club.choose(view, club_version, rules) if level is Level.CLUB else beginner.choose(view)
        if card in legal:
            return card
        logger.error("The %s bot chose an illegal card.", level)
    except TimeoutError:
        logger.warning("The %s bot ran out of time.", level)
    except Exception as error:
        # An error's message may quote a hand, so only its kind and its place are logged.
        place = "".join(traceback.format_tb(error.__traceback__))
        logger.error("The %s bot failed with %s:\n%s", level, type(error).__name__, place)
    if level is Level.BEGINNER:
        return legal[0]
    return choose(level.weaker, view, rules, score, seed, club_version=club_version)


def warm_up() -> None:
    """Load the weights and run them once, so that no turn pays for it."""
    network()
    mimic()
    choose(Level.CLUB, Deal.from_pack(PACK[::2] + PACK[1::2], dealer=3).view(0))
