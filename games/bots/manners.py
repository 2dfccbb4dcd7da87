"""What a partner expects, laid over the network's taste: cards that no good player would choose are ruled out."""

from games.rules import SUITS, Card, card_points, rank_of, strength, suit_of

from .reading import Reading

# In the last tricks the cards are known well enough for habits to give way to counting.
ENDING_TRICKS = 3
OPENING_TRICKS = 3
# A hand with more trumps than this may do better to draw them first.
FEW_TRUMPS = 2


def mannerly(reading: Reading, cards: list[Card]) -> dict[Card, Card]:
    """The cards that a partner would accept, each with the one of its equals that a person would play."""
    if len(reading.view.hand) > ENDING_TRICKS:
        for offends in (_feeds_a_lost_trick,) if reading.trick.cards else _BAD_LEADS:
            cards = [card for card in cards if not offends(reading, card)] or cards
    return {card: _natural_equal(reading, card, cards) for card in cards}


def _feeds_a_lost_trick(reading: Reading, card: Card) -> bool:
    if card_points(card) < 10 or not reading.loses_trick(card):
        return False
    return any(
        card_points(other) < 10 and (suit_of(other) != reading.trump or suit_of(card) == reading.trump)
        for other in reading.view.legal
    )


def _exposes_a_seven(reading: Reading, card: Card) -> bool:
    view, suit = reading.view, suit_of(card)
    partner_has_the_ace = view.turned == "A" + suit and view.dealer == reading.partner
    return reading.is_exposed_seven(card) and not partner_has_the_ace and not reading.may_trump(reading.partner, suit)


def _offers_points_to_a_trump(reading: Reading, card: Card) -> bool:
    return card_points(card) >= 10 and any(_is_trumping(reading, seat, suit_of(card)) for seat in reading.opponents)


def _neglects_an_ace(reading: Reading, card: Card) -> bool:
    view = reading.view
    if len(view.tricks) >= OPENING_TRICKS or len(reading.held(reading.trump)) > FEW_TRUMPS:
        return False
    fresh = set(SUITS) - {reading.trump} - set(map(suit_of, view.played))
    aces = [ace for suit in fresh if (ace := "A" + suit) in view.hand and len(reading.held(suit)) <= 4]
    return (
        bool(aces) and not _is_a_plain_winner(reading, card) and not reading.may_trump(reading.partner, suit_of(card))
    )


def _ignores_partners_trumping(reading: Reading, card: Card) -> bool:
    wanted = [
        suit
        for suit in SUITS
        if suit in reading.voids[reading.partner]
        and _is_trumping(reading, reading.partner, suit)
        and reading.held(suit)
        and len(reading.unseen[suit]) >= 4
        and all(reading.may_hold(seat, suit) for seat in reading.opponents)
    ]
    return bool(wanted) and suit_of(card) not in wanted and not _is_a_plain_winner(reading, card)


def _is_a_plain_winner(reading: Reading, card: Card) -> bool:
    return suit_of(card) != reading.trump and reading.is_top(card)


def _is_trumping(reading: Reading, seat: int, suit: str) -> bool:
    """The seat trumped this suit when it was last led, and there are trumps enough for it to do so again."""
    if not reading.may_trump(seat, suit) or len(reading.unseen[reading.trump]) < 3:
        return False
    cards = [dict(trick.plays)[seat] for trick in reading.view.tricks if trick.led == suit]
    return bool(cards) and suit_of(cards[-1]) == reading.trump


_BAD_LEADS = (_exposes_a_seven, _offers_points_to_a_trump, _neglects_an_ace, _ignores_partners_trumping)


def _natural_equal(reading: Reading, card: Card, cards: list[Card]) -> Card:
    equals = [other for other in cards if other == card or _are_equal(reading, card, other)]
    if len(equals) == 1:
        return card
    if reading.loses_trick(card):
        return min(equals, key=strength)
    leads_an_ace = not reading.trick.cards and any(rank_of(other) == "A" for other in equals)
    if reading.wins_trick(card) or (leads_an_ace and card_points(card) >= 10):
        return max(equals, key=lambda other: (card_points(other), -strength(other)))
    return card


def _are_equal(reading: Reading, card: Card, other: Card) -> bool:
    """Of one suit, with no card between them that is in another hand or winning the trick."""
    if suit_of(card) != suit_of(other):
        return False
    low, high = sorted((strength(card), strength(other)))
    are_apart = any(low < strength(between) < high for between in reading.unseen[suit_of(card)])
    return not are_apart and reading.trick.would_win(card) == reading.trick.would_win(other)
