"""What happens to a player at every table that they are part of."""

from collections.abc import Callable
from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games import limits
from games.models import Participant, Player, Table
from games.names import clean_name, name_key
from games.refusals import RefusedError
from games.sanctions import require_not_muted, require_not_withdrawn

from . import seating
from .guards import require_no_match
from .people import substitute
from .state import Person, TableState
from .store import change_table


def tables_of(player: Player) -> list[Table]:
    """Where the player sits, waits or hosts, the latest first."""
    return list(Table.objects.filter(memberships__player=player, memberships__involved=True).order_by("-used_at"))


def at_each_table(player: Player, action: Callable[[TableState], object]) -> None:
    for table in tables_of(player):
        with suppress(RefusedError):  # closed meanwhile
            change_table(table.id, action)


def unseat_everywhere(player: Player) -> None:
    at_each_table(player, lambda table: seating.unseat(table, player.pk))


def store_name(player: Player, name: str, *, chosen: bool = True) -> None:
    """Rename a player, at their tables and in the matches still running there."""
    player.set_name(name, chosen=chosen)
    with transaction.atomic():
        player.save(update_fields=["name", "name_key", "named"])
        Participant.objects.filter(player=player, match__ending="").update(name=name)
    at_each_table(player, lambda table: substitute(table, player.pk, Person.of(player)))


def require_may_rename(player: Player) -> None:
    """A name must not be a way to talk: not when muted, and not to a partner among strangers. A first one is free."""
    require_not_muted(player)
    for table in (row.read() for row in tables_of(player) if player.named and row.playing):
        if table.with_strangers and table.seat_of(player.pk) is not None:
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
