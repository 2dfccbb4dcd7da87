"""Seating those who wait. A table and the end of its tickets are one transaction, and only one runs at a time."""

from collections import defaultdict
from datetime import timedelta

from django.utils import timezone

from games.common.refusals import RefusedError
from games.tables import hooks
from games.tables.state import Person
from lobby.locks import locked
from lobby.models import Pair, Ticket

from . import openings, tickets
from .avoiding import kept_apart
from .grouping import Party, arrange, find_four, gather
from .ratings import NEWCOMER
from .tables import open_matchmade_table

# Before anyone is given a bot's seat, so that four who come together get a rated match.
GATHERING = timedelta(seconds=2)


def stoppage() -> RefusedError | None:
    """The reason why no match may start now, if there is one."""
    try:
        hooks.lobby.require_matches_allowed()
    except RefusedError as refusal:
        return refusal
    return None


def seat_everyone() -> None:
    while seat_next():
        pass


def seat_next() -> bool:
    """Seat one table's worth, and return whether there may be more to do."""
    if not Ticket.objects.exists() or stoppage():
        return False
    try:
        with locked(tickets.QUEUE):
            return _seat_from(waiting_parties())
    except RefusedError:  # new matches were stopped just now; the tickets stand
        return False


def waiting_parties() -> list[Party]:
    """The parties in the queue, longest waiting first. A pair counts only when both are there."""
    held = list(tickets.held_tickets().select_related("player__rating").order_by("since", "id"))
    apart = kept_apart([ticket.player_id for ticket in held])
    pairs: dict[int, list[Ticket]] = defaultdict(list)
    parties = []
    for ticket in held:
        if ticket.pair_id is None:
            parties.append(_party([ticket], apart))
            continue
        pairs[ticket.pair_id].append(ticket)
        if len(pairs[ticket.pair_id]) == 2:
            parties.append(_party(pairs[ticket.pair_id], apart))
    return parties


def _party(held: list[Ticket], apart: dict[int, set[int]]) -> Party:
    players = [ticket.player for ticket in held]
    return Party(
        people=tuple(Person.of(player) for player in players),
        since=held[-1].since,
        strength=sum(player.rating.mu - NEWCOMER.mu for player in players if hasattr(player, "rating")),
        avoids=frozenset(other for player in players for other in apart[player.pk]),
        pair_id=held[0].pair_id,
        wants_bots=any(ticket.wants_bots for ticket in held),
        will_watch=any(ticket.will_watch for ticket in held),
    )


def _seat_from(waiting: list[Party]) -> bool:
    if playing := tickets.running_tables([player for party in waiting for player in party.ids]):
        Ticket.objects.filter(player__in=playing).delete()  # their tabs are sent to that match
        tickets.announce()
        return True
    if group := find_four(waiting) or _start_with_bots(waiting):
        _hand_in_tickets(group, open_matchmade_table(arrange(group)).id)
        return True
    return _replace_a_bot(waiting)


def _start_with_bots(waiting: list[Party]) -> list[Party] | None:
    due = (party for party in waiting if party.wants_bots or timezone.now() - party.since >= tickets.PATIENCE)
    first = next(due, None)
    return gather(first, waiting) if first else None


def _replace_a_bot(waiting: list[Party]) -> bool:
    ready = [party for party in waiting if party.will_watch or timezone.now() - party.since >= GATHERING]
    for opening in openings.openings_for(ready):
        for party in ready:
            worth_it = party.will_watch or opening.cards_left <= openings.SOON
            if worth_it and opening.suits(party) and openings.take(opening, party):
                _hand_in_tickets([party], opening.table.id)
                return True
    return False


def _hand_in_tickets(group: list[Party], table_id: str) -> None:
    Ticket.objects.filter(player__in=[player for party in group for player in party.ids]).delete()
    if pairs := [party.pair_id for party in group if party.pair_id]:
        Pair.objects.filter(pk__in=pairs).update(table_id=table_id, used_at=timezone.now())
    tickets.announce()
