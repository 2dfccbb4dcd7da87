"""Finishing a deal with the bots that play the same card on every run and machine."""

from collections.abc import Sequence
from functools import lru_cache

from games.bots import Level, beginner, club
from games.rules import Deal, HouseRules

PAR_LEVEL = Level.CLUB


def seated(others: Sequence[str], seat: int, level: Level = PAR_LEVEL) -> tuple[Level, ...]:
    """The levels of all four seats: `level` at `seat`, and `others` in order around it."""
    return (*map(Level, others[:seat]), level, *map(Level, others[seat:]))


@lru_cache(maxsize=64)  # the page that asks for a par and the job that stores it come close together
def play_on(deal: Deal, levels: tuple[Level, ...], rules: HouseRules, club_version: int) -> Deal:
    """Play the deal to its end. `club` plays for `master`, whose search may differ between runs and machines.

    This avoids `bots.choose`, which would fall back to a weaker bot on an error and so give a wrong par.
    """
    while (seat := deal.turn) is not None:
        view = deal.view(seat)
        if len(view.legal) == 1:
            card = view.legal[0]
        elif levels[seat] is Level.BEGINNER:
            card = beginner.choose(view)
        else:
            card = club.choose(view, club_version, rules)
        deal = deal.play(seat, card)
    return deal
