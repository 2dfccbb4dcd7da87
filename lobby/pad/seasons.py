"""Sending a match that was played with real cards to a family's season."""

from datetime import datetime, timedelta
from typing import Annotated, Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec import Meta, Struct

from games.common.refusals import RefusedError
from games.models import Player
from games.players import limits
from lobby.tables import members, noticeboards, results

_Figure = Annotated[int, Meta(ge=0, le=30_000)]
_ByPair = tuple[_Figure, _Figure]
_LONGEST_WAIT = timedelta(days=365)


class PadMatch(Struct):
    """Phones may send this from any earlier release, so a new field needs a default."""

    id: Annotated[str, Meta(pattern=r"^[\d-]{1,44}\Z")]  # so that it counts once, however late it is sent again
    at: Annotated[datetime, Meta(tz=True)]
    place: Annotated[str, Meta(pattern=r"^[\w/-]{1,100}\Z")]
    score: _ByPair  # as the rules count it
    games: _ByPair
    sweeps: _ByPair
    seats: tuple[int | None, int | None, int | None, int | None]  # members' ids


def places_of(player: Player) -> list[dict[str, Any]]:
    return [
        {
            "id": family.table_id,
            "name": noticeboards.board_of(family.table_id).name or ", ".join(each.name for each in family.members[:4]),
            "members": [{"id": each.pk, "name": each.name} for each in family.members if each.name],
        }
        for family, member in members.members_of(player)
        if member.known and not member.removed and len(family.members) > 1
    ]


def send(player: Player | None, match: PadMatch) -> None:
    if player is None or match.place not in {place["id"] for place in places_of(player)}:
        raise RefusedError("not_member", _("Open that table's link on this phone, and send it again."), status=403)
    limits.spend(limits.Limit.TABLE_EDITS, player.pk)
    now, (ours, theirs) = timezone.now(), match.score
    results.record_real_cards(
        match.place,
        match.seats,
        key=match.id,
        winner=None if ours == theirs else int(theirs > ours),
        score=match.score,
        games=match.games,
        sweeps=match.sweeps,
        played_at=match.at if now - _LONGEST_WAIT < match.at < now else now,  # a phone's clock may be wrong
    )
