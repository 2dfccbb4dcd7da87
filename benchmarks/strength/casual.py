"""A loose, person-like player for the panel. Frozen, and never used in training.

It knows the usual advice, remembers only which aces and sevens are gone, and is not consistent.
"""

import random

from games.rules import Card, SeatView, card_points, partner_of, rank_of, strength, suit_of

WHIM = 4.0  # the standard deviation of the noise added to each card's appeal


def choose(view: SeatView, seed: int) -> Card:
    chance, appeal = random.Random(seed), _to_follow if view.trick.cards else _to_lead
    return max(view.legal, key=lambda card: appeal(view, card) + chance.gauss(0, WHIM))


def _looks_unbeatable(view: SeatView, card: Card) -> bool:
    return rank_of(card) in "A7K" and not any(
        rank + suit_of(card) in view.unseen and strength(rank + suit_of(card)) > strength(card) for rank in "A7"
    )


def _to_lead(view: SeatView, card: Card) -> float:
    is_trump = suit_of(card) == view.trump
    if _looks_unbeatable(view, card):
        return 4 if is_trump else 2 * card_points(card)
    return -2 * card_points(card) - 6 * is_trump - sum(suit_of(other) == suit_of(card) for other in view.hand)


def _to_follow(view: SeatView, card: Card) -> float:
    trick, points, is_trump = view.trick, card_points(card), suit_of(card) == view.trump
    is_last, trumps_in = len(trick.cards) == 3, is_trump and trick.led != view.trump
    is_ours = trick.winner == partner_of(view.seat)
    if is_ours and (is_last or _looks_unbeatable(view, trick.best) or suit_of(trick.best) != trick.led):
        return -15 - strength(card) if is_trump else 1.5 * points
    if trick.would_win(card) and trumps_in:
        return 6 + trick.points - strength(card)
    if trick.would_win(card) and (is_last or _looks_unbeatable(view, card)):
        return 4 + trick.points + (-points if is_trump else 1.5 * points)
    return -2.5 * points - strength(card) / 2 - 15 * trumps_in
