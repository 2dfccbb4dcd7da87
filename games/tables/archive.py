"""The rows that outlive a table: matches, who played them, and each deal once it is no longer being played.

Nothing else makes them, for a table or from a record.
"""

from collections.abc import Collection, Sequence
from dataclasses import asdict
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games import rules
from games.bots import Level
from games.common.text import MAX_NAME_LENGTH, is_numbered, search_keys, tidy
from games.models import Deal, Ending, Match, Participant, Player
from games.records import Proof, Record

from . import hooks
from .policy import match_policy
from .sources import FAIR_SHUFFLE, FairShuffle, GivenPacks, Position, Source
from .state import DealState, MatchState, Person, Purpose

_SOURCES = {FairShuffle: "shuffle", GivenPacks: "packs", Position: "position"}
_HIGHEST_SCORE = 2**31 - 1  # the column's limit, which doubled ties can pass


def open_match(
    match: MatchState, table_id: str, kind: str, deals: Source = FAIR_SHUFFLE, purpose: Purpose | None = None
) -> None:
    origin = Match.Origin.PRACTICE if match.practice else Match.Origin.PLAYED
    Match.objects.create(
        replay_id=match.id,
        table_id=table_id,
        kind=kind,
        origin=origin,
        unlisted=not match_policy(origin, kind).listed,
        source=_SOURCES[type(deals)],
        opener=purpose.name if purpose else "",
        purpose=purpose.key if purpose else "",
        visible_from=None if isinstance(deals, FairShuffle) else deals.secret_until,
        rules=asdict(match.rules),
        rated=match.rated,
        started_at=timezone.now(),
    )


def enrol(match_id: str, arrivals: dict[int, Person | Level], from_deal: int, *, starters: bool) -> None:
    match = Match.objects.only("id").get(replay_id=match_id)
    players = Player.objects.in_bulk([who.id for who in arrivals.values() if isinstance(who, Person)])
    rows = []
    for seat, who in arrivals.items():
        row = Participant(match=match, seat=seat, from_deal=from_deal, starter=starters)
        if not isinstance(who, Person):
            row.bot = who
        elif player := players.get(who.id):
            row.player, row.name = player, who.name if is_numbered(who.name) else player.name
        rows.append(row)
    Participant.objects.bulk_create(rows)


def rename(match_id: str, player_id: int, name: str) -> None:
    Participant.objects.filter(match__replay_id=match_id, player_id=player_id).update(name=name)


def store_deal(match_id: str, deal: DealState) -> None:
    match = Match.objects.only("id").get(replay_id=match_id)
    _deal_row(match, deal.number, deal.position, deal.by_bot, deal.proof).save()


def mark_left(match_id: str, seat: int, player_id: int, *, counted: bool) -> None:
    """Record that a player left a match.

    A rated seat changes hands only by being carried, so its earlier players are the same person and leave too.
    """
    match = Match.objects.get(replay_id=match_id)
    sat_there = match.participants.filter(seat=seat, bot="")
    leaving = sat_there if match.rated else sat_there.filter(player_id=player_id)
    leaving.update(left=True)
    if counted:
        for leaver in sorted({player_id, *filter(None, leaving.values_list("player_id", flat=True))}):
            hooks.lobby.seat_abandoned(match, leaver)


def disown(match_id: str, seat: int, player_id: int) -> None:
    """The seat is no longer part of the player's history."""
    Participant.objects.filter(match__replay_id=match_id, seat=seat, player_id=player_id).update(player=None, name="")


def close_match(match: MatchState) -> None:
    row = Match.objects.get(replay_id=match.id)
    row.ended_at, row.ending, row.winner = timezone.now(), match.ending or "", match.winner
    _copy_score(row, match.score, match.results)
    row.with_bots = row.participants.exclude(bot="").exists() or row.participants.filter(player__program=True).exists()
    row.save()
    announce_end(row)


def announce_end(match: Match) -> None:
    _index_participants(match)
    for tell in hooks.lobby.match_ended:
        tell(match)
    hooks.purpose_named(match.opener).match_ended(match)


def list_match(match_id: str) -> None:
    Match.objects.filter(replay_id=match_id).update(unlisted=False)


def unlist_matches(table_id: str, kind: str) -> None:
    """Make a table's matches private, and those of its second table."""
    Match.objects.filter(table_id=table_id, kind=kind).update(unlisted=True)
    purposes = [purpose.name for purpose in hooks.lobby.purposes]
    Match.objects.filter(opener__in=purposes, purpose=table_id).update(unlisted=True)


@transaction.atomic
def store_record(record: Record, importer: Player) -> Match:
    played, now = record.match, timezone.now()
    match = Match(
        origin=Match.Origin.IMPORTED,
        importer=importer,
        played_on=record.date,
        visible_from=_secret_until(played),
        rules=asdict(played.rules),
        started_at=now,
        ended_at=now,
        ending=Ending.WON if played.is_over else Ending.STOPPED,
        winner=played.winner,
    )
    _copy_score(match, played.score, played.results)
    match.save()
    names = [tidy(tidy(name or "")[:MAX_NAME_LENGTH]) for name in record.players]
    Participant.objects.bulk_create(
        Participant(match=match, seat=seat, name=name, starter=True) for seat, name in enumerate(names) if name
    )
    deals = zip(played.deals, record.bot_cards, record.proofs, strict=True)
    Deal.objects.bulk_create(_deal_row(match, number, *deal) for number, deal in enumerate(deals, 1))
    return match


@transaction.atomic
def store_device_match(
    replay_id: str,
    played: rules.Match,
    player: Player,
    bots: Sequence[Sequence[str | None]],
    started: datetime,
    ended: datetime,
) -> None:
    """`bots` has each deal's levels by seat, and None for the player's. Nobody is told: the match counts nowhere."""
    match = Match(
        replay_id=replay_id,
        origin=Match.Origin.DEVICE,
        visible_from=_secret_until(played),
        rules=asdict(played.rules),
        started_at=started,
        ended_at=ended,
        ending=Ending.WON,
        winner=played.winner,
        with_bots=True,
    )
    _copy_score(match, played.score, played.results)
    match.save()
    rows = []
    for at, levels in enumerate(bots):
        for seat, level in enumerate(levels):
            if at == 0 or level != bots[at - 1][seat]:
                who = {"bot": level} if level else {"player": player, "name": player.name}
                rows.append(Participant(match=match, seat=seat, from_deal=at + 1, starter=at == 0, **who))
    Participant.objects.bulk_create(rows)
    Deal.objects.bulk_create(_deal_row(match, number, deal, (), None) for number, deal in enumerate(played.deals, 1))
    _index_participants(match)


def _secret_until(played: rules.Match) -> datetime | None:
    """A match from outside may hold deals that others have yet to play here."""
    return max(filter(None, (purpose.secret_until(played.deals) for purpose in hooks.lobby.purposes)), default=None)


def _deal_row(match: Match, number: int, deal: rules.Deal, by_bot: Collection[rules.Card], proof: Proof | None) -> Deal:
    return Deal(
        match=match,
        number=number,
        dealer=deal.dealer,
        hands=" ".join(card for hand in deal.hands for card in hand),
        turned=deal.turned,
        played=" ".join(deal.played),
        by_bot=" ".join(card for card in deal.played if card in by_bot),
        proof=asdict(proof) if proof else None,
    )


def _copy_score(match: Match, score: rules.Score, results: Sequence[rules.DealResult]) -> None:
    sweepers = [result.winner for result in results if result.sweep]
    match.score_0, match.score_1 = (min(each, _HIGHEST_SCORE) for each in score.counted(match.house_rules))
    if match.house_rules.counts_card_points:
        match.games_0, match.games_1 = (min(each, _HIGHEST_SCORE) for each in score.games)
    match.sweeps_0, match.sweeps_1 = sweepers.count(0), sweepers.count(1)


def _index_participants(match: Match) -> None:
    if match.ending != Ending.WON:
        return
    people = list(match.participants.filter(bot=""))
    for person in people:
        person.ended_at, person.search_keys = match.ended_at, search_keys(person.name)
        person.with_bots, person.with_sweep = match.with_bots, match.sweeps_0 + match.sweeps_1 > 0
    Participant.objects.bulk_update(people, ["ended_at", "with_bots", "with_sweep", "search_keys"])
