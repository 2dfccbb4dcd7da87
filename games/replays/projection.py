"""The data for a replay's page. The browser knows no rules, so winners and points are worked out here."""

from dataclasses import asdict
from itertools import accumulate
from typing import Any

from games import rules
from games.models import Participant, Player, Review
from games.records import Proof
from games.rules.values import rules_view
from games.tables.projection import ending_view, score_view

from .reading import Replay, proof_of
from .sitters import seat_of, seated_for


def replay_view(replay: Replay) -> dict[str, Any]:
    match = replay.match
    return {
        "id": match.replay_id,
        "origin": match.origin,
        "rules": rules_view(match.house_rules),
        "ending": ending_view(match.ending, match.winner),
        "winner": None if match.origin == match.Origin.PRACTICE else replay.played.winner,
        "scores": [score_view(score, match.house_rules) for score in replay.scores],
        "deals": [_deal_view(replay, index) for index in range(len(replay.deals))],
    }


def _deal_view(replay: Replay, index: int) -> dict[str, Any]:
    stored, deal = replay.deals[index], replay.played.deals[index]
    return {
        "number": stored.number,
        "seats": [_seat_view(replay, each) for each in seated_for(replay.participants, stored.number)],
        "dealer": deal.dealer,
        "turned": deal.turned,
        "hands": deal.hands,
        "tricks": [{"leader": trick.leader, "cards": trick.cards, "winner": trick.winner} for trick in deal.tricks],
        "points": list(accumulate(deal.tricks, _add_points, initial=(0, 0))),
        "by_bot": stored.by_bot.split(),
        "result": asdict(replay.played.results[index]),
        "proof": _proof_view(proof_of(stored), deal),
    }


def _add_points(points: tuple[int, int], trick: rules.Trick) -> tuple[int, int]:
    first, second = points
    return (first, second + trick.points) if rules.pair_of(trick.winner) else (first + trick.points, second)


def _seat_view(replay: Replay, participant: Participant | None) -> dict[str, Any]:
    if participant is None or participant.bot:
        return {"player": None, "bot": participant.bot if participant else None}
    return {"player": {"id": participant.seat, "name": replay.names[participant]}, "bot": None}


def _proof_view(proof: Proof | None, deal: rules.Deal) -> dict[str, Any] | None:
    if proof is None:
        return None
    return {"holds": proof.fault(deal) is None, "seats": [seat for seat in rules.SEATS if proof.secrets[seat + 1]]}


def reportable(replay: Replay) -> dict[int, str]:
    """The people who can be reported, by player id."""
    return {each.player_id: name for each, name in replay.names.items() if each.player_id}


def reader_view(replay: Replay, reader: Player | None) -> dict[str, Any]:
    """Where the reader sat in each deal, and whether there is a review to fetch."""
    return {
        "seats": [seat_of(replay.participants, reader.pk, deal.number) if reader else None for deal in replay.deals],
        "reviewed": Review.objects.filter(match=replay.match).exists(),
    }
