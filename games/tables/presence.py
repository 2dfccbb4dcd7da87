"""Sockets come and go, and the leases of the processes that hold them."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import clock, limits
from games.models import Node, Presence
from games.refusals import RefusedError

from . import absence
from .people import settle
from .state import TableState
from .store import change_table

LEASE = timedelta(seconds=10)


def arrive(presence: Presence) -> None:
    allowed = limits.SOCKETS_PER_PLAYER if presence.player_id else limits.ANONYMOUS_SOCKETS_PER_ADDRESS
    if Presence.objects.filter(holder=presence.holder, node__renewed_at__gt=timezone.now() - LEASE).count() >= allowed:
        raise RefusedError("too_many_tabs", _("The site is open in too many tabs. Close one and reload."), status=429)
    presence.save(force_insert=True)
    _refresh([presence.table_id])


def depart(presence: Presence) -> None:
    Presence.objects.filter(pk=presence.pk).delete()
    _refresh([presence.table_id])


def renew(node_id: str) -> None:
    if not Node.objects.filter(pk=node_id).update(renewed_at=timezone.now()):
        Node.objects.create(pk=node_id, renewed_at=timezone.now())


def stored_sockets(node_id: str) -> set[str]:
    return set(Presence.objects.filter(node_id=node_id).values_list("id", flat=True))


def correct(missing: list[Presence], stale_ids: set[str]) -> None:
    """Make up for arrivals and departures that an outage lost."""
    for presence in Presence.objects.filter(pk__in=stale_ids):
        depart(presence)
    for presence in missing:
        with suppress(IntegrityError):  # its player or table has been deleted meanwhile
            presence.save()
    _refresh(presence.table_id for presence in missing)


@clock.chore("leases")
def expire_leases() -> None:
    for node in Node.objects.filter(renewed_at__lt=timezone.now() - LEASE):
        for presence in node.presences.all():
            depart(presence)
        Node.objects.filter(pk=node.pk, renewed_at=node.renewed_at).delete()


def _refresh(table_ids: Iterable[str | None]) -> None:
    for table_id in set(filter(None, table_ids)):
        with suppress(RefusedError):  # closed or gone
            change_table(table_id, _take_roll, always=True)


def _take_roll(table: TableState) -> None:
    settle(table)
    absence.grant_claim_if_agreed(table)
