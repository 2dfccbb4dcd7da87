from .daily import Attempt, Day, Week
from .families import Call, Member, MemberPlayer, MemberRequest, Noticeboard, Season, SeasonResult
from .invites import Invite, SeatPass
from .matchmaking import Avoidance, Pair, QueueTab, Rating, RatingChange, Standby, Ticket
from .moderation import Case, Decision, Report, Walkout
from .notifications import Device, Notification, Push, PushKey, Silence
from .results import Outcome
from .site import Operator
from .tournaments import (
    Entrant,
    EntryLink,
    Follower,
    OnlineEncounter,
    Organiser,
    ReportedResult,
    Series,
    SignUp,
    Tournament,
    TournamentChange,
)

__all__ = [
    "Attempt",
    "Avoidance",
    "Call",
    "Case",
    "Day",
    "Decision",
    "Device",
    "Entrant",
    "EntryLink",
    "Follower",
    "Invite",
    "Member",
    "MemberPlayer",
    "MemberRequest",
    "Noticeboard",
    "Notification",
    "OnlineEncounter",
    "Operator",
    "Organiser",
    "Outcome",
    "Pair",
    "Push",
    "PushKey",
    "QueueTab",
    "Rating",
    "RatingChange",
    "Report",
    "ReportedResult",
    "Season",
    "SeasonResult",
    "SeatPass",
    "Series",
    "SignUp",
    "Silence",
    "Standby",
    "Ticket",
    "Tournament",
    "TournamentChange",
    "Walkout",
    "Week",
]
