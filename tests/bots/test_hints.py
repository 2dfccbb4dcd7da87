"""Each reason is checked against the real hidden cards, with the rules alone."""

import random
from collections import Counter

from games.bots import Reason, hint
from games.bots.hints import explain
from games.rules import card_points, pair_of, strength, suit_of
from tests.bots.positions import random_positions, view_after
from tests.playing import reshuffle_hidden


def finishes(deal, number):
    """Every way that trick `number` can end."""
    if len(deal.tricks) > number:
        return [deal.tricks[number]]
    return [trick for card in deal.legal for trick in finishes(deal.play(deal.turn, card), number)]


def is_true(deal, card, reason, suit):
    seat, trick, legal, view = deal.turn, deal.trick, deal.legal, deal.view(deal.turn)
    partner, opponents = (seat + 2) % 4, ((seat + 1) % 4, (seat + 3) % 4)
    after = trick._replace(cards=(*trick.cards, card))
    leads, points = not trick.cards, card_points(card)

    def held(holder, of):
        return [other for other in deal.hand(holder) if suit_of(other) == of]

    def ends():
        return finishes(deal.play(seat, card), len(deal.tricks))

    def is_ours():
        return all(pair_of(end.winner) == pair_of(seat) for end in ends())

    def is_shown_out(holder):
        return suit in view.voids[holder] or all(suit_of(other) != suit for other in view.unseen)

    cannot_win = not any(map(trick.would_win, legal))
    leads_plain = leads and suit == suit_of(card) != deal.trump
    others = [other for holder in (partner, *opponents) for other in held(holder, suit)]
    ours = deal.points[pair_of(seat)]
    return {
        Reason.ONLY_CARD: lambda: legal == (card,),
        Reason.WINS_DEAL: lambda: is_ours() and all(ours <= 60 < ours + end.points for end in ends()),
        Reason.SURE_WINNER: lambda: after.winner == seat and is_ours(),
        Reason.CASH_ACE: lambda: leads_plain and card[0] == "A" and not any(map(is_shown_out, opponents)),
        Reason.TOP_CARD: lambda: suit == suit_of(card) and all(strength(other) < strength(card) for other in others),
        Reason.PARTNER_MAY_TRUMP: lambda: (
            leads_plain and not held(partner, suit) and deal.trump not in view.voids[partner]
        ),
        Reason.DRAW_TRUMPS: lambda: leads and suit_of(card) == deal.trump,
        Reason.FORCE_TRUMP: lambda: leads_plain and not all(held(holder, suit) for holder in opponents),
        Reason.MAKE_VOID: lambda: held(seat, suit) == [card] and suit != deal.trump and held(seat, deal.trump),
        Reason.EMPTY_LEAD: lambda: leads and not points,
        Reason.LOAD_SAFE: lambda: points and all(end.winner == partner for end in ends()),
        Reason.LOAD_HOPEFUL: lambda: points and after.winner == partner,
        Reason.LEAVE_TO_PARTNER: lambda: trick.winner == after.winner == partner,
        Reason.TRUMP: lambda: (
            suit == trick.led and not held(seat, suit) and suit_of(card) == deal.trump and after.winner == seat
        ),
        Reason.TAKE_OVER: lambda: not leads and after.winner == seat,
        Reason.THROW_EMPTY: lambda: cannot_win and not points,
        Reason.THROW_CHEAPEST: lambda: cannot_win and all(card_points(other) >= points for other in legal),
        Reason.KEEP_WINNER: lambda: not cannot_win and after.winner != seat,
        Reason.PARTNER_TO_PLAY: lambda: points and partner not in dict(after.plays),
        Reason.JUDGEMENT: lambda: len(legal) > 1,
    }[reason]()


def test_the_reason_for_any_legal_card_is_true():
    given = Counter()
    for deal in random_positions(900):
        for card in deal.legal:
            said = explain(deal.view(deal.turn), card)
            assert is_true(deal, card, said.reason, said.suit), (deal, said)
            given[said.reason] += 1
    assert set(given) == set(Reason)


def test_a_hint_is_legal_and_tells_nothing_of_the_hidden_cards():
    rng = random.Random(1)
    for deal in random_positions(10, first=20):
        given = hint(deal.view(deal.turn))
        assert given.card in deal.legal
        assert given == hint(reshuffle_hidden(deal, deal.turn, rng).view(deal.turn))


def test_a_hint_says_to_load_a_safe_trick(any_weights):
    given = hint(view_after("3C AC 4C", "7C KC KS 5S 4S QD 4D 3D 5H 2H"))
    assert (given.card, given.reason) == ("7C", Reason.LOAD_SAFE)
