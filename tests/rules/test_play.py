import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import PACK, SEATS, Deal, HouseRules, IllegalPlayError, Match, PlayFault, Sweep, Tie, Trick
from tests.playing import play_randomly, random_match, reshuffle_hidden, shuffled_deal

rngs = st.integers().map(random.Random)
house_rules = st.builds(HouseRules, st.sampled_from(Tie), st.sampled_from(Sweep), st.integers(1, 10))


@pytest.mark.parametrize(("high", "low"), list(pairwise("A7KJQ65432")))
def test_each_rank_beats_the_next(high, low):
    assert Trick(0, (low + "C", high + "C"), "S").winner == 1
    assert Trick(0, (high + "C", low + "C"), "S").winner == 0


def test_the_highest_trump_wins_and_a_discard_never_does():
    assert Trick(3, ("AC", "2S", "3S", "AH"), "S").winner == 1
    assert Trick(3, ("2C", "AD", "AH", "7H"), "S").winner == 3


@pytest.mark.parametrize("dealer", SEATS)
def test_the_dealer_is_served_last_and_the_next_seat_leads(dealer):
    deal = Deal.from_pack(PACK, dealer)
    assert deal.turn == (dealer + 1) % 4
    assert (deal.hand(deal.turn), deal.hand(dealer), deal.turned) == (PACK[:10], PACK[30:], PACK[-1])


def test_hands_must_share_out_the_pack():
    with pytest.raises(ValueError, match="share out"):
        Deal.from_pack(("2S", *PACK[1:]), 0)


@given(rngs, house_rules)
@settings(max_examples=40)
def test_whole_matches_share_out_120_points_a_deal_and_stop_at_the_target(rng, rules):
    match = random_match(rng, rules)
    assert all(sum(result.points) == 120 and sum(result.tricks) == 10 for result in match.results)
    assert all(sorted(deal.played) == sorted(PACK) for deal in match.deals)
    assert match.score.games[match.winner] >= rules.target > match.score.games[1 - match.winner]
    with pytest.raises(ValueError, match="already won"):
        match.add(play_randomly(shuffled_deal(rng, match.next_dealer), rng))


def test_a_match_takes_only_finished_deals_from_the_next_dealer():
    rng = random.Random(1)
    match = Match(HouseRules(target=10)).add(play_randomly(shuffled_deal(rng, 3), rng))
    with pytest.raises(ValueError, match="not finished"):
        match.add(shuffled_deal(rng, 0))
    with pytest.raises(ValueError, match="next seat"):
        match.add(play_randomly(shuffled_deal(rng, 1), rng))


def expected_fault(deal, seat, card):
    held = set(deal.hands[seat]) - set(deal.played)
    led = deal.trick.cards[0][1] if deal.trick.cards else None
    if len(deal.played) == 40:
        return PlayFault.DEAL_OVER
    if seat != deal.turn:
        return PlayFault.NOT_YOUR_TURN
    if card not in held:
        return PlayFault.NOT_IN_HAND
    return PlayFault.MUST_FOLLOW if card[1] != led and any(other[1] == led for other in held) else None


@given(rngs, st.integers(0, 40))
def test_only_legal_cards_are_accepted(rng, count):
    deal = play_randomly(shuffled_deal(rng), rng, count)
    for seat in SEATS:
        for card in (*PACK, "8H"):
            try:
                deal.play(seat, card)
                fault = None
            except IllegalPlayError as error:
                fault = error.fault
            assert fault == expected_fault(deal, seat, card)
            assert (card in deal.view(seat).legal) == (fault is None)


@given(rngs, st.integers(0, 30), st.sampled_from(SEATS))
def test_reshuffling_the_hidden_cards_never_changes_a_view(rng, count, seat):
    deal = play_randomly(shuffled_deal(rng), rng, count)
    other = reshuffle_hidden(deal, seat, rng)
    assert other.view(seat) == deal.view(seat)
    assert count > 8 or other.hands != deal.hands


def test_rewinding_gives_the_deal_as_it_stood():
    early = play_randomly(shuffled_deal(random.Random(2)), random.Random(3), 13)
    assert play_randomly(early, random.Random(4)).rewind(13) == early
