"""Bots and the coach. A card is chosen or judged from one seat's view, never from the deal."""

from .coach.hints import Hint, hint
from .coach.remarks import Reason
from .coach.review import DealReview, Mistake, review_deal
from .levels import Level, choose, warm_up
from .network.policy import CLUB_VERSION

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
