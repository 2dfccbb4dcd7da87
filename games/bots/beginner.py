"""The rule-based bot: the habits that a partner expects, and no looking ahead."""

from collections.abc import Iterable

from games.rules import Card, SeatView, card_points, rank_of, strength, suit_of

from .tracker import CardTracker

# With this few cards of a suit unseen, expect it to be trumped.
SCARCE = 1
# With this many, an ace of it will take a trick of its own.
PLENTY = 4


def choose(view: SeatView) -> Card:
    legal = view.legal
    if len(legal) == 1:
        return legal[0]
    tracker = CardTracker(view)
    return _follow(tracker, legal) if view.trick.cards else _lead(tracker, legal)


def _lead(tracker: CardTracker, hand: tuple[Card, ...]) -> Card:
    plain = [card for card in hand if suit_of(card) != tracker.trump]
    trumps = tracker.held(tracker.trump)

    winners = [card for card in plain if card_points(card) and not tracker.may_be_beaten(card, SCARCE)]
    if winners:
        return max(winners, key=lambda card: (strength(card), len(tracker.unseen[suit_of(card)])))

    for_partner = [
        card
        for card in plain
        if tracker.may_trump(tracker.partner, suit_of(card))
        and not tracker.may_trump(tracker.opponents[1], suit_of(card))
        and not tracker.is_exposed_seven(card)
    ]
    if for_partner:
        return max(for_partner, key=_richest)

    if trumps and tracker.is_top(top := max(trumps, key=strength)):
        opponents_hold_trumps = any(tracker.may_hold(seat, tracker.trump) for seat in tracker.opponents)
        if not plain or (opponents_hold_trumps and 2 * len(trumps) > len(tracker.unseen[tracker.trump])):
            return top

    def risk(card: Card) -> int:
        trumped = any(tracker.may_trump(seat, suit_of(card)) for seat in tracker.opponents)
        return _cost(tracker, card) + 25 * trumped + 200 * tracker.is_exposed_seven(card)

    return min(hand, key=risk)


def _follow(tracker: CardTracker, legal: tuple[Card, ...]) -> Card:
    trick = tracker.trick
    if tracker.partner_is_winning and not tracker.may_be_beaten(trick.best, SCARCE):
        return _load(tracker, legal)

    winning = [card for card in legal if trick.would_win(card)]
    safe = [card for card in winning if not tracker.may_be_beaten(card, SCARCE)]
    if winning and suit_of(winning[0]) != tracker.trump:
        return max(safe, key=_richest) if safe else _cheapest(tracker, legal)

    is_worth_a_trump = trick.points > 0 or (trick.led != tracker.trump and bool(tracker.opponents_to_play))
    if safe and is_worth_a_trump:
        return min(safe, key=strength)
    if winning and trick.points >= 10 and card_points(lowest := min(winning, key=strength)) < 10:
        return lowest
    return _cheapest(tracker, legal)


def _load(tracker: CardTracker, legal: tuple[Card, ...]) -> Card:
    """Give partner points, but no trump and no card that will take a trick of its own."""

    def gift(card: Card) -> int:
        if suit_of(card) == tracker.trump:
            return -100 - strength(card)
        if rank_of(card) == "A" and len(tracker.unseen[suit_of(card)]) >= PLENTY:
            return 5
        return 20 * card_points(card) - _cost(tracker, card)

    return max(legal, key=gift)


def _richest(card: Card) -> tuple[int, int]:
    return card_points(card), -strength(card)


def _cheapest(tracker: CardTracker, cards: Iterable[Card]) -> Card:
    return min(cards, key=lambda card: _cost(tracker, card))


def _cost(tracker: CardTracker, card: Card) -> int:
    """What parting with a card costs, in tenths of a card point."""
    suit = suit_of(card)
    held = tracker.held(suit)
    cost = 10 * card_points(card) + strength(card)
    if suit == tracker.trump:
        return cost + 45
    bares_a_seven = len(held) == 2 and any(other != card and tracker.is_exposed_seven(other) for other in held)
    return cost + 2 * min(len(held), 4) + 12 * bares_a_seven
