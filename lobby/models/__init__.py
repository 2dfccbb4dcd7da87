from .daily import Attempt, Day, Week
from .families import Coming, Handover, Noticeboard, ScorebookCopy, Season
from .invites import Invite, SeatPass
from .matchmaking import Avoidance, Pair, QueueTab, Rating, RatingChange, Ticket
from .moderation import Case, Decision, Report, Walkout
from .notifications import Notification
from .results import Outcome
from .tournaments import Entrant, OnlineEncounter, Organiser, ReportedResult, SignUp, Tournament, TournamentChange

__all__ = [
    "Attempt",
    "Avoidance",
    "Case",
    "Coming",
    "Day",
    "Decision",
    "Entrant",
    "Handover",
    "Invite",
    "Noticeboard",
    "Notification",
    "OnlineEncounter",
    "Organiser",
    "Outcome",
    "Pair",
    "QueueTab",
    "Rating",
    "RatingChange",
    "Report",
    "ReportedResult",
    "ScorebookCopy",
    "Season",
    "SeatPass",
    "SignUp",
    "Ticket",
    "Tournament",
    "TournamentChange",
    "Walkout",
    "Week",
]
