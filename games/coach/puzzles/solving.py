"""Whether a position has a clear answer. All of it is worked out from the seat's view, never from the deal."""

from collections.abc import Sequence

import numpy as np

from games.bots import beginner, club
from games.bots.network.bits import Floats
from games.rules import Card, SeatView, card_points

from .evaluation import Evaluation, with_beginners, with_the_policy
from .puzzle import Solution, Theme
from .quota import Quota
from .themes import themes_of

SCREENING_DEALS, SOLVING_DEALS, CONFIRMING_DEALS, BEGINNER_DEALS = 24, 200, 300, 100
# In game points. A card between the two is neither right nor wrong, and spoils a puzzle.
AS_GOOD, WORSE = 0.05, 0.2
# A recheck has its own noise, so it asks less: a right card within this gap of the best, and a wrong one beyond it.
RECHECK_GAP, AS_GOOD_FOR_BEGINNERS = 0.1, 0.15
STANDARD_ERRORS, STANDARD_ERRORS_FOR_BEGINNERS = 3.0, 2.0
# This version of `club` always plays the deals and rates difficulty, so that later weights change neither.
REFERENCE_CLUB = 1


def looks_promising(view: SeatView, payoffs: Floats, random: np.random.Generator, quota: Quota) -> bool:
    """A quick screen that rejects most positions. It has no effect on a puzzle's answer."""
    evaluation = with_the_policy(view, payoffs, SCREENING_DEALS, random)
    best = evaluation.best
    wrong = [card for card in view.legal if evaluation.gap(best, card)[0] >= WORSE]
    unclear = [card for card in view.legal if RECHECK_GAP < evaluation.gap(best, card)[0] < WORSE]
    if 2 * len(wrong) < len(view.legal) or unclear:
        return False
    if not quota.fits(_solution(view, evaluation, wrong, tempting_of(view, wrong), quota.themes)):
        return False
    second = with_beginners(view, payoffs, SCREENING_DEALS, random)
    return all(second.gap(best, card)[0] > AS_GOOD_FOR_BEGINNERS for card in wrong)


def solve(view: SeatView, payoffs: Floats, random: np.random.Generator, themes: Sequence[Theme]) -> Solution | None:
    """None unless every card is plainly right or wrong, and at least half are wrong."""
    evaluation = with_the_policy(view, payoffs, SOLVING_DEALS, random)
    best = evaluation.best
    right = [card for card in view.legal if evaluation.gap(best, card)[0] <= AS_GOOD]
    wrong = [card for card in view.legal if _is_worse(evaluation, card, best, WORSE, STANDARD_ERRORS)]
    if len(right) + len(wrong) < len(view.legal) or len(wrong) < len(right):
        return None
    return _solution(view, evaluation, wrong, tempting_of(view, wrong), themes)


def holds(solution: Solution, view: SeatView, payoffs: Floats, random: np.random.Generator) -> bool:
    """On fresh samples, and for both kinds of player: each accepted card is about the best, and beats the others."""
    right = solution.accepted
    wrong = [card for card in view.legal if card not in right]

    def agrees(evaluation: Evaluation, as_good: float, errors: float) -> bool:
        best = evaluation.best
        are_equal = all(evaluation.gap(best, card)[0] <= as_good for card in right)
        return are_equal and all(
            _is_worse(evaluation, card, than, RECHECK_GAP, errors) for card in wrong for than in right
        )

    return agrees(with_the_policy(view, payoffs, CONFIRMING_DEALS, random), RECHECK_GAP, STANDARD_ERRORS) and agrees(
        with_beginners(view, payoffs, BEGINNER_DEALS, random), AS_GOOD_FOR_BEGINNERS, STANDARD_ERRORS_FOR_BEGINNERS
    )


def solve_mistake(view: SeatView, played: Card, payoffs: Floats, random: np.random.Generator) -> Solution | None:
    """For a player's own costly card, which must still be wrong. Any card that is not plainly wrong is accepted."""
    evaluation = with_the_policy(view, payoffs, CONFIRMING_DEALS, random)
    best = evaluation.best
    wrong = [card for card in view.legal if _is_worse(evaluation, card, best, RECHECK_GAP, STANDARD_ERRORS)]
    if played not in wrong:
        return None
    second = with_beginners(view, payoffs, BEGINNER_DEALS, random)
    wrong = [card for card in wrong if _is_worse(second, card, best, RECHECK_GAP, STANDARD_ERRORS_FOR_BEGINNERS)]
    return _solution(view, evaluation, wrong, played, list(Theme)) if played in wrong else None


def _is_worse(evaluation: Evaluation, card: Card, than: Card, least: float, errors: float) -> bool:
    gap, error = evaluation.gap(than, card)
    return gap >= least and gap > errors * error


def tempting_of(view: SeatView, wrong: list[Card]) -> Card:
    """The natural card if it is wrong, and otherwise the wrong card with the most at stake."""
    natural = beginner.choose(view)
    return natural if natural in wrong else max(wrong, key=card_points)


def _solution(
    view: SeatView, evaluation: Evaluation, wrong: list[Card], tempting: Card, themes: Sequence[Theme]
) -> Solution:
    """A solution with the first of the position's themes that is among `themes`."""
    best = evaluation.best
    losses = {card: round(evaluation.gap(best, card)[0], 2) if card in wrong else 0.0 for card in view.legal}
    theme = next((theme for theme in themes_of(view, best, tempting, evaluation) if theme in themes), None)
    return Solution(losses, best, tempting, theme, _difficulty(view, wrong, losses[tempting]))


def _difficulty(view: SeatView, wrong: list[Card], loss: float) -> int:
    """An estimate on the scale of a player's level, from which bots get it wrong and how many cards are left."""
    fooled = 350 * (beginner.choose(view) in wrong) + 300 * (club.choose(view, REFERENCE_CLUB) in wrong)
    choice = 60 * min(len(wrong), 5) + 25 * len(view.hand)
    return 10 * round((850 + fooled + choice - 250 * min(loss, 1)) / 10)
