"""Whether a position has a clear answer. All of it is worked out from the seat's view, never from the deal."""

from collections.abc import Sequence

import numpy as np

from games.bots import beginner, club
from games.bots.bits import Floats
from games.rules import Card, SeatView, card_points

from .balance import Room
from .looks import Look, with_beginners, with_the_policy
from .puzzle import Solution, Theme
from .themes import themes_of

GLANCE_DEALS, SOLVING_DEALS, CONFIRMING_DEALS, BEGINNER_DEALS = 24, 200, 300, 100
# In game points. A card between the two is neither right nor wrong, and spoils a puzzle.
AS_GOOD, WORSE = 0.05, 0.2
# A later look has noise of its own, so it is allowed this much: a right card within it, and a wrong one beyond it.
PARTING, AS_GOOD_FOR_BEGINNERS = 0.1, 0.15
STANDARD_ERRORS, STANDARD_ERRORS_FOR_BEGINNERS = 3.0, 2.0
# This version of `club` plays the deals and gauges difficulty for good, so that later weights move neither.
YARDSTICK = 1


def looks_promising(view: SeatView, worth: Floats, random: np.random.Generator, room: Room) -> bool:
    """A glance that spares most positions the long looks, and has no say in the answer."""
    look = with_the_policy(view, worth, GLANCE_DEALS, random)
    best = look.best
    wrong = [card for card in view.legal if look.gap(best, card)[0] >= WORSE]
    unclear = [card for card in view.legal if PARTING < look.gap(best, card)[0] < WORSE]
    if 2 * len(wrong) < len(view.legal) or unclear:
        return False
    if not room.fits(_solution(view, look, wrong, tempting_of(view, wrong), room.themes)):
        return False
    second = with_beginners(view, worth, GLANCE_DEALS, random)
    return all(second.gap(best, card)[0] > AS_GOOD_FOR_BEGINNERS for card in wrong)


def solve(view: SeatView, worth: Floats, random: np.random.Generator, themes: Sequence[Theme]) -> Solution | None:
    """None unless every card is plainly right or wrong, and at least half are wrong."""
    look = with_the_policy(view, worth, SOLVING_DEALS, random)
    best = look.best
    right = [card for card in view.legal if look.gap(best, card)[0] <= AS_GOOD]
    wrong = [card for card in view.legal if _is_worse(look, card, best, WORSE, STANDARD_ERRORS)]
    if len(right) + len(wrong) < len(view.legal) or len(wrong) < len(right):
        return None
    return _solution(view, look, wrong, tempting_of(view, wrong), themes)


def holds(solution: Solution, view: SeatView, worth: Floats, random: np.random.Generator) -> bool:
    """On fresh samples, and for both kinds of player: each accepted card is about the best, and beats the others."""
    right = solution.accepted
    wrong = [card for card in view.legal if card not in right]

    def agrees(look: Look, as_good: float, errors: float) -> bool:
        best = look.best
        are_equal = all(look.gap(best, card)[0] <= as_good for card in right)
        return are_equal and all(_is_worse(look, card, than, PARTING, errors) for card in wrong for than in right)

    return agrees(with_the_policy(view, worth, CONFIRMING_DEALS, random), PARTING, STANDARD_ERRORS) and agrees(
        with_beginners(view, worth, BEGINNER_DEALS, random), AS_GOOD_FOR_BEGINNERS, STANDARD_ERRORS_FOR_BEGINNERS
    )


def solve_mistake(view: SeatView, played: Card, worth: Floats, random: np.random.Generator) -> Solution | None:
    """For a player's own costly card, which must still be wrong. Any card that is not plainly wrong is accepted."""
    look = with_the_policy(view, worth, CONFIRMING_DEALS, random)
    best = look.best
    wrong = [card for card in view.legal if _is_worse(look, card, best, PARTING, STANDARD_ERRORS)]
    if played not in wrong:
        return None
    second = with_beginners(view, worth, BEGINNER_DEALS, random)
    wrong = [card for card in wrong if _is_worse(second, card, best, PARTING, STANDARD_ERRORS_FOR_BEGINNERS)]
    return _solution(view, look, wrong, played, list(Theme)) if played in wrong else None


def _is_worse(look: Look, card: Card, than: Card, least: float, errors: float) -> bool:
    gap, error = look.gap(than, card)
    return gap >= least and gap > errors * error


def tempting_of(view: SeatView, wrong: list[Card]) -> Card:
    """The natural card if it is wrong, and otherwise the wrong card with the most at stake."""
    natural = beginner.choose(view)
    return natural if natural in wrong else max(wrong, key=card_points)


def _solution(view: SeatView, look: Look, wrong: list[Card], tempting: Card, themes: Sequence[Theme]) -> Solution:
    """With the plainest of its themes that is among those given."""
    best = look.best
    losses = {card: round(look.gap(best, card)[0], 2) if card in wrong else 0.0 for card in view.legal}
    theme = next((theme for theme in themes_of(view, best, tempting, look) if theme in themes), None)
    return Solution(losses, best, tempting, theme, _difficulty(view, wrong, losses[tempting]))


def _difficulty(view: SeatView, wrong: list[Card], loss: float) -> int:
    """An estimate on the scale of a player's level: whom it fools, how much there is to choose from and to foresee."""
    fooled = 350 * (beginner.choose(view) in wrong) + 300 * (club.choose(view, YARDSTICK) in wrong)
    choice = 60 * min(len(wrong), 5) + 25 * len(view.hand)
    return 10 * round((850 + fooled + choice - 250 * min(loss, 1)) / 10)
