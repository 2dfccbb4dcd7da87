"""Deleting a player. Their matches stay whole for the others, under no name."""

from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import CASCADE, QuerySet
from django.utils.translation import gettext_lazy as _

from games.common.batches import batches, delete_in_batches, in_batches
from games.common.refusals import RefusedError
from games.models import Match, Membership, Participant, Player, Table
from games.runtime import events
from games.tables.actions import chat, seating
from games.tables.memberships import at_each_table, unseat_everywhere
from games.tables.state import Person, TableState
from games.tables.store import change_table
from lobby.models import MemberPlayer
from lobby.moderation import evasion
from lobby.tables import own_data as families
from lobby.tournaments import own_data as tournaments

from . import history
from .throttling import forgive


def require_may_delete(player: Player) -> None:
    if player.user and player.user.is_staff:
        raise RefusedError("staff", _("Ask an admin to take away your staff status first."), status=403)
    evasion.require_may_delete(player)


def drop_old_history(player: Player) -> None:
    """Delete old rows in batches, so that `delete_player` is quick. It is safe to run again."""
    require_may_delete(player)
    for [table_id] in batches(history.old_tables(player), 1):
        with suppress(RefusedError):  # closed
            change_table(table_id, partial(_leave, player))
    delete_in_batches(player.imports.all(), size=5, spare=5)
    in_batches(player.participations.all(), _wipe_names, spare=history.LATEST_ROWS)
    in_batches(player.partners_outcomes.all(), lambda rows: rows.update(partner=None), spare=history.LATEST_ROWS)
    for relation, rows in history.rows_of(player):
        if relation.on_delete is CASCADE and rows.model is not MemberPlayer:
            delete_in_batches(
                rows.filter(involved=False) if rows.model is Membership else rows, spare=history.LATEST_ROWS
            )


def _wipe_names(participations: QuerySet[Participant]) -> None:
    participations.update(name="", player=None)


def _leave(player: Player, table: TableState) -> None:
    if player.pk in table.people:
        seating.leave(table, Person.of(player))


@transaction.atomic
def delete_player(player: Player) -> Player | None:
    """Delete a player at their request. If they are under a sanction, returns the guest who inherits it."""
    require_may_delete(player)
    heir = evasion.pass_on_sanctions(player)
    at_each_table(player, partial(_leave, player))
    Match.objects.filter(importer=player).delete()
    tournaments.forget(player)
    families.forget(player)
    if player.user:
        forgive(player.user.get_username())
    (player.user or player).delete()
    return heir


def erase_traces(player: Player) -> None:
    """Runs before any player is deleted, by whomever."""
    unseat_everywhere(player)
    _wipe_names(player.participations.all())
    still_shown = Table.objects.filter(chat_lines__player=player, live=True).values_list("id", flat=True)
    for table_id in set(still_shown):
        with suppress(RefusedError):  # closed meanwhile
            change_table(table_id, chat.announce_change)
    if player.presences.exists():
        events.recheck(player.pk)
