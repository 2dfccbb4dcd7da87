from .daily import Attempt, Day, Week
from .families import Coming, Handover, Noticeboard, Season
from .invites import Invite, SeatPass
from .matchmaking import Avoidance, Pair, QueueTab, Rating, RatingChange, Ticket
from .moderation import Case, Decision, Notification, Report, Walkout

__all__ = [
    "Attempt",
    "Avoidance",
    "Case",
    "Coming",
    "Day",
    "Decision",
    "Handover",
    "Invite",
    "Noticeboard",
    "Notification",
    "Pair",
    "QueueTab",
    "Rating",
    "RatingChange",
    "Report",
    "Season",
    "SeatPass",
    "Ticket",
    "Walkout",
    "Week",
]
