"""The periods that the privacy page gives, taken from the code that keeps to them."""

from games import cleanup
from lobby.matchmaking import pairs
from lobby.moderation import leavers
from lobby.moderation import retention as moderation
from lobby.tournaments import own_data as tournaments


def periods() -> dict[str, int]:
    """In days."""
    spans = {
        "guests": cleanup.GUESTS,
        "guests_who_never_played": cleanup.GUESTS_WHO_NEVER_PLAYED,
        "chat": cleanup.CHAT,
        "private_tables": cleanup.PRIVATE_TABLES,
        "other_tables": cleanup.OTHER_TABLES,
        "pairs": pairs.LIFETIME,
        "tournaments": tournaments.KEPT,
        "addresses": moderation.ADDRESSES,
        "cases": moderation.CLOSED_CASES,
        "decisions": moderation.LOG,
        "walkouts": leavers.REMEMBERED,
    }
    return {name: span.days for name, span in spans.items()}
