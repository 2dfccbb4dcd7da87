"""Seeded deals and matches, played with random legal cards."""

from games.rules import CLASSIC, PACK, Deal, Match


def shuffled_deal(rng, dealer=3):
    return Deal.from_pack(rng.sample(PACK, len(PACK)), dealer)


def play_randomly(deal, rng, cards=40):
    while len(deal.played) < cards:
        deal = deal.play(deal.turn, rng.choice(deal.legal))
    return deal


def random_match(rng, rules=CLASSIC):
    match, dealer = Match(rules), rng.randrange(4)
    while match.winner is None:
        match = match.add(play_randomly(shuffled_deal(rng, dealer), rng))
        dealer = match.next_dealer
    return match


def reshuffle_hidden(deal, seat, rng):
    """The same deal as `seat` sees it, with the cards that it cannot see swapped around."""
    view = deal.view(seat)
    hands = [list(hand) for hand in deal.hands]
    hidden = [card for card in view.unseen if card != deal.turned]
    for _ in range(100 if len(hidden) > 1 else 0):
        one, other = rng.sample(hidden, 2)
        one_at, other_at = (next(at for at, hand in enumerate(hands) if card in hand) for card in (one, other))
        if one[1] not in view.voids[other_at] and other[1] not in view.voids[one_at]:
            one_place, other_place = hands[one_at].index(one), hands[other_at].index(other)
            hands[one_at][one_place], hands[other_at][other_place] = other, one
    return Deal.from_hands(hands, deal.dealer, deal.turned).play_all(deal.played)
