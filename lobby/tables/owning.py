"""What a family's owners do to its members and to the table. Each runs inside `members.changing`."""

from contextlib import suppress
from functools import partial

from django.utils.translation import gettext_lazy as _

from games.codes import new_secret
from games.common.refusals import RefusedError
from games.common.text import is_numbered, name_key, without_number
from games.models import ChatLine, Membership, Player
from games.players.names import clean_name
from games.players.sanctions import require_not_muted
from games.runtime import events
from games.tables.actions import matches, seating
from games.tables.state import TableState
from games.tables.store import change_table, read_table
from lobby.models import Invite, Member, MemberPlayer, Noticeboard, Season, SeasonResult
from lobby.notifications import outbox

from .members import Family, both_ids, update


def rename(family: Family, member: Member, typed: str, owner: Player) -> None:
    require_not_muted(owner)
    if family.has_account(member):
        raise RefusedError("has_account", _("They play under their account's name."))
    name = clean_name(typed)
    if name != family.free_name(name, member):
        raise RefusedError("bad_name", _("Another member has that name. Add a letter or a surname."))
    if Player.objects.filter(name_key=name_key(name), user__isnull=False).exists():
        raise RefusedError("bad_name", _("That name belongs to an account. Add a letter or a surname."))
    update(member, name=name)


def set_owner(member: Member, *, owner: bool) -> None:
    update(member, owner=owner, known=True)
    member.requests.filter(player=None).delete()


def remove(family: Family, member: Member, *, by_choice: bool = False) -> None:
    """Their results stay. They can come back only by the invite, and then not as an owner."""
    _shut_out(family, family.players_of(member))
    update(member, removed=True, owner=False, known=member.known and by_choice, coming_to=None)
    _replace_codes(family, member)


def replace_link(family: Family, member: Member, keep: Player) -> None:
    """Give a member a new personal link, and forget their browsers: any may have come in by the old one."""
    players = [player for player in family.players_of(member) if player != keep.pk]
    _shut_out(family, players)
    MemberPlayer.objects.filter(table_id=family.table_id, player__in=players).delete()
    _replace_codes(family, member)


def join(kept: Member, other: Member) -> None:
    """Make one member of two rows. The other row keeps its own results and players, so `part` can undo this."""
    update(other, joined_to=kept)
    update(kept, removed=kept.removed and other.removed, coming_to=kept.coming_to or other.coming_to)
    if other.owner or (other.known and not kept.known):
        update(kept, owner=kept.owner or other.owner, known=True)
    if is_numbered(kept.name) and name_key(without_number(kept.name)) == name_key(other.name):
        update(kept, name=other.name)
    update(other, owner=False)


def part(family: Family, row: Member) -> None:
    removed = row.removed or family.whole(row.pk).removed
    update(row, joined_to=None, removed=removed, name=row.name and family.free_name(row.name))


def delete_table(family: Family) -> None:
    """Close the table and delete all that the family kept there. `lobby.retention` deletes the empty row later."""
    for table_id in reversed(both_ids(read_table(family.table_id))):
        with suppress(RefusedError):  # the second table has just closed
            change_table(table_id, matches.close_table)
    for model in (SeasonResult, Season, Member, Noticeboard, Invite, ChatLine):
        model.objects.filter(table_id=family.table_id).delete()
    outbox.withdraw_all(family.table_id, family.row_of_player)


def _replace_codes(family: Family, member: Member) -> None:
    for row in family.rows.values():
        if family.whole(row.pk) == member:
            update(row, code=new_secret(), has_link=False)
    member.requests.all().delete()


def _shut_out(family: Family, players: list[int]) -> None:
    _unseat(family, players)
    Membership.objects.filter(table__in=both_ids(read_table(family.table_id)), player__in=players).delete()
    outbox.withdraw_all(family.table_id, players)
    for player in players:
        events.recheck(player)


def _unseat(family: Family, players: list[int]) -> None:
    def unseat(table: TableState, player: int) -> None:
        if player in table.people:
            seating.unseat(table, player)

    for table_id in both_ids(read_table(family.table_id)):
        for player in players:
            with suppress(RefusedError):  # the second table has just closed
                change_table(table_id, partial(unseat, player=player))
