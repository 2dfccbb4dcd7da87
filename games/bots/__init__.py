"""Bots and the coach. A card is chosen or judged from one seat's view, never from the deal."""

from .choosing import choose, warm_up
from .hints import Hint, hint
from .levels import Level
from .network import CLUB_VERSION
from .remarks import Reason
from .review import DealReview, Mistake, review_deal

__all__ = [
    "CLUB_VERSION",
    "DealReview",
    "Hint",
    "Level",
    "Mistake",
    "Reason",
    "choose",
    "hint",
    "review_deal",
    "warm_up",
]
