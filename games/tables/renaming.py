"""Changing a player's name, wherever it shows."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.models import Participant, Player
from games.players import limits
from games.players.names import clean_name
from games.players.sanctions import require_not_muted, require_not_withdrawn
from games.refusals import RefusedError
from games.text import name_key

from .actions.guards import require_no_match
from .actions.people import substitute, tell_namesakes_apart
from .memberships import at_each_table, tables_of
from .state import Person, TableState
from .store import states_of


def store_name(player: Player, name: str, *, chosen: bool = True) -> None:
    """Rename a player, at their tables and in the matches still running there."""
    player.set_name(name, chosen=chosen)
    with transaction.atomic():
        player.save(update_fields=["name", "name_key", "named"])
        Participant.objects.filter(player=player, match__ending="").update(name=name)

    def rename(table: TableState) -> None:
        substitute(table, player.pk, Person.of(player))
        tell_namesakes_apart(table, newcomer=player.pk)

    at_each_table(player, rename)


def require_may_rename(player: Player) -> None:
    """A name must not be a way to talk: not when muted, and not to a partner among strangers. A first one is free."""
    require_not_muted(player)
    for _row, table in states_of(row for row in tables_of(player) if player.named and row.playing):
        if table.policy.hushed and table.seat_of(player.pk) is not None:
            require_no_match(table)


def rename_guest(player: Player, typed: str) -> None:
    if typed == player.name and player.named:
        return
    if player.is_account:
        raise RefusedError("has_account", _("You play under your account's name."))
    require_may_rename(player)
    name = clean_name(typed)
    require_not_withdrawn(player, name)
    limits.spend(limits.Limit.RENAMES, player.pk)
    if Player.objects.filter(name_key=name_key(name), user__isnull=False).exists():
        raise RefusedError("bad_name", _("That name belongs to an account. Add a letter or a surname."))
    store_name(player, name)
