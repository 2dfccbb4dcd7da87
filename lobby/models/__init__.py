from .invites import Invite, SeatPass
from .matchmaking import Avoidance, Pair, QueueTab, Rating, RatingChange, Ticket
from .moderation import Case, Decision, Notification, Report, Walkout

__all__ = [
    "Avoidance",
    "Case",
    "Decision",
    "Invite",
    "Notification",
    "Pair",
    "QueueTab",
    "Rating",
    "RatingChange",
    "Report",
    "SeatPass",
    "Ticket",
    "Walkout",
]
