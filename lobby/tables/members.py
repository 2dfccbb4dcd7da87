"""Who a family's members are, which players are theirs, and how a table's people become members."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.common.refusals import RefusedError
from games.common.text import name_key, namesakes, told_apart
from games.models import Player, Presence, Table
from games.sockets.presence import in_sight
from games.tables import line
from games.tables.actions.people import settle, substitute
from games.tables.state import Person, TableState
from games.tables.store import change_table, read_table
from lobby.models import Member, MemberPlayer, SeasonResult


class Family:
    """The members of one table, as they were when it was read. Rows that were joined count as one member."""

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        # In one query, since a member may be added or deleted between two.
        found = Member.objects.filter(table_id=table_id).annotate(
            player=F("players__player"), user=F("players__player__user")
        )
        self.rows: dict[int, Member] = {row.pk: row for row in found}
        self.row_of_player: dict[int, int] = {row.player: row.pk for row in found if row.player}
        self._accounts = {row.player for row in found if row.user}

    @property
    def members(self) -> list[Member]:
        """Those who belong now, in the order that they came."""
        return [row for row in self.rows.values() if not (row.removed or row.joined_to_id)]

    @property
    def owners(self) -> list[Member]:
        return [member for member in self.members if member.owner]

    @cached_property
    def has_results(self) -> bool:
        return SeasonResult.objects.filter(table_id=self.table_id).exists()

    @cached_property
    def names(self) -> dict[int, str]:
        """For the standings: a different name for each member, past or present, by the id of any of their rows."""
        people = sorted((row for row in self.rows.values() if not row.joined_to_id), key=lambda row: row.removed)
        called = told_apart((row.pk, row.name or gettext("Anonymous")) for row in people)
        by_member = {member: name for (member, _name), name in called.items()}
        return {row: by_member[self.whole(row).pk] for row in self.rows}

    def whole(self, row_id: int) -> Member:
        """The member that a row is, or has been joined to."""
        row = self.rows[row_id]
        return self.whole(row.joined_to_id) if row.joined_to_id else row

    def past_or_present(self, player_id: int | None) -> Member | None:
        return self.whole(self.row_of_player[player_id]) if player_id in self.row_of_player else None

    def member_of(self, player_id: int | None) -> Member | None:
        member = self.past_or_present(player_id)
        return None if member is None or member.removed else member

    def is_owner(self, player_id: int | None) -> bool:
        member = self.member_of(player_id)
        return member is not None and member.owner

    def players_of(self, *members: Member) -> list[int]:
        """The ids of their guests and accounts."""
        return [player for player, row in self.row_of_player.items() if self.whole(row) in members]

    def has_account(self, member: Member) -> bool:
        return not self._accounts.isdisjoint(self.players_of(member))

    def free_name(self, name: str, member: Member | None = None) -> str:
        """The name, with a number if another member has it."""
        taken = {name_key(each.name) for each in self.members if each != member}
        return next(each for each in namesakes(name) if name_key(each) not in taken)

    def enrol(self, person: Person, *, owner: bool = False) -> Member:
        """The player's member: a new one if they have none, or their old one if they had left."""
        member = self.past_or_present(person.id)
        if member is None:
            name = self.free_name(person.name)
            member = Member.objects.create(table_id=self.table_id, name=name, owner=owner, known=owner)
            MemberPlayer.objects.create(table_id=self.table_id, player_id=person.id, member=member)
            self.rows[member.pk] = member
            self.row_of_player[person.id] = member.pk
        elif member.removed or not member.name:
            update(member, removed=False, name=self.free_name(member.name or person.name, member))
        return member


def update(member: Member, **fields: object) -> None:
    Member.objects.filter(pk=member.pk).update(**fields)
    for name, value in fields.items():
        setattr(member, name, value)


def members_of(player: Player) -> Iterator[tuple[Family, Member]]:
    """The member that a player is or was, at each of their tables."""
    for table_id in list(player.member_players.order_by("table").values_list("table", flat=True)):
        family = Family(table_id)
        if member := family.past_or_present(player.pk):
            yield family, member


def both_ids(table: TableState) -> list[str]:
    """A main table's id, and its second table's if it has one."""
    return [table.id, table.other.id] if table.other else [table.id]


def connected_players(table: TableState) -> set[int]:
    """The ids of those with a page open at a main table or its second one."""
    sockets = Presence.objects.filter(table__in=both_ids(table), player__isnull=False)
    return set(sockets.values_list("player", flat=True))


def who_is_there(family: Family) -> list[Member]:
    there = {family.member_of(player) for player in connected_players(read_table(family.table_id))}
    return [member for member in family.members if member in there]


def who_is_looking(family: Family) -> list[Member]:
    sockets = in_sight().filter(table__in=both_ids(read_table(family.table_id)))
    looking = {family.member_of(player) for player in sockets.values_list("player", flat=True)}
    return [member for member in family.members if member in looking]


@contextmanager
def changing(table_id: str) -> Iterator[Family]:
    """A transaction in which nobody else changes the family. At its end, the table and its open pages are told."""

    def tell(table: TableState) -> None:
        table.news += 1
        settle(table)
        table.writes.append(partial(line.table_changed, table, table.policy))

    with transaction.atomic():
        for each in both_ids(read_table(table_id)):  # in the order that the two tables are always locked
            Table.objects.select_for_update(no_key=True).filter(id=each).values_list("id").first()
        yield Family(table_id)
        with suppress(RefusedError):  # the change has closed it
            change_table(table_id, tell)


def seat(table: TableState) -> None:
    """Give the people at a family's table their members' names and rights. Whoever has a place becomes a member."""
    family = Family(line.main_id_of(table))
    founder = table.usual_host.id if table.usual_host and not (family.rows or table.main) else None
    members = {person.id: family.member_of(person.id) for person in table.humans}
    table.owners = [player for player, member in members.items() if player == founder or (member and member.owner)]
    strangers = {player for player, member in members.items() if not (player == founder or (member and member.known))}
    # Until a first match is finished, it is enough to have been here with an owner. After that, it takes a match.
    present = {person.id for person in table.present}
    met = strangers & present if present.intersection(table.owners) else set()
    met = set() if met and family.has_results else met
    table.newcomers = sorted(strangers - met)

    joining = []
    for person in table.humans:
        member = members[person.id]
        name = member.name if member and member.name else family.free_name(person.name, member)
        if name != person.name:
            substitute(table, person.id, replace(person, name=name))
        if not (member and member.name) or person.id in met:
            joining.append(person)
    if joining:
        table.news += 1
        table.writes.append(partial(_enrol, family.table_id, joining, founder, met))


def _enrol(table_id: str, people: list[Person], founder: int | None, met: set[int]) -> None:
    family, living = Family(table_id), Player.objects.in_bulk([person.id for person in people])
    for person in people:
        if person.id in living:
            member = family.enrol(person, owner=person.id == founder)
            if person.id in met:
                update(member, known=True)


def other_player_with_a_place(family: Family, table: TableState, player_id: int | None) -> int | None:
    """The same member in another browser, if that one has a seat or waits for one, at either table."""
    member = family.member_of(player_id)
    others = (each for each in family.players_of(member) if each != player_id) if member else ()
    return next((each for each in others if table.has_turn(each) or each in table.elsewhere), None)


def require_one_place(table: TableState, player_id: int) -> None:
    if other_player_with_a_place(Family(line.main_id_of(table)), table, player_id):
        raise RefusedError("other_browser", _("You already have a place here, on another device."), status=409)


def renamed(player: Player) -> None:
    """A member's name follows their latest nickname, unless they have an account."""
    for family, member in members_of(player):
        if player.is_account or not family.has_account(member):
            update(member, name=family.free_name(player.name, member))
