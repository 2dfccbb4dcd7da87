"""The rule-based bot: the habits that a partner expects, and no looking ahead."""

from collections.abc import Iterable

from games.rules import Card, SeatView, card_points, rank_of, strength, suit_of

from .reading import Reading

# With this few cards of a suit unseen, expect it to be trumped.
SCARCE = 1
# With this many, an ace of it will take a trick of its own.
PLENTY = 4


def choose(view: SeatView) -> Card:
    legal = view.legal
    if len(legal) == 1:
        return legal[0]
    reading = Reading(view)
    return _follow(reading, legal) if view.trick.cards else _lead(reading, legal)


def _lead(reading: Reading, hand: tuple[Card, ...]) -> Card:
    plain = [card for card in hand if suit_of(card) != reading.trump]
    trumps = reading.held(reading.trump)

    winners = [card for card in plain if card_points(card) and not reading.may_be_beaten(card, SCARCE)]
    if winners:
        return max(winners, key=lambda card: (strength(card), len(reading.unseen[suit_of(card)])))

    for_partner = [
        card
        for card in plain
        if reading.may_trump(reading.partner, suit_of(card))
        and not reading.may_trump(reading.opponents[1], suit_of(card))
        and not reading.is_exposed_seven(card)
    ]
    if for_partner:
        return max(for_partner, key=_richest)

    if trumps and reading.is_top(top := max(trumps, key=strength)):
        opponents_hold_trumps = any(reading.may_hold(seat, reading.trump) for seat in reading.opponents)
        if not plain or (opponents_hold_trumps and 2 * len(trumps) > len(reading.unseen[reading.trump])):
            return top

    def risk(card: Card) -> int:
        trumped = any(reading.may_trump(seat, suit_of(card)) for seat in reading.opponents)
        return _cost(reading, card) + 25 * trumped + 200 * reading.is_exposed_seven(card)

    return min(hand, key=risk)


def _follow(reading: Reading, legal: tuple[Card, ...]) -> Card:
    trick = reading.trick
    if reading.partner_is_winning and not reading.may_be_beaten(trick.best, SCARCE):
        return _load(reading, legal)

    winning = [card for card in legal if trick.would_win(card)]
    safe = [card for card in winning if not reading.may_be_beaten(card, SCARCE)]
    if winning and suit_of(winning[0]) != reading.trump:
        return max(safe, key=_richest) if safe else _cheapest(reading, legal)

    is_worth_a_trump = trick.points > 0 or (trick.led != reading.trump and bool(reading.opponents_to_play))
    if safe and is_worth_a_trump:
        return min(safe, key=strength)
    if winning and trick.points >= 10 and card_points(lowest := min(winning, key=strength)) < 10:
        return lowest
    return _cheapest(reading, legal)


def _load(reading: Reading, legal: tuple[Card, ...]) -> Card:
    """Give partner points, but no trump and no card that will take a trick of its own."""

    def gift(card: Card) -> int:
        if suit_of(card) == reading.trump:
            return -100 - strength(card)
        if rank_of(card) == "A" and len(reading.unseen[suit_of(card)]) >= PLENTY:
            return 5
        return 20 * card_points(card) - _cost(reading, card)

    return max(legal, key=gift)


def _richest(card: Card) -> tuple[int, int]:
    return card_points(card), -strength(card)


def _cheapest(reading: Reading, cards: Iterable[Card]) -> Card:
    return min(cards, key=lambda card: _cost(reading, card))


def _cost(reading: Reading, card: Card) -> int:
    """What parting with a card costs, in tenths of a card point."""
    suit = suit_of(card)
    held = reading.held(suit)
    cost = 10 * card_points(card) + strength(card)
    if suit == reading.trump:
        return cost + 45
    bares_a_seven = len(held) == 2 and any(other != card and reading.is_exposed_seven(other) for other in held)
    return cost + 2 * min(len(held), 4) + 12 * bares_a_seven
