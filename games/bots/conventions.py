"""The conventions that a partner expects. They overrule the network where no good player would agree with it."""

from games.rules import SUITS, Card, card_points, rank_of, strength, suit_of

from .tracker import CardTracker

# The conventions do not apply in the last tricks, where counting the cards does better.
ENDING_TRICKS = 3
OPENING_TRICKS = 3
# A hand with more trumps than this may do better to draw them first.
FEW_TRUMPS = 2


def conventional(tracker: CardTracker, cards: list[Card]) -> dict[Card, Card]:
    """Maps each card that keeps the conventions to the equivalent card that a person would play."""
    if len(tracker.view.hand) > ENDING_TRICKS:
        for offends in (_feeds_a_lost_trick,) if tracker.trick.cards else _BAD_LEADS:
            cards = [card for card in cards if not offends(tracker, card)] or cards
    return {card: _natural_equal(tracker, card, cards) for card in cards}


def _feeds_a_lost_trick(tracker: CardTracker, card: Card) -> bool:
    if card_points(card) < 10 or not tracker.loses_trick(card):
        return False
    return any(
        card_points(other) < 10 and (suit_of(other) != tracker.trump or suit_of(card) == tracker.trump)
        for other in tracker.view.legal
    )


def _exposes_a_seven(tracker: CardTracker, card: Card) -> bool:
    view, suit = tracker.view, suit_of(card)
    partner_has_the_ace = view.turned == "A" + suit and view.dealer == tracker.partner
    return tracker.is_exposed_seven(card) and not partner_has_the_ace and not tracker.may_trump(tracker.partner, suit)


def _offers_points_to_a_trump(tracker: CardTracker, card: Card) -> bool:
    return card_points(card) >= 10 and any(_is_trumping(tracker, seat, suit_of(card)) for seat in tracker.opponents)


def _neglects_an_ace(tracker: CardTracker, card: Card) -> bool:
    view = tracker.view
    if len(view.tricks) >= OPENING_TRICKS or len(tracker.held(tracker.trump)) > FEW_TRUMPS:
        return False
    fresh = set(SUITS) - {tracker.trump} - set(map(suit_of, view.played))
    aces = [ace for suit in fresh if (ace := "A" + suit) in view.hand and len(tracker.held(suit)) <= 4]
    return (
        bool(aces) and not _is_a_plain_winner(tracker, card) and not tracker.may_trump(tracker.partner, suit_of(card))
    )


def _ignores_partners_trumping(tracker: CardTracker, card: Card) -> bool:
    wanted = [
        suit
        for suit in SUITS
        if suit in tracker.voids[tracker.partner]
        and _is_trumping(tracker, tracker.partner, suit)
        and tracker.held(suit)
        and len(tracker.unseen[suit]) >= 4
        and all(tracker.may_hold(seat, suit) for seat in tracker.opponents)
    ]
    return bool(wanted) and suit_of(card) not in wanted and not _is_a_plain_winner(tracker, card)


def _is_a_plain_winner(tracker: CardTracker, card: Card) -> bool:
    return suit_of(card) != tracker.trump and tracker.is_top(card)


def _is_trumping(tracker: CardTracker, seat: int, suit: str) -> bool:
    """The seat trumped this suit when it was last led, and there are trumps enough for it to do so again."""
    if not tracker.may_trump(seat, suit) or len(tracker.unseen[tracker.trump]) < 3:
        return False
    cards = [dict(trick.plays)[seat] for trick in tracker.view.tricks if trick.led == suit]
    return bool(cards) and suit_of(cards[-1]) == tracker.trump


_BAD_LEADS = (_exposes_a_seven, _offers_points_to_a_trump, _neglects_an_ace, _ignores_partners_trumping)


def _natural_equal(tracker: CardTracker, card: Card, cards: list[Card]) -> Card:
    equals = [other for other in cards if other == card or _are_equal(tracker, card, other)]
    if len(equals) == 1:
        return card
    if tracker.loses_trick(card):
        return min(equals, key=strength)
    leads_an_ace = not tracker.trick.cards and any(rank_of(other) == "A" for other in equals)
    if tracker.wins_trick(card) or (leads_an_ace and card_points(card) >= 10):
        return max(equals, key=lambda other: (card_points(other), -strength(other)))
    return card


def _are_equal(tracker: CardTracker, card: Card, other: Card) -> bool:
    """Of one suit, with no card between them that is in another hand or winning the trick."""
    if suit_of(card) != suit_of(other):
        return False
    low, high = sorted((strength(card), strength(other)))
    are_apart = any(low < strength(between) < high for between in tracker.unseen[suit_of(card)])
    return not are_apart and tracker.trick.would_win(card) == tracker.trick.would_win(other)
