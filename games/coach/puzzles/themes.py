"""What a puzzle is about: the plainest thing that parts its right card from the tempting one."""

from games.bots.reading import Reading
from games.rules import Card, SeatView, card_points, pair_of, suit_of

from .looks import Look
from .puzzle import Theme

DECISIVE = 0.08  # a gain in the chance of a result
NEAR_61 = 45
FEW_TRUMPS_OUT = 4


def theme_of(view: SeatView, right: Card, wrong: Card, look: Look) -> Theme | None:
    reading, trick = Reading(view), view.trick
    ours, theirs = view.points[pair_of(view.seat)], view.points[1 - pair_of(view.seat)]

    def decides(*scores: int) -> bool:
        gains = ((look.points[right] >= score).mean() - (look.points[wrong] >= score).mean() for score in scores)
        return bool(max(gains) >= DECISIVE)

    def endangers_a_seven(seven: Card) -> bool:
        bared = set(reading.held(suit_of(seven))) == {seven, wrong}
        return seven != right and (seven == wrong or bared)

    if not (ours and theirs) and decides(1, 120):
        return Theme.SAVE_THE_SWEEP
    sevens = [card for card in view.hand if reading.is_exposed_seven(card)]
    if any(map(endangers_a_seven, sevens)) or (right in sevens and reading.wins_trick(right)):
        return Theme.GUARD_THE_SEVEN
    if reading.partner_is_winning and not trick.would_win(right) and card_points(right) > card_points(wrong):
        return Theme.LOAD_PARTNER
    at_stake = trick.points + max(card_points(right), card_points(wrong))
    if max(ours, theirs) <= 60 < max(ours, theirs) + at_stake and decides(60, 61):
        return Theme.PLAY_FOR_61
    if not trick.cards and suit_of(right) != suit_of(wrong) and view.trump not in (suit_of(right), suit_of(wrong)):
        shown = frozenset().union(*(reading.voids[seat] for seat in (reading.partner, *reading.opponents)))
        if shown & {suit_of(right), suit_of(wrong)}:
            return Theme.READ_THE_VOIDS
    if view.trump in (suit_of(right), suit_of(wrong)) and len(reading.unseen[view.trump]) <= FEW_TRUMPS_OUT:
        return Theme.COUNT_TRUMPS
    if max(ours, theirs) > 60 and decides(30, 91):
        return Theme.PLAY_FOR_91
    if max(ours, theirs) + trick.points >= NEAR_61 and decides(60, 61):
        return Theme.PLAY_FOR_61
    return None
