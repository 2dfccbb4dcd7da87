"""What each waiting player is told. It is read from the database, so no lost event can lose a player."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from games.common.refusals import RefusedError
from lobby.models import Ticket

from . import tickets
from .grouping import headcount
from .matcher import stoppage, waiting_parties
from .openings import openings_for


@dataclass(frozen=True)
class QueueStatus:
    waiting: int
    bots_at: datetime | None  # None while their partner is not here
    partner: str | None
    may_watch: bool  # a running match has a bot's seat for them
    stoppage: RefusedError | None


def statuses(player_ids: Collection[int]) -> dict[int, QueueStatus | str]:
    """Each player's status, or the id of their table. Anyone left out is not in the queue."""
    parties = waiting_parties()
    party_of = {player: party for party in parties for player in party.ids}
    openings, stopped, waiting = openings_for(parties), stoppage(), headcount(parties)
    found: dict[int, QueueStatus | str] = {}
    for ticket in Ticket.objects.filter(player__in=player_ids).select_related("pair__inviter", "pair__partner"):
        party = party_of.get(ticket.player_id)
        partner = ticket.pair.other_than(ticket.player_id) if ticket.pair else None
        if party is None and ticket.pair is None:  # its tab is being marked right now
            since: datetime | None = ticket.since
        else:
            since = party.since if party else None
        found[ticket.player_id] = QueueStatus(
            waiting=waiting,
            bots_at=since + tickets.PATIENCE if since else None,
            partner=partner.name if partner else None,
            may_watch=party is not None and any(opening.suits(party) for opening in openings),
            stoppage=stopped,
        )
    # Read last: a ticket that was gone above went in the same transaction that made its table.
    return {**found, **tickets.running_tables(player_ids)}
