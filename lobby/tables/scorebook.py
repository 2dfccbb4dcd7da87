"""A table's finished matches, in the little that its standings need of them.

A job keeps a copy of the older ones in one row, so that years of matches are one read. Nothing in the copy goes out of
date: it has one participant of each player, which says who that player is now.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Count, F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from msgspec import DecodeError, Struct, msgpack
from numpy.typing import NDArray

from games import clock
from games.models import Deal, Ending, Match, Participant, Table
from games.rules import SEATS
from games.tables.line import SecondTable
from games.tables.policy import PRIVATE
from lobby.models import ScorebookCopy

COPY = "scorebook"
BOT, UNKNOWN = -1, 0  # in place of a player's id
MOST_UNCOPIED = 50
_SETTLED = timedelta(minutes=1)  # by then, every match that ended earlier has been committed
_AT_ONCE = 500

WHO = Coalesce("player_id", "former_player", output_field=Participant._meta.get_field("former_player"))

# In an array, since a Python object for each of some thousands of matches takes longer than a page may.
_MATCH = np.dtype(
    [
        ("id", "<i8"),
        ("ended_at", "<M8[us]"),
        ("players", "<i8", 4),  # by seat, the first to have it
        ("won", "?", 2),  # these three by pair
        ("games", "<i4", 2),
        ("sweeps", "<i2", 2),
    ]
)


class SharedSeat(Struct, array_like=True):
    """One that changed hands in a match."""

    index: int  # of the match, in `Scorebook.matches`
    seat: int
    deals: dict[int, int]  # how many each player had it for, in the order they came


class Scorebook(Struct):
    packed: bytes = b""
    shared_seats: list[SharedSeat] = []
    participants: dict[int, int] = {}  # by player

    @property
    def matches(self) -> NDArray[Any]:
        """The oldest first."""
        return np.frombuffer(self.packed, _MATCH)

    def count_until(self, moment: datetime) -> int:
        return int(self.matches["ended_at"].searchsorted(_in_array(moment), "right"))


class _Stint(NamedTuple):
    player: int
    from_deal: int


def scorebook_of(table_id: str) -> Scorebook:
    book = _copy_of(table_id)
    rows = _uncopied(timezone.now(), table_id, book)
    if len(rows) > MOST_UNCOPIED:
        clock.wake(COPY, table_id)
    _add_all(book, rows)
    return book


def match_ended(match: Match) -> None:
    table_id = match.purpose if match.opener == SecondTable.name else match.kind == PRIVATE.kind and match.table_id
    if table_id and match.ending == Ending.WON:
        clock.wake(COPY, table_id)


def renew_copy(table_id: str) -> None:
    book = _copy_of(table_id)
    rows = _uncopied(timezone.now() - _SETTLED, table_id, book)
    if len(rows) >= MOST_UNCOPIED and Table.objects.filter(id=table_id).exists():
        _add_all(book, rows)
        ScorebookCopy.objects.update_or_create(table_id=table_id, defaults={"book": msgpack.encode(book)})


def _copy_of(table_id: str) -> Scorebook:
    """One that cannot be read is made again."""
    for stored in ScorebookCopy.objects.filter(table_id=table_id).values_list("book", flat=True):
        with suppress(DecodeError):
            return msgpack.decode(stored, type=Scorebook)
    return Scorebook()


def _uncopied(moment: datetime, table_id: str, book: Scorebook) -> list[Any]:
    """Its second table's matches count, and none from while it was open to strangers."""
    here = Q(table_id=table_id, kind=PRIVATE.kind) | Q(opener=SecondTable.name, purpose=table_id)
    matches = Match.objects.filter(here, ending=Ending.WON, ended_at__lte=moment).order_by("ended_at", "id")
    if book.packed:
        matches = matches.filter(ended_at__gt=book.matches["ended_at"][-1].item().replace(tzinfo=UTC))
    games = (Coalesce(f"games_{pair}", F(f"score_{pair}")) for pair in (0, 1))
    return list(matches.values_list("id", "ended_at", "winner", *games, "sweeps_0", "sweeps_1"))


def _add_all(book: Scorebook, rows: list[Any]) -> None:
    for start in range(0, len(rows), _AT_ONCE):
        _add(book, rows[start : start + _AT_ONCE])


def _add(book: Scorebook, rows: list[Any]) -> None:
    indexes = {row[0]: index for index, row in enumerate(rows, len(book.matches))}
    stints: dict[tuple[int, int], list[_Stint]] = defaultdict(list)
    sat = Participant.objects.filter(match__in=indexes).values_list("id", "match_id", "seat", "from_deal", WHO, "bot")
    for participant, match, seat, from_deal, player, bot in sat:
        stints[match, seat].append(_Stint(BOT if bot else player or UNKNOWN, from_deal))
        if player:
            book.participants.setdefault(player, participant)
    shared = {place: each for place, each in stints.items() if len(each) > 1}
    played = Deal.objects.filter(match__in={match for match, _seat in shared}).order_by()
    deals = dict(played.values_list("match").annotate(Count("id")))
    for (match, seat), each in shared.items():
        book.shared_seats.append(SharedSeat(indexes[match], seat, _deals_of_each(each, deals.get(match, 1))))
    added = []
    for match, ended_at, winner, *figures in rows:
        players = [stints[match, seat][0].player if stints[match, seat] else UNKNOWN for seat in SEATS]
        added.append((match, _in_array(ended_at), players, (winner == 0, winner == 1), figures[:2], figures[2:]))
    book.packed += np.array(added, _MATCH).tobytes()


def _deals_of_each(stints: list[_Stint], deals: int) -> dict[int, int]:
    played = Counter[int]()
    for stint, end in zip(stints, [*(each.from_deal for each in stints[1:]), deals + 1], strict=True):
        played[stint.player] += end - stint.from_deal
    return dict(played)


def _in_array(moment: datetime) -> np.datetime64:
    return np.datetime64(moment.astimezone(UTC).replace(tzinfo=None), "us")
