"""What makes one card better than another: a puzzle's themes, and the habit that a wrong card shows."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache

from games.bots.coach.drawbacks import against
from games.bots.coach.hints import why_not
from games.bots.coach.knowledge import Candidate, Knowledge
from games.bots.coach.remarks import OBVIOUS, Drawback, Reason
from games.bots.tracker import CardTracker
from games.rules import CLASSIC, Card, SeatView, card_points, pair_of, rank_of, suit_of

from .evaluation import Evaluation
from .puzzle import Theme, shipped

DECISIVE = 0.08  # a gain in the chance of a result
NEAR_61 = 45
FEW_TRUMPS_OUT = 4

# A puzzle has one of these themes only if the coach's reasons speak of it.
_OF_A_SEVEN = {
    Drawback.SEVEN_UNDER_ACE,
    Drawback.BARES_SEVEN,
    Reason.GUARDS_SEVEN,
    Reason.SAVES_SEVEN,
    Reason.FLUSHES_ACE,
}
_OF_ITS_POINTS = {Drawback.FEEDS, Drawback.RISKS_POINTS, Drawback.RISKS_POINTS_BEHIND}
_OF_A_VOID = {
    *(Drawback.MAY_BE_TRUMPED, Drawback.MAY_BE_OVERTRUMPED, Drawback.TURNED_CARD_WINS, Drawback.DRAWS_PARTNER),
    *(Reason.PARTNER_TRUMPS_LAST, Reason.OVER_THEIR_TRUMPS, Reason.RISKS_LEAST, Reason.ONLY_PARTNER_MAY_TRUMP),
    *(Reason.PARTNER_MAY_TRUMP, Reason.FORCE_TRUMP, Drawback.SUIT_IS_SHORT),
}
_OF_THE_TRUMPS_OUT = {Reason.TOP_TRUMP, Reason.THEY_HAVE_NO_TRUMPS, Drawback.DRAWS_ONLY_PARTNER}
_OF_ONES_OWN_TRUMPS = {Drawback.SPENDS_LAST_TRUMP, Drawback.SPENDS_TRUMP, Reason.TRUMP_CAN_WAIT, Reason.PROTECTS_WINNER}


class Habit(StrEnum):
    FEEDS_THE_SEVEN = "feeding-the-seven"
    RISKS_POINTS = "risking-points"
    STARVES_PARTNER = "not-loading-partner"
    FORGETS_VOIDS = "forgetting-voids"
    WASTES_TRUMPS = "wasting-trumps"
    LETS_TRICKS_GO = "letting-tricks-go"


# A wrong card shows the habit of its first drawback that is listed here.
_HABITS = {
    Habit.RISKS_POINTS: {*_OF_ITS_POINTS, Drawback.SEVEN_UNDER_ACE},
    Habit.FORGETS_VOIDS: {Drawback.MAY_BE_TRUMPED, Drawback.MAY_BE_OVERTRUMPED, Drawback.TURNED_CARD_WINS},
    Habit.WASTES_TRUMPS: {
        *(Drawback.SPENDS_TRUMP, Drawback.SPENDS_LAST_TRUMP, Drawback.TRUMPS_PARTNER),
        *(Drawback.DRAWS_PARTNER, Drawback.DRAWS_ONLY_PARTNER),
    },
    Habit.LETS_TRICKS_GO: {Drawback.LETS_GO, Drawback.LEAVES_FAT_TRICK, Drawback.MAY_GIVE_DEAL},
}


@lru_cache(maxsize=4096)
def habit_of(view: SeatView, wrong: Card, right: Card) -> Habit | None:
    if _loads_partner(CardTracker(view), right, wrong):
        return Habit.STARVES_PARTNER
    known = Knowledge(view, CLASSIC)
    drawbacks = against(Candidate(known, wrong), Candidate(known, right))
    habit = next((habit for each in drawbacks for habit, kinds in _HABITS.items() if each.kind in kinds), None)
    return Habit.FEEDS_THE_SEVEN if habit is Habit.RISKS_POINTS and rank_of(wrong) == "7" else habit


@cache
def trap_of(puzzle_id: str) -> Habit | None:
    """The habit that leads to a shipped puzzle's tempting card."""
    puzzle = shipped()[puzzle_id]
    return habit_of(puzzle.position.view(0), puzzle.solution.tempting, puzzle.solution.best)


def themes_of(view: SeatView, right: Card, wrong: Card, evaluation: Evaluation | None = None) -> Iterator[Theme]:
    """No themes if the coach has little to say. With no evaluation, any score still in reach counts as at stake."""
    tracker, trick = CardTracker(view), view.trick
    ours, theirs = view.points[pair_of(view.seat)], view.points[1 - pair_of(view.seat)]
    said = {remark.kind for remark in why_not(view, wrong, right, CLASSIC)} - OBVIOUS
    if not said:
        return

    def decides(*scores: int) -> bool:
        if evaluation is None:
            return any(ours < score <= 120 - theirs for score in scores)
        gains = (
            (evaluation.points[right] >= score).mean() - (evaluation.points[wrong] >= score).mean() for score in scores
        )
        return bool(max(gains) >= DECISIVE)

    if not (ours and theirs) and max(ours, theirs) >= NEAR_61 and decides(1, 120):
        yield Theme.SAVE_THE_SWEEP
    if said & _OF_A_SEVEN or (tracker.is_exposed_seven(wrong) and said & _OF_ITS_POINTS):
        yield Theme.GUARD_THE_SEVEN
    if _loads_partner(tracker, right, wrong):
        yield Theme.LOAD_PARTNER
    if said & _OF_THE_TRUMPS_OUT:
        yield Theme.COUNT_TRUMPS
    if said & _OF_A_VOID:
        yield Theme.READ_THE_VOIDS
    if said & _OF_ONES_OWN_TRUMPS and len(tracker.unseen[view.trump]) <= FEW_TRUMPS_OUT:
        yield Theme.COUNT_TRUMPS
    if max(ours, theirs) > 60 and decides(30, 91):
        yield Theme.PLAY_FOR_91
    if max(ours, theirs) + trick.points >= NEAR_61 and decides(60, 61):
        yield Theme.PLAY_FOR_61


def _loads_partner(tracker: CardTracker, right: Card, wrong: Card) -> bool:
    """Whether the right card puts more points on a trick that partner is winning, or may yet trump."""
    trick = tracker.trick
    if trick.would_win(right) or card_points(right) <= card_points(wrong):
        return False
    plays_last = len(trick.cards) == 1
    return tracker.partner_is_winning or (plays_last and tracker.may_trump(tracker.partner, suit_of(trick.cards[0])))
