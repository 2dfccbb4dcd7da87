"""Sockets come and go, and the leases of the processes that hold them."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.codes import new_id
from games.models import Node, Presence
from games.players import limits
from games.refusals import RefusedError
from games.tables.actions import absence
from games.tables.actions.people import settle
from games.tables.state import TableState
from games.tables.store import change_table
from games.threads import in_thread, spawn

NODE_ID = new_id()  # this process
LEASE = timedelta(seconds=10)


def arrive(presence: Presence) -> None:
    """Its table hears of it at the next `tell_tables`."""
    allowed = limits.SOCKETS_PER_PLAYER if presence.player_id else limits.ANONYMOUS_SOCKETS_PER_ADDRESS
    if Presence.objects.filter(holder=presence.holder, node__renewed_at__gt=timezone.now() - LEASE).count() >= allowed:
        raise RefusedError("too_many_tabs", _("The site is open in too many tabs. Close one and reload."), status=429)
    presence.save(force_insert=True)


def tell_tables(arrived: Iterable[Presence] = (), departed: Iterable[Presence] = ()) -> None:
    """Tell each table once, however many of its sockets have come and gone."""
    gone: dict[str | None, list[str]] = {presence.table_id: [] for presence in arrived}
    for presence in departed:
        gone.setdefault(presence.table_id, []).append(presence.pk)
    for table_id, presence_ids in gone.items():
        with transaction.atomic():
            if presence_ids:
                Presence.objects.filter(pk__in=presence_ids).delete()
            if table_id:
                with suppress(RefusedError):  # closed or gone
                    change_table(table_id, _settle, always=True)


class _Batch:
    """Gathers sockets while the batch before it is being told. After an outage, everyone comes and goes at once."""

    gathering: "_Batch | None" = None
    _one_at_a_time = asyncio.Lock()

    def __init__(self) -> None:
        self.arrived: list[Presence] = []
        self.departed: list[Presence] = []
        self.told = spawn(self._tell())

    async def _tell(self) -> None:
        async with self._one_at_a_time:
            _Batch.gathering = None
            await in_thread(tell_tables, self.arrived, self.departed)


async def report(presence: Presence, *, arrived: bool) -> None:
    """Returns when the socket's table knows."""
    batch = _Batch.gathering = _Batch.gathering or _Batch()
    (batch.arrived if arrived else batch.departed).append(presence)
    await asyncio.shield(batch.told)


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
    for node in Node.objects.filter(renewed_at__lt=timezone.now() - LEASE):
        tell_tables(departed=node.presences.all())
        Node.objects.filter(pk=node.pk, renewed_at=node.renewed_at).delete()


def _settle(table: TableState) -> None:
    settle(table)
    absence.grant_claim_if_agreed(table)
