"""Club's counting of the last tricks, against the rules played out plainly."""

import numpy as np
import pytest

from games.bots import Level, choose
from games.bots.network.batch import History
from games.bots.network.bits import CARDS, NUMBERS
from games.bots.search import endgame
from games.records import read_record
from games.rules import CLASSIC, SEATS, pair_of, score_deal, suit_of
from tests.bots.positions import THROWN_AWAY, random_positions

ENDINGS = random_positions(60, seed=4, first=28, last=35)
NO_BELIEFS = np.zeros((40, 3), np.float32)


def points_at_best(deal, pair):
    if deal.is_over:
        return deal.points[pair]
    best = max if pair_of(deal.turn) == pair else min
    return best(points_at_best(deal.play(deal.turn, card), pair) for card in deal.legal)


def worth_of(points, for_points):
    won, lost = score_deal((points, 120 - points), (points // 12, 10 - points // 12), CLASSIC).scored
    return endgame.POINT_ALONE * (points - 60) if for_points else endgame.GAME_POINT * (won - lost) + points - 60


@pytest.mark.parametrize("for_points", [False, True])
def test_in_one_deal_a_card_is_worth_what_best_play_makes_of_it(monkeypatch, for_points):
    for deal in ENDINGS:
        numbers, seat = NUMBERS[deal.trump], deal.turn
        hands = np.array([[sum(1 << numbers[card] for card in deal.hand(each)) for each in SEATS]])
        monkeypatch.setattr(endgame, "_likely_deals", lambda *_, hands=hands: (hands, np.array([endgame.DEALS])))
        cards, history = [numbers[card] for card in deal.legal], History.of(deal.view(seat))
        assert endgame.values_of(cards, history, NO_BELIEFS, for_points) == [
            worth_of(points_at_best(deal.play(seat, card), pair_of(seat)), for_points) for card in deal.legal
        ]


def test_every_deal_tried_fits_what_the_seat_has_seen():
    for deal in ENDINGS:
        view = deal.view(deal.turn)
        deals, shares = endgame._likely_deals(History.of(view), NO_BELIEFS)
        assert shares.sum() == endgame.DEALS
        for bits in deals.tolist():
            hands = [{card for at, card in enumerate(CARDS[deal.trump]) if hand >> at & 1} for hand in bits]
            assert (hands[view.seat], set().union(*hands)) == (set(view.hand), {*view.hand, *view.unseen})
            assert [len(hand) for hand in hands] == [len(deal.hand(seat)) for seat in SEATS]
            assert not any(suit_of(card) in view.voids[seat] for seat in SEATS for card in hands[seat])
            assert view.turned in {*view.played, *hands[view.dealer]}


def test_a_card_is_mostly_tried_where_it_is_believed_to_be():
    def share_with_partner(deal, liking):
        view, beliefs = deal.view(deal.turn), NO_BELIEFS.copy()
        card = NUMBERS[deal.trump][min(view.unseen)]
        beliefs[card, 1] = liking
        deals, shares = endgame._likely_deals(History.of(view), beliefs)
        return (deals[:, view.seat ^ 2] >> card & 1) @ shares

    assert sum(share_with_partner(deal, 3) for deal in ENDINGS) > 2 * sum(
        share_with_partner(deal, -3) for deal in ENDINGS
    )


def test_whatever_its_weights_club_does_not_throw_away_a_deal_that_it_can_count(any_weights):
    [deal] = read_record(THROWN_AWAY).match.deals
    position = deal.rewind(deal.played.index("7D"))
    assert choose(Level.CLUB, position.view(position.turn)) != "7D"
