"""What the pages around a family's table share: who may open them, and what the table is called."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Player
from games.players.identity import player_of
from games.tables import access
from games.tables.actions.guards import not_owner
from games.tables.state import TableState
from lobby.models import Member

from . import noticeboards, recognition
from .members import Family
from .views import table_asked_for


def family_table(request: HttpRequest, table_id: str) -> TableState:
    """For whoever has been let in, and for a moderator."""
    table = table_asked_for(request, table_id)
    if not table.policy.permanent:
        raise RefusedError("not_private", _("That is not possible at this table."), status=404)
    access.require_access(table, player_of(request), request.user)
    return table


def let_in(request: HttpRequest, table: TableState) -> Player:
    player = player_of(request)
    if player is None or not access.is_let_in(table, player):
        raise access.not_invited()
    return player


def as_owner(request: HttpRequest, table_id: str) -> tuple[TableState, Family, Player]:
    table = family_table(request, table_id)
    player, family = let_in(request, table), Family(table.id)
    if not family.is_owner(player.pk):
        raise not_owner()
    return table, family, player


def member_asked_for(family: Family, member_id: int | None) -> Member:
    member = next((each for each in family.members if each.pk == member_id), None)
    if member is None:
        raise recognition.no_such_member()
    return member


def about(table: TableState, family: Family) -> dict[str, Any]:
    """The context of templates/family/title.html."""
    host = next(iter(family.owners), table.usual_host or table.host)
    name = noticeboards.board_of(table.id).name
    return {"table": {"id": table.id, "name": name, "host": host and host.name, "company": table.policy.company}}


def number_in(text: str | None) -> int | None:
    """An id or a season from a request. Anything else that was typed is 0, which names nothing."""
    return (int(text) if text.isascii() and text.isdigit() and len(text) < 19 else 0) if text else None
