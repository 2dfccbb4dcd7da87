from .coach import OwnPuzzle, PuzzleAnswer, Review
from .matches import Deal, Ending, Match, Participant
from .pars import Par
from .players import Habits, Player
from .runtime import Failure, Node, Presence, Pulse, Receipt, Uptime, Usage
from .tables import ChatLine, Membership, Table

__all__ = [
    "ChatLine",
    "Deal",
    "Ending",
    "Failure",
    "Habits",
    "Match",
    "Membership",
    "Node",
    "OwnPuzzle",
    "Par",
    "Participant",
    "Player",
    "Presence",
    "Pulse",
    "PuzzleAnswer",
    "Receipt",
    "Review",
    "Table",
    "Uptime",
    "Usage",
]
