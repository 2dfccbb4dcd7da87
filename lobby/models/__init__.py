from .daily import Attempt, Day, Week
from .families import Member, MemberPlayer, MemberRequest, Noticeboard, Season, SeasonResult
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
    "Day",
    "Decision",
    "Entrant",
    "Invite",
    "Member",
    "MemberPlayer",
    "MemberRequest",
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
    "Season",
    "SeasonResult",
    "SeatPass",
    "SignUp",
    "Ticket",
    "Tournament",
    "TournamentChange",
    "Walkout",
    "Week",
]
