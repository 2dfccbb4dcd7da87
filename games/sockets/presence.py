"""Sockets come and go, and the leases of the processes that hold them."""

import asyncio
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from datetime import timedelta
from typing import ClassVar

from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.clock import uptime
from games.common.refusals import RefusedError
from games.models import Node, Presence
from games.players import limits
from games.runtime.threads import in_thread, low_priority, spawn
from games.tables.actions import absence
from games.tables.actions.people import settle
from games.tables.state import TableState
from games.tables.store import Snapshot, pass_gate

from .pacing import when_free

LEASE = timedelta(seconds=10)
_LONGEST_TURN = 0.2  # seconds, after which a table that is slow to be told no longer holds up the next

leaving: set[str] = set()  # the presences of closed sockets, until their tables have been told


# One statement, since a crowd may be arriving over a slow line to the database.
_ARRIVE = """
    INSERT INTO games_presence (id, node_id, player_id, table_id, holder) SELECT %s, %s, %s, %s, %s
    WHERE %s > (
        SELECT COUNT(*) FROM games_presence JOIN games_node ON games_node.id = node_id
        WHERE holder = %s AND renewed_at > %s
    )
"""


def arrive(presence: Presence) -> None:
    """Its table hears of it at the next `tell_tables`."""
    allowed = limits.SOCKETS_PER_PLAYER if presence.player_id else limits.ANONYMOUS_SOCKETS_PER_ADDRESS
    row = [presence.id, presence.node_id, presence.player_id, presence.table_id, presence.holder]
    leased_since = connection.ops.adapt_datetimefield_value(timezone.now() - LEASE)
    with connection.cursor() as cursor:
        cursor.execute(_ARRIVE, [*row, allowed, presence.holder, leased_since])
        if not cursor.rowcount:
            text = _("The site is open in too many tabs. Close one and reload.")
            raise RefusedError("too_many_tabs", text, status=429)


def note_hidden(presence: Presence) -> None:
    Presence.objects.filter(pk=presence.pk).update(hidden=presence.hidden)


def in_sight() -> QuerySet[Presence]:
    """The sockets whose pages someone may be looking at."""
    return Presence.objects.filter(hidden=False, node__renewed_at__gt=timezone.now() - LEASE)


def tell_tables(arrived: Iterable[Presence] = (), departed: Iterable[Presence] = ()) -> None:
    """Tell each table once, however many of its sockets have come and gone."""
    gone: dict[str | None, list[str]] = {presence.table_id: [] for presence in arrived}
    for presence in departed:
        gone.setdefault(presence.table_id, []).append(presence.pk)
    for table_id, presence_ids in gone.items():
        _tell_table(table_id, presence_ids)


def _tell_table(table_id: str | None, gone: list[str], *, wait: bool = True) -> Snapshot | None:
    """The table as it then stands, unless it is closed, gone or set aside."""
    with transaction.atomic() if gone else nullcontext():
        if gone:
            Presence.objects.filter(pk__in=gone).delete()
        if table_id:
            with suppress(RefusedError):
                return pass_gate(table_id, _settle, always=True, wait=wait)
    return None


class _News:
    """The sockets that have come to one table or left it, while it waits for its turn to be told."""

    waiting: ClassVar[dict[str | None, "_News"]] = {}
    # After an outage everyone leaves and comes back at once. Departures go one table at a time, so that most are
    # told together with the return.
    _departures = asyncio.Lock()

    def __init__(self, table_id: str | None) -> None:
        self.table_id = table_id
        self.gone: list[str] = []
        self.told: asyncio.Task[Snapshot | None] | None = None

    @classmethod
    def of(cls, table_id: str | None) -> "_News":
        return cls.waiting.get(table_id) or cls.waiting.setdefault(table_id, cls(table_id))

    async def tell(self) -> Snapshot | None:
        self.told = self.told or spawn(when_free(self._attempt))
        return await asyncio.shield(self.told)

    async def tell_in_turn(self) -> None:
        async with self._departures:
            if not self.told:
                self.told = spawn(when_free(self._attempt))
                await asyncio.wait([self.told], timeout=_LONGEST_TURN)
        await self.tell()

    async def _attempt(self) -> Snapshot | None:
        async with low_priority:
            if self.waiting.get(self.table_id) is self:
                del self.waiting[self.table_id]
            return await in_thread(_tell_table, self.table_id, self.gone, wait=False)


async def report_arrival(presence: Presence) -> Snapshot | None:
    """Returns when the socket's table knows."""
    return await _News.of(presence.table_id).tell()


async def report_departure(presence: Presence) -> None:
    news = _News.of(presence.table_id)
    news.gone.append(presence.pk)
    leaving.add(presence.pk)
    try:
        await news.tell_in_turn()
    finally:
        leaving.discard(presence.pk)


def renew(node_id: str) -> None:
    if not Node.objects.filter(pk=node_id).update(renewed_at=timezone.now()):
        Node.objects.create(pk=node_id, renewed_at=timezone.now())


def stored_sockets(node_id: str) -> set[str]:
    return set(Presence.objects.filter(node_id=node_id).values_list("id", flat=True))


def correct(missing: list[Presence], stale_ids: set[str]) -> None:
    """Make up for arrivals and departures that an outage lost."""
    for presence in missing:
        with suppress(IntegrityError):  # its player or table has been deleted meanwhile
            presence.save()
    tell_tables(missing, Presence.objects.filter(pk__in=stale_ids))


def expire_leases() -> None:
    if uptime.is_just_back():  # while the database was away, no process could renew its lease
        return
    for node in Node.objects.filter(renewed_at__lt=timezone.now() - LEASE):
        tell_tables(departed=node.presences.all())
        Node.objects.filter(pk=node.pk, renewed_at=node.renewed_at).delete()


def _settle(table: TableState) -> None:
    settle(table)
    absence.grant_claim_if_agreed(table)
