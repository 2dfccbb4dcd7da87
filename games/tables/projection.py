"""What a reader may see of a table. Every field is named here, so nothing leaves by default."""

from datetime import datetime
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from games.models import Ending
from games.records import hash_of
from games.rules import Card, Deal, HouseRules, Score, Trick
from games.rules.scoring import Stake, stake_after
from games.rules.trick import points_by_pair
from games.rules.values import rules_view

from . import line
from .duties import turn_deadline
from .policy import PLAYERS_RIGHTS, VISITORS_RIGHTS, Right
from .state import DealState, MatchState, Person, Seat, Shuffle, TableState
from .tally import tally_of


def _ms(start: datetime, end: datetime) -> int:
    return max(0, int((end - start).total_seconds() * 1000))


def table_view(table: TableState) -> dict[str, Any]:
    claim = table.claim
    return {
        "id": table.id,
        "kind": table.kind,
        "company": table.policy.company,
        "hosted": table.policy.hosted,
        "leaving_counts": table.policy.leaving_counts,
        "rules": rules_view(table.rules),
        "clock": table.clock,
        "hints": table.hints,
        "spectators": table.spectators,
        "unlisted": table.unlisted,
        "public": table.public,
        "pace": table.pace_in_force,
        "host": table.host,
        "paused": table.paused,
        "tally": tally_of(table),
        "watchers": table.watchers,
        "link": table.link,
        "news": table.news,
        "line": _line_view(table) if table.allows(Right.ROTATE) else None,
        "claim": claim and {"seat": claim.seat, "player": claim.person, "voters": table.voters},
    }


def _line_view(table: TableState) -> dict[str, Any]:
    other, shared = table.other, table.main.line if table.main else table.line
    return {
        "people": shared.people,
        "resting": [*table.line.resting, *(other.line.resting if other else ())],
        "offline": [person.id for person in table.line.people if person.id in table.absent],
        "full": line.is_full(table),
        "vacancy": bool(line.seats_to_be_had(table)),
        "rotation": shared.rotation,
        "second_table": shared.second_table,
        "other": other and {"id": other.id, "main": other.is_main, "seats": other.seats, "playing": other.playing},
    }


def seat_view(table: TableState, seat: Seat, now: datetime) -> dict[str, Any]:
    gone_since = table.absent.get(seat.person.id) if seat.person else None
    return {
        "player": seat.person,
        "bot": seat.bot,
        "away": seat.away,
        "offline_ms": _ms(gone_since, now) if gone_since else None,
        "waiting": seat.waiting,
    }


def match_view(
    table: TableState, match: MatchState, now: datetime, standing: dict[str, Any] | None = None
) -> dict[str, Any]:
    deadline = turn_deadline(table)
    return {
        **(standing or standing_view(match)),
        "version": table.version,
        "clock": deadline and {"left_ms": _ms(now, deadline), "total_ms": table.clock * 1000},
        "ready": match.ready,
        "shuffle": match.shuffle and _shuffle_view(match.shuffle),
        "deal": match.deal and _deal_view(match.deal, running=not match.ending),
    }


def standing_view(match: MatchState) -> dict[str, Any]:
    """The part of a match's view that changes only with its phase."""
    score = match.score
    return {
        "id": match.id,
        "rules": rules_view(match.rules),
        "rated": match.rated,
        "practice": match.practice,
        "phase": match.phase,
        **score_view(score, match.rules),
        "results": match.results,
        "winner": None if match.practice else score.winner(match.rules),
        "ending": ending_view(match.ending, match.winner),
    }


def ending_view(ending: str | None, winner: int | None) -> str | None:
    """A reader may count on a match that was `won` having a winner."""
    return "drawn" if ending == Ending.WON and winner is None else ending


def score_view(score: Score, rules: HouseRules) -> dict[str, Any]:
    stake = Stake() if rules.counts_card_points or score.is_over(rules) else stake_after(score.ties, rules)
    ties = 0 if stake == Stake() else score.ties
    return {"score": score.counted(rules), "ties": ties, "stake": {"times": stake.times, "plus": stake.plus}}


def _shuffle_view(shuffle: Shuffle) -> dict[str, Any]:
    return {
        "number": shuffle.number,
        "dealer": shuffle.dealer,
        "server_hash": hash_of(shuffle.secret),
        "hashes": shuffle.hashes if shuffle.sealed_at else None,
    }


def position_view(position: Deal) -> dict[str, Any]:
    """What lies on the table for all to see."""
    tricks, points = _finished(position.tricks)
    return {
        "dealer": position.dealer,
        "turned": position.turned,
        "tricks": tricks,
        "trick": {"leader": position.trick.leader, "cards": position.trick.cards},
        "turn": position.turn,
        "points": points,
    }


@lru_cache(maxsize=4096)
def _finished(tricks: tuple[Trick, ...]) -> tuple[tuple[dict[str, Any], ...], tuple[int, int]]:
    """Their views and their points. Each trick is judged once, not again for every later card."""
    if not tricks:
        return (), (0, 0)
    (earlier, points), last = _finished(tricks[:-1]), tricks[-1]
    gained = points_by_pair([last])
    view = {"leader": last.leader, "cards": last.cards, "winner": last.winner}
    return (*earlier, view), (points[0] + gained[0], points[1] + gained[1])


def _deal_view(deal: DealState, *, running: bool) -> dict[str, Any]:
    view = {
        "number": deal.number,
        **position_view(deal.position),
        "by_bot": deal.by_bot,
        "proof": deal.proof if deal.is_over else None,
    }
    return view if running else {**view, "turn": None}


def may_watch(table: TableState, person: Person | None) -> bool:
    return table.spectators or (person is not None and person.id in table.people)


def own_view(table: TableState, person: Person | None, place: dict[str, Any] | None = None) -> dict[str, Any]:
    """The one part that differs from reader to reader, and the only one with a hand in it."""
    place = place or place_view(table, person)
    return place | _hand_view(table, place)


def only_play_has_changed(before: TableState, table: TableState) -> bool:
    """Then the views of the table, the seats, the match's standing and each reader's place still hold."""
    was, match = before.match, table.match
    if not (was and match) or table.absent or _stage_of(was) != _stage_of(match):
        return False
    return replace(table, match=was, version=before.version) == before


def _stage_of(match: MatchState) -> tuple[object, ...]:
    return match.id, match.phase, len(match.results), match.rated, match.ending


def _hand_view(table: TableState, place: dict[str, Any]) -> dict[str, Any]:
    match, seat = table.running, place["seat"]
    hand: tuple[Card, ...] = ()
    legal: tuple[Card, ...] = ()
    if match and match.deal and seat is not None:
        hand, trick = match.deal.held[seat], match.deal.position.trick
        legal = trick.legal(hand) if trick.turn == seat and not table.paused else ()
    shuffle, taken = match and match.shuffle, place["waiting"] if seat is None else seat
    step = shuffle.wanted_from(taken, place["player"].id) if shuffle and taken is not None else None
    return {"hand": hand, "legal": legal, "shuffle": step}


def place_view(table: TableState, person: Person | None) -> dict[str, Any]:
    player_id = person.id if person else None
    seat = table.seat_of(player_id)
    waiting = table.awaited_seat_of(player_id) if seat is None else None
    place = waiting if seat is None else seat
    hosts = table.host is not None and table.host.id == player_id
    return {
        "player": person,
        "seat": seat,
        "waiting": waiting,
        "host": hosts,
        "may": _rights_of(table, player_id, hosts=hosts, placed=place is not None or table.is_in_line(player_id)),
    }


def _rights_of(table: TableState, player_id: int | None, *, hosts: bool, placed: bool) -> list[str]:
    rights = table.policy.rights
    if not hosts:
        rights &= PLAYERS_RIGHTS if placed else VISITORS_RIGHTS
    if table.match and table.match.rated:
        rights -= {Right.SIT}
    if table.is_borrower(player_id):
        rights -= {Right.PUBLIC}
    return sorted([*rights, "text"] if (hosts or placed) and not table.hushed else rights)
