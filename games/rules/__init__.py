"""The rules of Sueca, as immutable values: no clock, database or randomness.

Seats are 0 to 3 in playing order. Pair 0 is seats 0 and 2; pair 1 is seats 1 and 3.
"""

from .cards import PACK, RANKS, SUITS, Card, card_points, points_of, rank_of, sort_hand, strength, suit_of
from .deal import Deal, IllegalPlayError, PlayFault
from .house import CLASSIC, PRESETS, TARGETS, Count, Direction, HouseRules, Sweep, Tie
from .match import Match
from .scoring import DealResult, Score, score_deal
from .seats import SEATS, cutter_for, next_seat, pair_of, partner_of, shuffler_for
from .trick import Trick
from .view import SeatView

__all__ = [
    "CLASSIC",
    "PACK",
    "PRESETS",
    "RANKS",
    "SEATS",
    "SUITS",
    "TARGETS",
    "Card",
    "Count",
    "Deal",
    "DealResult",
    "Direction",
    "HouseRules",
    "IllegalPlayError",
    "Match",
    "PlayFault",
    "Score",
    "SeatView",
    "Sweep",
    "Tie",
    "Trick",
    "card_points",
    "cutter_for",
    "next_seat",
    "pair_of",
    "partner_of",
    "points_of",
    "rank_of",
    "score_deal",
    "shuffler_for",
    "sort_hand",
    "strength",
    "suit_of",
]
