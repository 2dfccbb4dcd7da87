"""Sockets come and go, and the leases of the processes that hold them."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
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
    """Its table hears of it at the next `take_roll`."""
    allowed = limits.SOCKETS_PER_PLAYER if presence.player_id else limits.ANONYMOUS_SOCKETS_PER_ADDRESS
    if Presence.objects.filter(holder=presence.holder, node__renewed_at__gt=timezone.now() - LEASE).count() >= allowed:
        raise RefusedError("too_many_tabs", _("The site is open in too many tabs. Close one and reload."), status=429)
    presence.save(force_insert=True)


def take_roll(arrived: Iterable[Presence] = (), departed: Iterable[Presence] = ()) -> None:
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
    take_roll(missing, Presence.objects.filter(pk__in=stale_ids))


@clock.chore("leases")
def expire_leases() -> None:
    for node in Node.objects.filter(renewed_at__lt=timezone.now() - LEASE):
        take_roll(departed=node.presences.all())
        Node.objects.filter(pk=node.pk, renewed_at=node.renewed_at).delete()


def _settle(table: TableState) -> None:
    settle(table)
    absence.grant_claim_if_agreed(table)
