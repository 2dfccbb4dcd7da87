"""Changing a player's name, wherever it shows."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games import clock
from games.common.batches import batches
from games.common.refusals import RefusedError
from games.common.text import MAX_NAME_LENGTH, name_key
from games.models import Participant, Player
from games.players import limits
from games.players.names import clean_name
from games.players.sanctions import require_not_muted, require_not_withdrawn

from . import hooks
from .actions.guards import require_no_match
from .actions.people import settle, substitute, tell_namesakes_apart
from .memberships import tables_of
from .policy import kinds_where
from .state import Person, TableState
from .store import change_table, states_of

RENAME = "rename"
_TABLES_AT_ONCE = 10  # a background job does the rest


def store_name(player: Player, name: str, *, chosen: bool = True) -> None:
    """Rename a player, at their tables and in the matches still running there."""
    player.set_name(name, chosen=chosen)
    with transaction.atomic():
        player.save(update_fields=["name", "name_key", "named"])
        Participant.objects.filter(player=player, match__ending="").update(name=name)
        hooks.lobby.members.renamed(player)
    tables = tables_of(player).order_by("-live", "-used_at").values_list("id", flat=True)
    for table_id in tables[:_TABLES_AT_ONCE]:
        _rename_at(table_id, player)
    if tables[_TABLES_AT_ONCE:].exists():
        clock.wake(RENAME, str(player.pk))


def rename_everywhere(player_id: str) -> None:
    for player in Player.objects.filter(pk=player_id):
        for [table_id] in batches(list(tables_of(player).values_list("id", flat=True)), 1):
            player.refresh_from_db()
            _rename_at(table_id, player)


def _rename_at(table_id: str, player: Player) -> None:
    def rename(table: TableState) -> None:
        substitute(table, player.pk, Person.of(player))
        tell_namesakes_apart(table, newcomer=player.pk)
        if table.policy.family:
            table.news += 1
            settle(table)

    with suppress(RefusedError):  # closed meanwhile
        change_table(table_id, rename)


def require_may_rename(player: Player) -> None:
    """A name must not be a way to talk: refuse a muted player, and one in a match with strangers."""
    require_not_muted(player)
    hushed = kinds_where(lambda policy: policy.hushed)
    for _row, table in states_of(tables_of(player).filter(playing=True, kind__in=hushed) if player.named else ()):
        if table.seat_of(player.pk) is not None:
            require_no_match(table)


def rename_guest(player: Player, typed: str) -> None:
    if typed == player.name and player.named:
        return
    if player.is_account:
        raise RefusedError("has_account", _("You play under your account's name."))
    require_may_rename(player)
    name = clean_name(typed)
    if player.program:  # no person may have this mark, and it shows wherever the name does
        name = f"{name[: MAX_NAME_LENGTH - 2].rstrip()} 🤖"
    require_not_withdrawn(player, name)
    limits.spend(limits.Limit.RENAMES, player.pk)
    if Player.objects.filter(name_key=name_key(name), user__isnull=False).exists():
        raise RefusedError("bad_name", _("That name belongs to an account. Add a letter or a surname."))
    store_name(player, name)
