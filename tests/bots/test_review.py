import json
import random
from dataclasses import asdict

import pytest

from games.bots import review_deal
from games.bots.coach.review import judge, winning_chances
from games.records import read_record
from games.rules import CLASSIC, PACK, Deal, Score
from tests.bots.positions import THROWN_AWAY, view_after
from tests.playing import reshuffle_hidden

DEAL = read_record('[Format "1"]\n\n' + THROWN_AWAY).match.deals[0]


@pytest.fixture(scope="module")
def reviewed():
    calls, deal = [], DEAL
    return deal, review_deal(deal, CLASSIC, Score(), 7, lambda: calls.append(1)), len(calls)


def test_a_review_has_a_chance_for_every_card_and_ends_with_the_result(reviewed):
    deal, review, calls = reviewed
    assert (calls, len(review.chances)) == (40, 41)
    assert all(min(pair) >= 0 and sum(pair) <= 1 for pair in review.chances)
    assert review.chances[-1] == (deal.points[0] > 60, deal.points[1] > 60)
    assert json.loads(json.dumps(asdict(review)))["mistakes"][0]["played"] == review.mistakes[0].played


def test_each_mistake_names_a_legal_better_card_and_exceeds_its_noise(reviewed):
    deal, review, _ = reviewed
    assert review.mistakes
    for mistake in review.mistakes:
        before = deal.rewind(mistake.index)
        assert (mistake.seat, mistake.played) == (before.turn, deal.played[mistake.index])
        assert mistake.better in set(before.legal) - {mistake.played}
        assert mistake.loss > mistake.margin >= 0


def test_a_mistake_is_judged_without_the_hidden_cards(reviewed):
    deal, review, _ = reviewed
    mistake = review.mistakes[0]
    others = (reshuffle_hidden(deal.rewind(mistake.index), mistake.seat, random.Random(seed)) for seed in range(20))
    other = next(other for other in others if other.hands != deal.hands)
    assert judge(other.view(mistake.seat), mistake.played, CLASSIC, Score(), 7) == mistake


def test_a_card_that_is_sure_to_lose_the_deal_is_flagged(any_weights):
    mistake = judge(DEAL.rewind(35).view(0), "7D", CLASSIC, Score(), 1)
    assert (mistake.better, mistake.loss, mistake.margin) == ("5D", 2, 0)


def test_feeding_a_seven_to_the_ace_is_flagged_and_keeping_it_is_not(no_opinions):
    view = view_after("3C 4C AC", "7C 5C KS 5S 4S QD 4D 3D 5H 2H")
    assert judge(view, "7C", CLASSIC, Score(), 1).better == "5C"
    assert judge(view, "5C", CLASSIC, Score(), 1) is None


def test_the_higher_of_two_equal_empty_cards_is_no_mistake(no_opinions):
    view = view_after("3C 4C AC", "6C 5C KS 5S 4S QD 4D 3D 5H 2H")
    assert [judge(view, "6C", CLASSIC, Score(), seed) for seed in range(3)] == [None] * 3


@pytest.mark.parametrize(("dealer", "chances"), [(2, (1, 0)), (3, (0, 1))])
def test_the_pair_with_every_trump_is_sure_to_win(dealer, chances):
    assert winning_chances(Deal.from_pack(PACK, dealer), seed=1) == chances
