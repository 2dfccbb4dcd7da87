"""Carrying a seat to another browser by a one-time link."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Membership, Player
from games.runtime import events
from games.tables import access, hooks, line, renaming
from games.tables.actions import seating
from games.tables.actions.guards import require_seat
from games.tables.policy import Right
from games.tables.state import Person, TableState
from games.tables.store import change_table, read_table
from lobby.models import SeatPass

from . import recognition
from .invites import let_in
from .members import Family

LIFETIME = timedelta(minutes=10)


def expired() -> RefusedError:
    return RefusedError(
        "expired", _("This link has expired or has been used. Make a new one at the table."), status=410
    )


def valid_passes() -> QuerySet[SeatPass]:
    return SeatPass.objects.filter(expires_at__gt=timezone.now()).select_related("player")


def issue_pass(table: TableState, player: Player) -> SeatPass:
    require_seat(table, Person.of(player))
    if table.policy.solo and (not table.allows(Right.STAND) or access.has_secret_deals(table)):
        text = _("This seat cannot move to another browser. Sign in there instead.")
        raise RefusedError("seat_stays", text, status=403)
    SeatPass.objects.filter(table_id=table.id, player=player).delete()
    return SeatPass.objects.create(table_id=table.id, player=player, expires_at=timezone.now() + LIFETIME)


def use_pass(seat_pass: SeatPass, receiver: Player, address: str) -> None:
    """Move the seat, and a guest's nickname with it. At a family's table, the browser also becomes that member."""
    giver = seat_pass.player
    if giver == receiver:
        return
    table = read_table(seat_pass.table_id)
    if table.policy.with_strangers:
        hooks.lobby.require_may_join_strangers(receiver, address)
    with transaction.atomic():
        if not SeatPass.objects.filter(pk=seat_pass.pk).delete()[0]:
            raise expired()
        hooks.purpose_of(table).seat_carried(table, giver, receiver)
        if not receiver.named and not giver.is_account:
            renaming.store_name(receiver, giver.name, chosen=giver.named)
        if table.policy.family:
            _make_same_member(Family(line.main_id_of(table)), giver, receiver)
        table = change_table(
            seat_pass.table_id, lambda table: seating.carry(table, Person.of(giver), Person.of(receiver))
        )
        if table.main:
            let_in(table.main.id, receiver)
        if table.policy.solo:
            Membership.objects.filter(table_id=table.id, player=giver).delete()
            events.recheck(giver.pk)


def _make_same_member(family: Family, giver: Player, receiver: Player) -> None:
    """Unless the browser is another member's, as a borrowed phone may be."""
    member = family.member_of(giver.pk)
    if member and family.member_of(receiver.pk) is None:
        recognition.become(family, member, receiver)
