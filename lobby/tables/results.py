"""Recording a finished match in a family's season, for the members who really played it."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Match
from games.rules import SEATS, pair_of
from games.tables import line
from games.tables.state import MatchState, TableState
from lobby.models import Member, Season, SeasonResult

from .members import Family, changing

ByPair = tuple[int, int]


def current_season(table_id: str) -> int:
    return Season.objects.filter(table_id=table_id).count() + 1


def record_real_cards(
    table_id: str,
    seats: Sequence[int | None],
    *,
    key: str = "",
    winner: int | None,
    score: ByPair,
    games: ByPair,
    sweeps: ByPair = (0, 0),
    played_at: datetime | None = None,
) -> SeasonResult:
    """Add a match to the season being played. `seats` has four members' ids, or None for someone who is not one.

    It replaces one with its `key`, since a pad that never heard our answer may have been corrected.
    """
    with changing(table_id) as family:
        earlier = SeasonResult.objects.filter(table_id=table_id, key=key).first() if key else None
        outcome = _outcome(seats, winner, score, games, sweeps)
        if earlier and all(getattr(earlier, name) == value for name, value in outcome.items()):
            return earlier
        if earlier and earlier.season != current_season(table_id):
            raise RefusedError("season_closed", _("That match already counts in a season that is closed."))
        named = [member for member in seats if member is not None]
        are_members = set(named) <= {member.pk for member in family.members}
        if len(seats) != len(SEATS) or not are_members or len(set(named)) != len(named) or len(named) < 2:
            raise RefusedError("not_two", _("Choose at least two different members of the table."))
        if earlier:
            return SeasonResult.objects.update_or_create(pk=earlier.pk, defaults=outcome)[0]
        return _create(table_id, **outcome, real_cards=True, key=key, played_at=played_at or timezone.now())


def match_played(table: TableState, match: MatchState, stayed: Collection[int]) -> None:
    """Record a match that was played to its end here, if at least two members played cards in it.

    Each seat counts for the member who played most of its cards, unless a bot played more. A loss also counts for
    anyone else who played in that pair, except someone who came in late and stayed to the end.
    """
    family, row = Family(line.main_id_of(table)), Match.objects.get(replay_id=match.id)
    played = [_cards_by_member(family, match.cards_played.get(seat, {})) for seat in SEATS]
    everyone = {member for cards in played for member in cards}
    if len(everyone) < 2:
        return

    starters = row.participants.filter(starter=True).values_list("player", flat=True)
    spared = {family.past_or_present(each) for each in stayed} - {family.past_or_present(each) for each in starters}
    lost = [seat for seat in SEATS if match.winner not in (None, pair_of(seat))]
    losers = {member for seat in lost for member in played[seat] if member not in spared}
    seats: list[Member | None] = [None for _ in SEATS]
    for seat in sorted(SEATS, key=lambda seat: seat not in lost):
        by_bot = 10 * len(match.results) - sum(match.cards_played.get(seat, {}).values())
        for member, cards in played[seat].most_common(1):
            if cards >= by_bot and member not in seats and (seat in lost or member not in losers):
                seats[seat] = member

    # By the row that each played under, so that two joined rows can be parted again.
    players = (player for cards in match.cards_played.values() for player in cards if player in family.row_of_player)
    rows = {family.past_or_present(player): family.row_of_player[player] for player in players}
    score = row.score_0, row.score_1
    games = score if row.games_0 is None or row.games_1 is None else (row.games_0, row.games_1)
    seated = [rows[member] if member else None for member in seats]
    _create(
        family.table_id,
        **_outcome(seated, match.winner, score, games, (row.sweeps_0, row.sweeps_1)),
        match=row,
        walked_out=sorted(rows[member] for member in losers.difference(seats)) or None,
    )
    if any(member.known for member in everyone):
        Member.objects.filter(pk__in=[member.pk for member in everyone], known=False, removed=False).update(known=True)


def members_in(family: Family) -> Iterator[set[int]]:
    """For each of the table's results, the ids of the members in it."""
    whole = {row: family.whole(row).pk for row in family.rows}
    for seats, walked_out in SeasonResult.objects.filter(table_id=family.table_id).values_list("seats", "walked_out"):
        yield {whole[row] for row in (*seats, *(walked_out or ())) if row in whole}


def has_results(family: Family, member: Member) -> bool:
    return any(member.pk in members for members in members_in(family))


def have_met(family: Family, one: Member, other: Member) -> bool:
    return any({one.pk, other.pk} <= members for members in members_in(family))


def _cards_by_member(family: Family, by_player: dict[int, int]) -> Counter[Member]:
    cards = Counter[Member]()
    for player, count in by_player.items():
        if member := family.past_or_present(player):
            cards[member] += count
    return cards


def _outcome(
    seats: Sequence[int | None], winner: int | None, score: ByPair, games: ByPair, sweeps: ByPair
) -> dict[str, object]:
    figures = {"score": score, "games": games, "sweeps": sweeps}
    by_side = {f"{name}_{pair}": by_pair[pair] for name, by_pair in figures.items() for pair in (0, 1)}
    return {"seats": list(seats), "winner": winner, **by_side}


def _create(table_id: str, **fields: object) -> SeasonResult:
    return SeasonResult.objects.create(table_id=table_id, season=current_season(table_id), **fields)
