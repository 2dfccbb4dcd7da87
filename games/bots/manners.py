"""What a partner expects, laid over the network's taste: cards that no good player would choose are ruled out."""

from games.rules import Card, card_points, rank_of, strength, suit_of

from .reading import Reading

# In the last tricks the cards are known well enough for habits to give way to counting.
ENDING_TRICKS = 3


def mannerly(reading: Reading, chances: dict[Card, float]) -> dict[Card, float]:
    """The policy's chances without the blunders, and with equal cards merged into the one a person would play."""
    kept = {card: chance for card, chance in chances.items() if not _is_blunder(reading, card)} or chances
    merged: dict[Card, float] = {}
    for card, chance in kept.items():
        natural = _natural_equal(reading, card, list(kept))
        merged[natural] = merged.get(natural, 0.0) + chance
    return merged


def _is_blunder(reading: Reading, card: Card) -> bool:
    view = reading.view
    if card_points(card) < 10 or len(view.hand) <= ENDING_TRICKS:
        return False
    if view.trick.cards:
        has_a_spare = any(
            card_points(other) < 10 and (suit_of(other) != reading.trump or suit_of(card) == reading.trump)
            for other in view.legal
        )
        return has_a_spare and reading.loses_trick(card)
    ace, suit = "A" + suit_of(card), suit_of(card)
    partner_may_win = (view.turned == ace and view.dealer == reading.partner) or reading.may_trump(
        reading.partner, suit
    )
    return reading.is_exposed_seven(card) and not partner_may_win


def _natural_equal(reading: Reading, card: Card, cards: list[Card]) -> Card:
    equals = [other for other in cards if _are_equal(reading, card, other)]
    if reading.loses_trick(card):
        return min(equals, key=strength)
    leads_an_ace = not reading.trick.cards and any(rank_of(other) == "A" for other in equals)
    if reading.wins_trick(card) or (leads_an_ace and card_points(card) >= 10):
        return max(equals, key=lambda other: (card_points(other), -strength(other)))
    return card


def _are_equal(reading: Reading, card: Card, other: Card) -> bool:
    """Of one suit, with no card between them that is in another hand or winning the trick."""
    if suit_of(card) != suit_of(other) or reading.trick.would_win(card) != reading.trick.would_win(other):
        return False
    low, high = sorted((strength(card), strength(other)))
    return not any(low < strength(between) < high for between in reading.unseen[suit_of(card)])
