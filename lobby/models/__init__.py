from .invites import Invite, SeatPass
from .matchmaking import Avoidance, Pair, QueueTab, Rating, RatingChange, Ticket
from .moderation import Case, Decision, Letter, Report, Walkout

__all__ = [
    "Avoidance",
    "Case",
    "Decision",
    "Invite",
    "Letter",
    "Pair",
    "QueueTab",
    "Rating",
    "RatingChange",
    "Report",
    "SeatPass",
    "Ticket",
    "Walkout",
]
