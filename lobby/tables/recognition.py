"""Coming back in a browser that the table does not know, and agreeing on a new owner.

Only an owner, or members whom the family knows, can say yes. So a name and the invite are never enough.
"""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.clock.uptime import cutoff
from games.common.refusals import RefusedError
from games.common.text import is_numbered, name_key, without_number
from games.models import Membership, Player
from games.runtime import events
from games.tables import line, renaming
from games.tables.actions import seating
from games.tables.state import Person, TableState
from games.tables.store import change_table, read_table
from lobby.models import Member, MemberPlayer, MemberRequest

from . import invites, owning
from .members import Family, both_ids, changing, connected_players, update, who_is_there
from .results import has_results, have_met

OWNERS_AWAY = timedelta(days=90)  # after which the members may agree on another
REQUEST_LASTS = timedelta(hours=1)  # later, whoever says yes would no longer know who had asked
_ENOUGH = 2  # members who agree, unless there are fewer


def arrive(table: TableState, player: Player) -> TableState:
    """A browser opens the main table: it gets its member's place, if the one that had it is disconnected."""
    family = Family(table.id)
    member = family.member_of(player.pk)
    if member is None:
        return table
    if abs(timezone.now() - member.seen_at) > timedelta(days=1):
        update(member, seen_at=timezone.now())
    others = set(family.players_of(member)) - {player.pk}
    if others.isdisjoint({*table.people, *table.elsewhere}) or not others.isdisjoint(connected_players(table)):
        return table
    with suppress(RefusedError):  # such as when this browser has seen another hand
        play_here(table.id, player)
    return read_table(table.id)


def play_here(table_id: str, player: Player) -> None:
    with changing(table_id) as family:
        _bring_place(family, player)


def keep_one_place(table_id: str, member: Member) -> None:
    """After two rows are joined, each of which may have had a place at the table."""
    family, table = Family(table_id), read_table(table_id)
    here = connected_players(table).intersection(family.players_of(member))
    if player := Player.objects.filter(pk__in=here).order_by("pk").last():
        with suppress(RefusedError):  # such as when this browser has seen another hand
            _bring_place(family, player)


def use_link(member: Member, player: Player) -> None:
    with changing(member.table_id) as family:
        if not Member.objects.filter(pk=member.pk, code=member.code).exists():
            raise wrong_link()
        whole = family.whole(member.pk)
        invites.accept(read_table(member.table_id), player)
        _recognise(family, whole, player)
        update(whole, has_link=True)


def no_such_member() -> RefusedError:
    return RefusedError("no_member", _("That person is no longer a member of this table."), status=404)


def wrong_link() -> RefusedError:
    text = _("This link is wrong or has been replaced. Ask an owner of the table for a new one.")
    return RefusedError("unknown", text, status=404)


def become(family: Family, member: Member, player: Player) -> None:
    """Make a player one of a member's. The member that they were is forgotten, if nothing is left of it."""
    before = family.past_or_present(player.pk)
    if before == member:
        return
    _require_not_owner(family, player)
    only_this = before if before and family.players_of(before) == [player.pk] else None
    has_played = only_this is not None and has_results(family, only_this)
    if only_this and has_played and _is_second_row(family, only_this, member):
        owning.join(member, only_this)
    else:
        MemberPlayer.objects.update_or_create(table_id=family.table_id, player=player, defaults={"member": member})
        if only_this and not has_played:
            only_this.delete()
    MemberRequest.objects.filter(member__table=family.table_id, player=player).delete()
    update(member, seen_at=timezone.now())


def _is_second_row(family: Family, row: Member, member: Member) -> bool:
    """Whether it is "Duarte (2)" beside "Duarte". A row under another name may be that of whoever lent the phone."""
    namesakes = is_numbered(row.name) and name_key(without_number(row.name)) == name_key(member.name)
    return namesakes and not have_met(family, row, member)


def namesake_of(family: Family, member: Member) -> Member | None:
    """The member whom this one may really be, having come back as new by mistake."""
    others = [] if member.owner else family.members
    return next((each for each in others if _is_second_row(family, member, each)), None)


def is_deserted(family: Family) -> bool:
    """Whether nobody who could confirm a member has come for months."""
    since = cutoff(OWNERS_AWAY)
    return all(member.seen_at < since for member in family.members if member.known)


def ask_to_be(table_id: str, player: Player, member_id: int) -> None:
    with changing(table_id) as family:
        member = next((each for each in family.members if each.pk == member_id), None)
        if member is None:
            raise no_such_member()
        if member != family.member_of(player.pk):
            _require_not_owner(family, player)
            # One at a time for each member, so that a yes cannot go to the wrong browser.
            if any(
                each.member_id == member.pk and each.player_id not in (None, player.pk)
                for each in open_requests(family)
            ):
                text = _(
                    "Another device is already asking to be %(name)s. If it is not yours, tell the others to say no."
                )
                raise RefusedError("asked_already", text, status=409, name=member.name)
            MemberRequest.objects.filter(member__table=table_id, player=player).delete()
            MemberRequest.objects.create(member=member, player=player)


def withdraw(table_id: str, player: Player) -> None:
    with changing(table_id):
        MemberRequest.objects.filter(member__table=table_id, player=player).delete()


def owners_are_away(family: Family) -> bool:
    since = cutoff(OWNERS_AWAY)
    return all(owner.seen_at < since for owner in family.owners)


def may_ask_to_own(family: Family, member: Member) -> bool:
    nobody_is_known = not any(each.known for each in family.members)
    return not member.owner and (member.known or nobody_is_known) and owners_are_away(family)


def ask_to_own(table_id: str, player: Player) -> None:
    with changing(table_id) as family:
        member = family.member_of(player.pk)
        if member is None or not may_ask_to_own(family, member):
            raise RefusedError("has_owner", _("That is not possible at this table."), status=403)
        if _vouchers(family, member):
            MemberRequest.objects.get_or_create(member=member, player=None)
        else:
            update(member, owner=True, known=True)


def open_requests(family: Family) -> list[MemberRequest]:
    requests = MemberRequest.objects.filter(member__in=family.members)
    return [
        request
        for request in requests
        if (abs(timezone.now() - request.created_at) < REQUEST_LASTS if request.player_id else owners_are_away(family))
    ]


def may_answer(request: MemberRequest, voter: Member | None, player_id: int | None) -> bool:
    if voter is None or voter.pk in request.agreed or player_id == request.player_id:
        return False
    is_about_them = voter.pk == request.member_id
    return (voter.known or is_about_them) if request.player_id else (voter.known and not is_about_them)


def answer(table_id: str, player: Player, request_id: int, *, agree: bool) -> None:
    """One no ends a request. An answer to one that has ended does nothing."""
    with changing(table_id) as family:
        request = next((each for each in open_requests(family) if each.pk == request_id), None)
        voter = family.member_of(player.pk)
        if request is None or (voter and voter.pk in request.agreed):
            return
        if voter is None or not may_answer(request, voter, player.pk):
            raise RefusedError("not_known", _("Only a member who has played here can answer that."), status=403)
        request.agreed.append(voter.pk)
        member = family.rows[request.member_id]
        if agree and not (voter.owner or voter == member or len(request.agreed) >= _needed(family, member, request)):
            request.save()
            return
        request.delete()
        if agree and request.player:
            _recognise(family, member, request.player)
        elif agree:
            update(member, owner=True)


def _needed(family: Family, member: Member, request: MemberRequest) -> int:
    """How many must agree: two, or one if no more are there. For ownership, all who have come lately count as there."""
    vouchers = _vouchers(family, member, request.player_id)
    if request.player_id and not member.owner:
        return min(len(set(vouchers).intersection(who_is_there(family))), _ENOUGH)
    lately = cutoff(OWNERS_AWAY)
    return min(sum(each.seen_at >= lately for each in vouchers), _ENOUGH)


def _vouchers(family: Family, member: Member, asker: int | None = None) -> list[Member]:
    """The known members who could be expected to answer: not an owner who has been away for months."""
    gone = family.owners if asker is None else []
    return [each for each in family.members if each.known and each not in (member, family.member_of(asker), *gone)]


def _require_not_owner(family: Family, player: Player) -> None:
    if (member := family.member_of(player.pk)) and member.owner:
        text = _("This device is already that of %(name)s, an owner. Use the other person's device.")
        raise RefusedError("is_owner", text, status=409, name=member.name)


def _recognise(family: Family, member: Member, player: Player) -> None:
    become(family, member, player)
    with suppress(RefusedError):  # they are the member all the same
        _bring_place(Family(family.table_id), player)
    if player.is_account:
        update(member, name=family.free_name(player.name, member))
    elif member.name and not (player.named or family.has_account(member)):
        renaming.store_name(player, member.name)
        events.recheck(player.pk)  # or their open page would still ask for a nickname


def _bring_place(family: Family, player: Player) -> None:
    """Move the member's seat or place in the line, and any hosting, from their other browsers to this one."""
    member = family.member_of(player.pk)
    others = set(family.players_of(member)) - {player.pk} if member else set()
    main = read_table(family.table_id)
    for table_id in both_ids(main):
        table = change_table(table_id, partial(_move, others, Person.of(player)))
        if player.pk in table.people:
            Membership.objects.get_or_create(table_id=line.main_id_of(table), player=player)


def _move(others: set[int], person: Person, table: TableState) -> None:
    for other in sorted(others & table.people.keys(), key=table.has_turn):
        if table.has_turn(other) and (table.has_turn(person.id) or person.id in table.elsewhere):
            # They took a place as a newcomer first. Of the two they keep a seat rather than a place in the line.
            keeps_new = table.place_of(person.id) is not None or person.id in table.elsewhere
            seating.stand(table, table.people[other] if keeps_new else person)
        seating.move_place(table, other, person)
