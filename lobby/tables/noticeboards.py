"""A table's name, pinned line and time: reading them, changing them, and saying that one is coming."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Player
from games.players import limits
from games.players.sanctions import require_not_muted
from games.tables.actions.guards import require_host
from games.tables.state import Person, TableState
from games.tables.store import change_table
from lobby.models import Coming, Noticeboard

from . import evenings


def board_of(table_id: str) -> Noticeboard:
    return Noticeboard.objects.filter(table_id=table_id).first() or Noticeboard(table_id=table_id)


def keeps(table: TableState, player: Player | None) -> bool:
    """Its host, or its own host while another stands in."""
    return player is not None and player.pk in {person.id for person in (table.host, table.usual_host) if person}


def require_keeper(table: TableState, player: Player) -> None:
    if not keeps(table, player):
        require_host(table, Person.of(player))


def describe(board: Noticeboard) -> dict[str, Any]:
    evening = evenings.next_evening(board)
    coming = evenings.who_is_coming(board.table_id, evening) if evening else []
    return {
        "name": board.name,
        "pinned": board.pinned,
        "author": board.author_id,
        "evening": evening,
        "weekly": board.weekly,
        "coming": [{"id": player.pk, "name": player.name, "account": player.is_account} for player in coming],
    }


def edit(table: TableState, host: Player, fields: dict[str, Any]) -> None:
    require_keeper(table, host)
    board = board_of(table.id)
    if any(fields[name] not in ("", getattr(board, name)) for name in ("name", "pinned")):
        require_not_muted(host)
        fields = {**fields, "author": host}
    limits.spend(limits.Limit.TABLE_EDITS, host.pk)
    store(table.id, fields)


def store(table_id: str, fields: dict[str, Any]) -> None:
    def write() -> None:
        Noticeboard.objects.get_or_create(table_id=table_id)
        Noticeboard.objects.filter(table_id=table_id).update(
            **fields, edition=F("edition") + 1, changed_at=timezone.now()
        )

    _announce(table_id, write)


def say_coming(table_id: str, player: Player, *, coming: bool) -> None:
    evening = evenings.next_evening(board_of(table_id))
    if evening is None:
        raise no_time()
    limits.spend(limits.Limit.TABLE_EDITS, player.pk)
    answer: dict[str, Any] = {"table_id": table_id, "player": player, "evening": evening}
    write = partial(Coming.objects.get_or_create, **answer) if coming else Coming.objects.filter(**answer).delete
    _announce(table_id, write)


def no_time() -> RefusedError:
    return RefusedError("no_time", _("This table has no time set."), status=404)


def _announce(table_id: str, write: Callable[[], object]) -> None:
    """The pages that are open at the table then ask for the noticeboard again."""

    def announce(table: TableState) -> None:
        table.news += 1
        table.writes.append(write)

    change_table(table_id, announce)
