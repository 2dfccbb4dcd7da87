"""Joining and leaving the queue."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.clock import uptime
from games.models import Membership, Player, Presence
from games.runtime import events
from games.sockets.presence import LEASE
from games.tables import hooks
from games.tables.actions import seating
from games.tables.memberships import at_each_table
from games.tables.policy import kinds_where
from games.tables.state import Person, TableState
from games.tables.store import readable_state
from lobby.locks import locked
from lobby.models import Pair, QueueTab, Ticket

from .tables import FROM_THE_QUEUE

QUEUE = "queue"  # the name of its lock, and of the group that hears of it
PATIENCE = timedelta(seconds=20)  # then bots fill the table
# How long a ticket waits for its tab to come back. A pair's inviter is off sending the link.
KEPT_ALONE, KEPT_IN_A_PAIR = timedelta(minutes=2), timedelta(hours=1)


def announce() -> None:
    events.publish(QUEUE, {"type": "queue"})


def require_welcome(player: Player, address: str) -> None:
    hooks.lobby.require_may_join_strangers(player, address)
    hooks.lobby.require_matches_allowed()


def join(player: Player, address: str, pair: Pair | None = None) -> str | None:
    """Give the player a ticket, unless they have a match with strangers to go back to: then its table's id."""
    if table_id := running_table(player):
        return table_id
    require_welcome(player, address)
    at_each_table(player, lambda table: _leave_if_finished(table, player))
    # No lock, so that a crowd does not wait on the matcher: it never seats someone who has been seated meanwhile.
    if not held_tickets().filter(player=player, pair=pair).exists():
        Ticket.objects.bulk_create(
            [Ticket(player=player, pair=pair, since=timezone.now())],
            update_conflicts=True,
            unique_fields=["player"],
            update_fields=["pair", "since", "wants_bots", "will_watch"],
        )
    announce()
    return None


def cancel(player: Player) -> str | None:
    """Leave the queue. If the player has already been seated, returns that table."""
    with locked(QUEUE):
        Ticket.objects.filter(player=player).delete()
        announce()
        return running_table(player)


def open_tab(presence: Presence) -> None:
    """Mark a socket as waiting. Time spent away does not count, or coming back would mean bots at once."""
    now = timezone.now()
    Ticket.objects.filter(~_has_tab(), player=presence.player, since__lt=now - PATIENCE).update(since=now)
    QueueTab.objects.bulk_create([QueueTab(presence_id=presence.pk)], ignore_conflicts=True)
    announce()


def close_tab(presence: Presence) -> None:
    QueueTab.objects.filter(presence_id=presence.pk).delete()
    announce()


def restore_tabs(presence_ids: Collection[str]) -> None:
    """Mark again the waiting sockets whose presence was lost in an outage."""
    for presence in Presence.objects.filter(pk__in=presence_ids, queue_tab=None):
        open_tab(presence)


def ask_for_bots(player: Player) -> None:
    Ticket.objects.filter(player=player).update(wants_bots=True)


def ask_to_watch(player: Player) -> None:
    Ticket.objects.filter(player=player).update(will_watch=True)


def ticket_of(player: Player | None) -> Ticket | None:
    return Ticket.objects.select_related("pair").filter(player=player).first() if player else None


def held_tickets() -> QuerySet[Ticket]:
    return Ticket.objects.filter(_has_tab()).exclude(player__banned_until__gt=timezone.now())


def drop_forgotten_tickets() -> None:
    forgotten = Q(pair=None, since__lt=uptime.cutoff(KEPT_ALONE)) | Q(since__lt=uptime.cutoff(KEPT_IN_A_PAIR))
    Ticket.objects.filter(forgotten, ~_has_tab()).delete()


def running_table(player: Player) -> str | None:
    return running_tables([player.pk]).get(player.pk)


def running_tables(player_ids: Collection[int]) -> dict[int, str]:
    """The table's id for each of these players who sits in a running match with strangers."""
    with_strangers = kinds_where(lambda policy: policy.with_strangers)
    memberships = Membership.objects.select_related("table").filter(
        player__in=player_ids, involved=True, table__playing=True, table__kind__in=with_strangers
    )
    return {
        row.player_id: row.table_id
        for row in memberships
        if (table := readable_state(row.table)) and table.place_of(row.player_id) is not None
    }


def _has_tab() -> Exists:
    alive = QueueTab.objects.filter(presence__node__renewed_at__gt=timezone.now() - LEASE)
    return Exists(alive.filter(presence__player=OuterRef("player")))


def _leave_if_finished(table: TableState, player: Player) -> None:
    if table.purpose == FROM_THE_QUEUE and not table.running:
        seating.leave(table, Person.of(player))
