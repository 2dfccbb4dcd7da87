import random
from collections import Counter
from itertools import permutations

import pytest

from games.bots import Reason
from games.bots.coach.hints import why, why_not
from games.bots.coach.remarks import Drawback, Remark
from games.coach.sentences import SENTENCES, sentence_for
from games.rules import CLASSIC, Count, HouseRules, Sweep
from tests.bots.positions import view_after
from tests.coach.audit import audit, positions, table_of
from tests.coach.checker import NAMES, is_true
from tests.playing import reshuffle_hidden

KINDS = {*Reason, *Drawback}
OF_THE_SCORE = {Reason.WINS_DEAL, Reason.PASSES_90, Reason.REACHES_30, Reason.STOPS_SWEEP, Reason.KEEPS_SWEEP}
OF_THE_SCORE |= {
    Reason.MAY_PASS,
    Reason.MAY_REACH_30,
    Drawback.GIVES_DEAL,
    Drawback.GIVES_91,
    Drawback.ENDS_SWEEP,
    Drawback.MAY_GIVE_DEAL,
}


def said(remarks):
    return [(remark.card, sentence_for(remark, NAMES)) for remark in remarks]


def test_every_kind_of_remark_is_made_and_is_true():
    count, made, false = audit(deals=60, seed=1)
    assert (count, false) == (2400, [])
    assert set(made) == KINDS - {Reason.JUDGEMENT}
    assert set(SENTENCES) == KINDS


def test_the_checker_catches_each_kind_of_sentence_when_it_is_said_at_random():
    caught = Counter()
    for deal, rules, rng in positions(2, seed=2):
        table = table_of(deal, rules)
        for kind in KINDS:
            remark = Remark(kind, rng.choice(deal.legal), rng.choice("CDHS"), rng.randrange(4), deal.turned, 3)
            caught[kind] += not is_true(sentence_for(remark, NAMES), table, remark.card, rng.choice(deal.legal))
    assert all(caught[kind] for kind in KINDS)


def test_what_is_said_owes_nothing_to_the_hidden_cards():
    for deal, rules, _ in positions(2, seed=3):
        other = reshuffle_hidden(deal, deal.turn, random.Random(1))
        assert why(deal.view(deal.turn), deal.legal[0], rules) == why(other.view(deal.turn), deal.legal[0], rules)


# Seat 1 is out of clubs, and only the 2 of trumps is in another hand.
ONE_TRUMP_OUT = ("AH 3H 4H 5H / 7H 6H QH JH / AC 3D 2C 3C", "7C 4C KH AS 5S 4S 6D")


@pytest.mark.parametrize("card", ["7C", "4C"])
def test_nobody_is_said_to_trump_when_the_only_trump_left_is_the_turned_card_in_another_hand(card):
    view = view_after(*ONE_TRUMP_OUT, turned="2H", dealer=3)
    assert why(view, card, CLASSIC)[0].kind is not Reason.FORCE_TRUMP
    for other in set(view.legal) - {card}:
        assert "Bento" not in str(said([*why(view, card, CLASSIC), *why_not(view, card, other, CLASSIC)]))


def test_the_same_opponent_may_trump_once_the_last_trump_is_hidden():
    view = view_after(*ONE_TRUMP_OUT, turned="5H", dealer=3)
    assert said(why_not(view, "7C", "KH", CLASSIC)) == [
        ("7C", "Bento is out of clubs and may trump this trick."),
        ("KH", "Only 1 trump is still out, and this one beats it."),
    ]


def test_a_seven_fed_to_the_ace_is_explained_as_a_player_would():
    view = view_after("3C 4C AC", "7C 5C KS 5S 4S QD 4D 3D 5H 2H")
    assert said(why_not(view, "7C", "5C", CLASSIC)) == [
        ("7C", "The opponents are sure to take this trick, and this card gives them 10 points."),
        ("5C", "You cannot win this trick, and this card gives no points away."),
    ]


def test_the_better_card_is_not_praised_in_words_that_only_repeat_the_fault():
    view = view_after("6C", "7C 5C KS 5S 4S QD 4D 3D 5H 3H")
    assert why(view, "5C", CLASSIC)[0].kind is Reason.GUARDS_SEVEN
    assert why_not(view, "7C", "5C", CLASSIC) == [Remark(Drawback.SEVEN_UNDER_ACE, "7C", "C")]


def test_points_that_a_player_has_to_give_are_not_called_a_gift_to_partner():
    view = view_after("AC", "KC QC KS 5S 4S QD 4D 3D 5H 3H")
    assert [why(view, card, CLASSIC)[0].kind for card in ("QC", "KC")] == [
        Reason.THROW_CHEAPEST,
        Reason.PARTNER_TO_PLAY,
    ]


def test_where_nothing_parts_two_cards_the_coach_says_so():
    view = view_after("3C 4C AC", "6C 5C KS 5S 4S QD 4D 3D 5H 2H")
    assert why_not(view, "6C", "5C", CLASSIC) == [Remark(Reason.JUDGEMENT, "5C")]


def test_no_score_is_spoken_of_where_card_points_are_added_up():
    def kinds(rules):
        views = [deal.view(deal.turn) for deal, _, _ in positions(6, seed=4) if len(deal.tricks) > 4]
        pairs = [(view, *cards) for view in views for cards in permutations(view.legal, 2)]
        return {remark.kind for pair in pairs for remark in why_not(*pair, rules)} & OF_THE_SCORE

    assert kinds(HouseRules(deals=4, sweep=Sweep.TRICKS))
    assert not kinds(HouseRules(deals=4, count=Count.POINTS))
