"""Bots and the coach. They see one seat's view, never the deal."""

from .choosing import choose, warm_up
from .levels import Level

__all__ = ["Level", "choose", "warm_up"]
