"""Who is ready to be seated."""

from collections import defaultdict

from games.tables.state import Person
from lobby.models import Ticket

from .avoiding import kept_apart
from .grouping import Party
from .ratings import NEWCOMER
from .tickets import held_tickets


def waiting_parties() -> list[Party]:
    """The longest waiting first. Half a pair is not ready."""
    tickets = list(held_tickets().select_related("player__rating").order_by("since", "id"))
    apart = kept_apart([ticket.player_id for ticket in tickets])
    pairs: dict[int, list[Ticket]] = defaultdict(list)
    parties = []
    for ticket in tickets:
        if ticket.pair_id is None:
            parties.append(_party([ticket], apart))
            continue
        pairs[ticket.pair_id].append(ticket)
        if len(pairs[ticket.pair_id]) == 2:
            parties.append(_party(pairs[ticket.pair_id], apart))
    return parties


def _party(tickets: list[Ticket], apart: dict[int, set[int]]) -> Party:
    players = [ticket.player for ticket in tickets]
    return Party(
        people=tuple(Person.of(player) for player in players),
        since=tickets[-1].since,
        strength=sum(player.rating.mu - NEWCOMER.mu for player in players if hasattr(player, "rating")),
        avoids=frozenset(other for player in players for other in apart[player.pk]),
        pair_id=tickets[0].pair_id,
        wants_bots=any(ticket.wants_bots for ticket in tickets),
        will_watch=any(ticket.will_watch for ticket in tickets),
    )
