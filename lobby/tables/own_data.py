"""What families' tables hold of a player, and what becomes of it when they sign in or delete their data."""

from contextlib import suppress
from typing import Any

from games.common.refusals import RefusedError
from games.models import Player
from lobby.models import Member, MemberPlayer, SeasonResult

from . import owning, results
from .members import changing, members_of, update

_EXPORTED = ("season", "played_at", "real_cards", "counted", "winner", "score_0", "score_1")


def data_of(player: Player) -> list[dict[str, Any]]:
    """The personal link is left out, since a downloaded file is easily passed on."""
    found = []
    for family, member in members_of(player):
        rows = {row for row in family.rows if family.whole(row) == member}
        played = []
        for result in SeasonResult.objects.filter(table_id=family.table_id).values("seats", "walked_out", *_EXPORTED):
            seat = next((at for at, row in enumerate(result["seats"]) if row in rows), None)
            if seat is not None or rows.intersection(result["walked_out"] or ()):
                played.append({"seat": seat, **{name: result[name] for name in _EXPORTED}})
        fields = {name: getattr(member, name) for name in ("name", "owner", "removed", "coming_to", "seen_at")}
        found.append({"table_id": family.table_id, **fields, "results": played})
    return found


def merge(guest: Player, account: Player) -> None:
    """The account becomes the member that the guest is. If it is another member already, the two rows are joined."""
    for family, theirs in members_of(guest):
        own = family.past_or_present(account.pk)
        if own is None:
            row = family.row_of_player[guest.pk]
            MemberPlayer.objects.create(table_id=family.table_id, player=account, member_id=row)
            update(theirs, name=family.free_name(account.name, theirs))
        elif own != theirs and results.have_met(family, own, theirs):  # two people who share a phone
            if theirs.owner and family.players_of(theirs) == [guest.pk]:
                update(own, owner=True, known=True, removed=False)
        elif own != theirs:
            owning.join(own, theirs)


def forget(player: Player) -> None:
    """For a player who deletes their data. Their results stay, under no name."""
    for family, member in members_of(player):
        rows = [row for row in family.rows if family.whole(row) == member]
        Member.objects.filter(pk__in=rows).update(name="", coming_to=None)
        if family.players_of(member) == [player.pk]:
            with suppress(RefusedError), changing(family.table_id) as latest:  # closed
                owning.remove(latest, latest.whole(member.pk))
