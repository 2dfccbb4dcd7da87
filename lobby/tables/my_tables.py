"""The tables that a player can go back to, and dropping one."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Match, Membership, Player, Table
from games.rules import pair_of
from games.runtime import events
from games.tables import hooks
from games.tables.actions import seating
from games.tables.actions.people import is_from_another_day
from games.tables.line import SECOND, table_for
from games.tables.policy import POLICIES, Company, Right, kinds_where
from games.tables.state import Person, TableState
from games.tables.store import change_table, states_of
from lobby.models import Member, Noticeboard

from . import evenings, members, owning, turn_alerts

_BLANK = Noticeboard()


class Listed(NamedTuple):
    id: str
    board: Noticeboard
    evening: datetime | None
    tonight: bool
    kind: str
    practice: bool  # a puzzle that is being played out, or a deal that is tried again
    started_at: datetime | None  # its running match


@dataclass(frozen=True)
class MyTable:
    id: str
    url: str
    company: Company
    host: str  # whom it is called after
    name: str
    level: str  # of its bots, if the player is alone with them
    practice: bool
    started_at: datetime | None
    pinned: str
    evening: datetime | None
    weekly: bool
    tonight: bool
    coming: list[Member]
    is_coming: bool
    present: list[str]  # the others who are there now
    in_match: bool  # the player has a place in one that is running
    your_turn: bool  # and other people are waiting
    score: tuple[int, ...]  # us, them
    permanent: bool
    owns: bool
    may_drop: bool


def my_tables(player: Player, most: int, leaving_out: Collection[str] = ()) -> list[MyTable]:
    """The first few, without practice or those kinds of table."""
    listed = [each for each in listed_for(player) if not each.practice and each.kind not in leaving_out]
    return describe(player, listed[:most])


def listed_for(player: Player) -> list[Listed]:
    """A player's tables: tonight's first, then running matches, then those with someone there, then by last use."""
    kept = Q(table__kind__in=kinds_where(lambda policy: policy.permanent))
    inviting = Q(table__kind__in=kinds_where(lambda policy: Right.INVITE in policy.rights))
    memberships = player.memberships.filter(kept | Q(inviting | Q(table__playing=True), involved=True))
    memberships = memberships.filter(table__closed=False).exclude(table__kind=SECOND.kind)
    boards = {board.table_id: board for board in Noticeboard.objects.filter(table__in=memberships.values("table"))}
    running = Match.objects.filter(table__in=memberships.values("table"), ended_at=None)
    matches = {match.table_id: match for match in running.only("table_id", "origin", "started_at")}
    columns = ("table_id", "involved", "table__playing", "table__live", "table__kind")
    found = []
    for table_id, involved, playing, live, kind in memberships.order_by("-table__used_at").values_list(*columns):
        board = boards.get(table_id, _BLANK)
        evening = evenings.next_evening(board)
        tonight = evening is not None and evenings.is_tonight(evening)
        order = (not tonight, evening if tonight else None, not (involved and playing), POLICIES[kind].solo, not live)
        match = matches.get(table_id)
        practice = match is not None and match.origin == Match.Origin.PRACTICE
        listed = Listed(table_id, board, evening, tonight, kind, practice, match.started_at if match else None)
        found.append((order, listed))
    return [listed for _order, listed in sorted(found, key=lambda each: each[0])]


def describe(player: Player, listed: list[Listed]) -> list[MyTable]:
    states = {row.id: table for row, table in states_of(Table.objects.filter(id__in=[each.id for each in listed]))}
    return [_described(player, each, states[each.id]) for each in listed if each.id in states]


def _described(player: Player, listed: Listed, table: TableState) -> MyTable:
    own = table_for(table, player.pk)
    # An old match must not hide who is there now, or the next evening.
    match = own.running if player.pk in own.people and not is_from_another_day(own) else None
    score = match.score.counted(match.rules) if match else (0, 0)
    there = {person.id: person for person in (*table.present, *(table.other.seats if table.other else ())) if person}
    host = table.usual_host or table.host
    family = members.Family(table.id) if table.policy.permanent else None
    member = family and family.member_of(player.pk)
    coming = evenings.who_is_coming(table.id, listed.evening) if listed.evening else []
    return MyTable(
        id=table.id,
        url=reverse("table", args=[table.id]),
        company=table.policy.company,
        host=family.owners[0].name if family and family.owners else host.name if host else "",
        name=listed.board.name or hooks.purpose_of(table).title(table),
        level=next((seat.bot for seat in table.seats if seat.bot and table.policy.solo), ""),
        practice=listed.practice,
        started_at=listed.started_at,
        pinned=listed.board.pinned,
        evening=listed.evening,
        weekly=listed.board.weekly,
        tonight=listed.tonight,
        coming=coming,
        is_coming=member in coming,
        present=[person.name for person in there.values() if person.id != player.pk],
        in_match=match is not None and not own.is_in_line(player.pk),
        your_turn=match is not None and turn_alerts.awaited_player(own) == player.pk and len(own.people) > 1,
        score=score[::-1] if pair_of(own.place_of(player.pk) or 0) else score,
        permanent=table.policy.permanent,
        owns=bool(member and member.owner),
        may_drop=may_drop(table),
    )


def may_drop(table: TableState) -> bool:
    """Whether a table can be dropped from the list. Where leaving has a cost, it is done at the table."""
    may_leave = table.allows(Right.STAND) and not (table.policy.leaving_counts and table.running)
    return may_leave or table.policy.disposable


@transaction.atomic
def drop(table: TableState, player: Player) -> None:
    """Their results stay in its standings, and its link lets them in again."""
    if not may_drop(table):
        raise RefusedError("in_match", _("That has to wait until the match is over."))
    table_ids = list(dict.fromkeys([table.id, table_for(table, player.pk).id]))
    for table_id in table_ids:
        change_table(table_id, lambda each: seating.leave(each, Person.of(player)))
    Membership.objects.filter(table_id__in=table_ids, player=player).delete()
    if table.policy.permanent:
        with members.changing(table.id) as family:
            if member := family.member_of(player.pk):
                owning.remove(family, member, by_choice=True)
    events.recheck(player.pk)
