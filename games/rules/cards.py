"""The forty cards. A card is its rank and then its suit: ``7H``, ``QS``."""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A7KJQ65432"  # high to low
SUITS = "CDHS"
PACK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

_RANK_POINTS = {"A": 11, "7": 10, "K": 4, "J": 3, "Q": 2}
_POINTS = {card: _RANK_POINTS.get(card[0], 0) for card in PACK}
_STRENGTH = {card: len(RANKS) - 1 - RANKS.index(card[0]) for card in PACK}
_PACK_ORDER = {card: place for place, card in enumerate(PACK)}


def rank_of(card: Card) -> str:
    return card[0]


def suit_of(card: Card) -> str:
    return card[1]


def strength(card: Card) -> int:
    """A card's rank within its suit, from 0 (the two) to 9 (the ace).

    >>> strength("7H") > strength("KH") > strength("JH") > strength("QH")
    True
    """
    return _STRENGTH[card]


def card_points(card: Card) -> int:
    return _POINTS[card]


def points_of(cards: Iterable[Card]) -> int:
    """The card points in some cards.

    >>> points_of(PACK)
    120
    """
    return sum(map(_POINTS.__getitem__, cards))


def sort_hand(cards: Iterable[Card]) -> tuple[Card, ...]:
    """By suit and then from high to low, so that a hand tells nothing of the shuffle."""
    return tuple(sorted(cards, key=_PACK_ORDER.__getitem__))
