"""A table's name, pinned line and time: reading them, changing them, and saying that one is coming."""

from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Player
from games.players import limits
from games.players.sanctions import require_not_muted
from games.tables.state import Person
from lobby.models import Noticeboard

from . import evening_alerts, evenings, members


def board_of(table_id: str) -> Noticeboard:
    return Noticeboard.objects.filter(table_id=table_id).first() or Noticeboard(table_id=table_id)


def edit(table_id: str, owner: Player, fields: dict[str, Any]) -> None:
    board = board_of(table_id)
    if any(fields[name] not in ("", getattr(board, name)) for name in ("name", "pinned")):
        require_not_muted(owner)
        fields = {**fields, "author": owner}
    limits.spend(limits.Limit.TABLE_EDITS, owner.pk)
    with transaction.atomic():
        store(table_id, fields)
        evening_alerts.changed(board_of(table_id), evenings.next_evening(board), owner.pk)


def store(table_id: str, fields: dict[str, Any]) -> None:
    with members.changing(table_id):
        Noticeboard.objects.get_or_create(table_id=table_id)
        Noticeboard.objects.filter(table_id=table_id).update(
            **fields, edition=F("edition") + 1, changed_at=timezone.now()
        )


def say_coming(table_id: str, player: Player, *, coming: bool) -> None:
    """Someone who says so for the first time becomes a member."""
    evening = evenings.next_evening(board_of(table_id))
    if evening is None:
        raise no_time()
    limits.spend(limits.Limit.TABLE_EDITS, player.pk)
    with members.changing(table_id) as family:
        member = family.enrol(Person.of(player)) if coming else family.member_of(player.pk)
        if member:
            members.update(member, coming_to=evening if coming else None)


def no_time() -> RefusedError:
    return RefusedError("no_time", _("This table has no time set."), status=404)
