from .invites import Invite, SeatPass
from .matchmaking import *  # noqa: F403
from .moderation import *  # noqa: F403

__all__ = ["Invite", "SeatPass"]
