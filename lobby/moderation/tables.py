"""What a moderator can do at a table. Each tells the players first, so that the reason arrives before the change."""

from contextlib import suppress

from django.db import transaction

from games.clock.jobs import retry
from games.common.refusals import RefusedError
from games.models import Failure, Player, Table
from games.tables import recovery
from games.tables.actions import matches, seating
from games.tables.line import main_id_of
from games.tables.state import TableState
from games.tables.store import TICK, change_table, read_table
from lobby.models.moderation import Decision
from lobby.tables import invites, members, noticeboards, owning

from . import notifications
from .log import Grounds, Kind, record


@transaction.atomic
def remove_player(grounds: Grounds, table_id: str, player: Player) -> Decision:
    def remove(table: TableState) -> None:
        if player.pk not in table.people:
            raise RefusedError("gone", "That player has already left the table.")
        seating.unseat(table, player.pk, bar=True)

    main_id = main_id_of(read_table(table_id))  # or its line would seat them at a second table again
    decision = record(Kind.REMOVE, grounds, player, target=main_id)
    notifications.send(decision, [player.pk])
    change_table(table_id, remove)
    if main_id != table_id:
        change_table(main_id, lambda main: seating.unseat(main, player.pk, bar=True))
    return decision


def readmit(table_id: str, player: Player) -> None:
    def unbar(table: TableState) -> None:
        table.barred = [player_id for player_id in table.barred if player_id != player.pk]

    with suppress(RefusedError):  # closed meanwhile
        change_table(table_id, unbar)


@transaction.atomic
def close_table(grounds: Grounds, table_id: str) -> Decision:
    decision = record(Kind.CLOSE_TABLE, grounds, target=table_id)
    notifications.send(decision, read_table(table_id).people)
    change_table(table_id, matches.close_table)
    return decision


@transaction.atomic
def revoke_invite(grounds: Grounds, table_id: str) -> Decision:
    if invites.open_invite(table_id) is None:
        raise RefusedError("no_invite", "This table has no invite link.")
    decision = record(Kind.REVOKE_INVITE, grounds, target=table_id)
    notifications.send(decision, read_table(table_id).people)
    invites.replace_invite(table_id, None)
    return decision


def make_owner(grounds: Grounds, table_id: str, player: Player) -> Decision:
    """For a family that has lost every cookie and every personal link, so that nobody is left to vouch for anyone."""
    with members.changing(table_id) as family:
        member = family.member_of(player.pk)
        if member is None:
            raise RefusedError("gone", "That player is no longer a member of the table.")
        decision = record(Kind.MAKE_OWNER, grounds, player, target=table_id)
        notifications.send(decision, family.players_of(*family.members))
        owning.set_owner(member, owner=True)
    return decision


@transaction.atomic
def retry_table(grounds: Grounds, table_id: str) -> Decision:
    decision = record(Kind.RETRY_TABLE, grounds, target=table_id)
    for failure in Failure.objects.filter(job=TICK, key=table_id):
        retry(failure)
    if Table.objects.filter(id=table_id, set_aside=True).exists():
        raise RefusedError("set_aside", "Its stored state still cannot be read.")
    return decision


@transaction.atomic
def reset_table(grounds: Grounds, row: Table) -> Decision:
    decision = record(Kind.RESET_TABLE, grounds, target=row.pk)
    recovery.reset_table(row)
    return decision


@transaction.atomic
def clear_words(grounds: Grounds, table_id: str) -> Decision:
    """Clear a table's name and pinned message. The log keeps a copy."""
    board = noticeboards.board_of(table_id)
    if not (board.name or board.pinned):
        raise RefusedError("done", "This table has no name or pinned line.")
    words = {"name": board.name, "pinned": board.pinned}
    decision = record(Kind.CLEAR_WORDS, grounds, board.author, target=table_id, details=words)
    notifications.send(decision, [board.author_id])
    noticeboards.store(table_id, dict.fromkeys(words, ""))
    return decision


def restore_words(decision: Decision) -> None:
    """Put back a table's name and pinned message, unless they have been rewritten since."""
    board = noticeboards.board_of(decision.target)
    with suppress(RefusedError):  # closed meanwhile
        noticeboards.store(decision.target, {key: getattr(board, key) or old for key, old in decision.details.items()})
