"""A puzzle's themes: what makes its right card better than the tempting one, the simplest first."""

from collections.abc import Iterator

from games.bots.coach.hints import why_not
from games.bots.coach.remarks import OBVIOUS, Drawback, Reason
from games.bots.tracker import CardTracker
from games.rules import CLASSIC, Card, SeatView, card_points, pair_of, suit_of

from .evaluation import Evaluation
from .puzzle import Theme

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
