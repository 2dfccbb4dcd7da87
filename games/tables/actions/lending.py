"""A friends' table that is made public is only lent to the lobby: once it has emptied, it is theirs again."""

from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Ending, Membership
from games.tables.policy import PRIVATE, PUBLIC
from games.tables.state import Person, TableState

from . import chat, matches, seating
from .people import settle


def make_public(table: TableState) -> None:
    table.kind = PUBLIC.kind
    let_in = Membership.objects.filter(table_id=table.id).values_list("player_id", flat=True)
    table.lent_by = sorted({*let_in, *table.people})
    chat.start_afresh(table)


def add_friend(table: TableState, player_id: int) -> None:
    if table.lent_by is not None and player_id not in table.lent_by:
        table.lent_by.append(player_id)


def require_not_borrower(table: TableState, person: Person) -> None:
    if table.is_borrower(person.id):
        raise RefusedError("borrowed", _("Only the friends whose table this is can do that."), status=403)


def make_private(table: TableState) -> None:
    """Make the table private again, for its friends and whoever is at it now."""
    if table.lent_by is not None:
        staying = {*table.lent_by, *table.people}
        table.writes.append(Membership.objects.filter(table_id=table.id).exclude(player__in=staying).delete)
    table.kind, table.lent_by = PRIVATE.kind, None
    settle(table)


def give_back(table: TableState) -> None:
    """Return an emptied table to its friends. The strangers lose their seats and their access."""
    friends = table.lent_by or []
    if table.running:
        matches.end_match(table, table.running, Ending.ABANDONED)
    for stranger in table.people.keys() - friends:
        seating.unseat(table, stranger)
    table.barred = [player for player in table.barred if player not in friends]
    chat.start_afresh(table)
    make_private(table)
