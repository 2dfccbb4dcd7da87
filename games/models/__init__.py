from .chat import ChatLine
from .clock import Failure, Pulse, Uptime
from .matches import Deal, Ending, Match, Participant
from .pars import Par
from .players import Habits, Player
from .presence import Node, Presence
from .puzzles import OwnPuzzle, PuzzleAnswer
from .receipts import Receipt
from .reviews import Review
from .tables import Membership, Table
from .usage import Usage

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
