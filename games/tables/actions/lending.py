"""A friends' table that is made public is only lent to the lobby: once it has emptied, it is theirs again."""

from games.models import Ending, Membership
from games.tables.policy import PRIVATE, PUBLIC
from games.tables.state import TableState

from . import chat, matches, seating


def make_public(table: TableState) -> None:
    table.kind = PUBLIC.kind
    let_in = Membership.objects.filter(table_id=table.id).values_list("player_id", flat=True)
    table.lent_by = sorted({*let_in, *table.people})
    chat.start_afresh(table)


def make_private(table: TableState) -> None:
    """By its host's choice, with whoever is at it."""
    table.kind, table.lent_by = PRIVATE.kind, None


def give_back(table: TableState) -> None:
    """The strangers lose their seats and their way in, and a friend whom one of them removed may sit again."""
    friends = table.lent_by or []
    if table.running:
        matches.end_match(table, table.running, Ending.ABANDONED)
    for stranger in table.people.keys() - friends:
        seating.unseat(table, stranger)
    table.barred = [player for player in table.barred if player not in friends]
    table.writes.append(Membership.objects.filter(table_id=table.id).exclude(player__in=friends).delete)
    chat.start_afresh(table)
    make_private(table)
