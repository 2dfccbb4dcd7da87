"""The rows that outlive a table: its matches, who played them, and each deal once it is no longer being played."""

from dataclasses import asdict

from django.utils import timezone

from games import hooks
from games.bots import Level
from games.models import Deal, Match, Participant, Player

from .state import DealState, Kind, MatchState, Person


def open_match(match: MatchState, table_id: str, kind: Kind) -> None:
    Match.objects.create(
        replay_id=match.id,
        table_id=table_id,
        kind=kind,
        origin=Match.Origin.PRACTICE if match.practice else Match.Origin.PLAYED,
        rated=match.rated,
        started_at=timezone.now(),
        **asdict(match.rules),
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
            row.player, row.name = player, player.name
        rows.append(row)
    Participant.objects.bulk_create(rows)


def store_deal(match_id: str, deal: DealState) -> None:
    Deal.objects.create(
        match=Match.objects.only("id").get(replay_id=match_id),
        number=deal.number,
        dealer=deal.dealer,
        hands=" ".join(card for hand in deal.hands for card in hand),
        turned=deal.turned,
        played=" ".join(deal.played),
        by_bot=" ".join(deal.by_bot),
        proof=asdict(deal.proof) if deal.proof else None,
    )


def mark_left(match_id: str, seat: int, player_id: int, *, counted: bool) -> None:
    """A rated seat changes hands only by being carried, so whoever had it before is the same person, and leaves too."""
    match = Match.objects.get(replay_id=match_id)
    sat_there = match.participants.filter(seat=seat, bot="")
    leaving = sat_there if match.rated else sat_there.filter(player_id=player_id)
    leaving.update(left=True)
    if counted:
        for leaver in sorted({player_id, *filter(None, leaving.values_list("player_id", flat=True))}):
            hooks.seat_abandoned.send(None, match=match, player_id=leaver)


def close_match(match: MatchState, *, unlisted: bool) -> None:
    row = Match.objects.get(replay_id=match.id)
    sweepers = [result.winner for result in match.results if result.sweep]
    row.ended_at, row.ending, row.winner = timezone.now(), match.ending or "", match.winner
    row.score_0, row.score_1 = match.score.games
    row.sweeps_0, row.sweeps_1 = sweepers.count(0), sweepers.count(1)
    row.with_bots = row.participants.exclude(bot="").exists()
    row.unlisted = unlisted or match.practice
    row.save()
    hooks.match_ended.send(None, match=row)


def unlist_matches(table_id: str) -> None:
    Match.objects.filter(table_id=table_id, kind=Kind.PRIVATE).update(unlisted=True)
