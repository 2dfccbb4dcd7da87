"""Deleting a player. Their matches stay whole for the others, under no name."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games import events
from games.models import Match, Participant, Player, Table
from games.refusals import RefusedError
from games.tables.actions import chat, seating
from games.tables.memberships import at_each_table, unseat_everywhere
from games.tables.state import Person
from games.tables.store import change_table
from lobby.moderation import evasion

from .throttling import forgive


def require_may_delete(player: Player) -> None:
    if player.user and player.user.is_staff:
        raise RefusedError("staff", _("Ask an admin to take away your staff status first."), status=403)
    evasion.require_may_delete(player)


@transaction.atomic
def delete_player(player: Player) -> Player | None:
    """At their own request. Returns the guest that their browser must become, if they are under a sanction."""
    require_may_delete(player)
    heir = evasion.pass_on_sanctions(player)
    at_each_table(player, lambda table: seating.leave(table, Person.of(player)))
    Match.objects.filter(importer=player).delete()
    if player.user:
        forgive(player.user.get_username())
    (player.user or player).delete()
    return heir


def erase_traces(player: Player) -> None:
    """Runs before any player is deleted, by whomever."""
    unseat_everywhere(player)
    Participant.objects.filter(player=player).update(name="", former_player=player.pk)
    still_shown = Table.objects.filter(chat_lines__player=player, live=True).values_list("id", flat=True)
    for table_id in set(still_shown):
        with suppress(RefusedError):  # closed meanwhile
            change_table(table_id, chat.announce_change)
    if player.presences.exists():
        events.recheck(player.pk)
