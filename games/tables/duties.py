"""What a table will do next if nobody acts, and when. It follows from the state alone."""

from datetime import UTC, datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from django.conf import settings

from .policy import WhenEmpty
from .state import DealState, MatchState, Pace, TableState

# Pauses, in seconds at the normal pace, that leave the browser time to show what happened.
BOT_PAUSE = 0.8
AFTER_DEALING = 2.8
AFTER_TRICK = 1.1
BETWEEN_DEALS = 9.0
_PACES = {Pace.SLOW: 1.7, Pace.NORMAL: 1.0, Pace.FAST: 0.55}

SHUFFLE_WAIT = timedelta(seconds=1)  # for missing hashes, and again for missing secrets
GRACE = timedelta(seconds=30)  # before anything is done about someone disconnected
GONE_HOME = timedelta(hours=2)  # someone who is disconnected for this long has left for the day
ANOTHER_DAY = timedelta(hours=6)  # a family's match that has stood still this long is left over
CLAIM_WAIT = timedelta(minutes=2)  # for an answer from a page that may have nobody at it
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


class Task(Enum):
    SEAL = auto()
    DEAL = auto()
    BOT_CARD = auto()
    TIME_OUT = auto()
    PASS_HOST = auto()
    DECIDE_CLAIM = auto()
    GIVE_UP = auto()


class Duty(NamedTuple):
    at: datetime
    task: Task


def next_duty(table: TableState) -> Duty | None:
    if table.closed:
        return None
    if table.present:
        duties = [_in_match(table, table.running) if table.running and not table.paused else None, _for_host(table)]
    else:
        duties = [_when_empty(table)]
    if decided_at := claim_deadline(table):
        duties.append(Duty(decided_at, Task.DECIDE_CLAIM))
    return min(filter(None, duties), key=lambda duty: duty.at, default=None)


def claim_deadline(table: TableState) -> datetime | None:
    """When a claim is decided without those who have not answered."""
    claim = table.claim
    if claim is None:
        return None
    sitter = table.seats[claim.seat].person
    silent = {*claim.agreed, *table.newcomers, claim.person.id, sitter and sitter.id}
    awaited = {person.id for person in table.humans} - silent
    walked_off = {seat.person.id: claim.since for seat in table.seats if seat.person and seat.away}
    gone_since = walked_off | table.absent
    latest = claim.since + CLAIM_WAIT
    if not awaited <= gone_since.keys():
        return latest
    return min(latest, max((gone_since[player] + GRACE for player in awaited), default=_LONG_AGO))


def turn_deadline(table: TableState) -> datetime | None:
    """When the person to play runs out of time, if a clock is running."""
    duty = _in_match(table, table.running) if table.clock and table.running and not table.paused else None
    return duty.at if duty and duty.task is Task.TIME_OUT and table.present else None


def _when_empty(table: TableState) -> Duty | None:
    policy = table.policy
    if policy.when_empty is WhenEmpty.NOTHING or not (table.running or policy.when_empty is WhenEmpty.CLOSE):
        return None
    return Duty(max(table.absent.values(), default=_LONG_AGO) + policy.wait, Task.GIVE_UP)


def _for_host(table: TableState) -> Duty | None:
    gone_since = table.absent.get(table.host.id) if table.host else None
    return Duty(gone_since + GRACE, Task.PASS_HOST) if gone_since else None


def _in_match(table: TableState, match: MatchState) -> Duty | None:
    if match.deal and not match.deal.is_over:
        return _in_deal(table, match, match.deal)
    return _before_deal(table, match)


def _in_deal(table: TableState, match: MatchState, deal: DealState) -> Duty | None:
    seat = table.seats[deal.position.trick.turn]
    lead_in = AFTER_DEALING if not deal.played else 0 if len(deal.played) % 4 else AFTER_TRICK
    if seat.person is None or seat.away:
        return Duty(match.since + _pause(table, lead_in + BOT_PAUSE), Task.BOT_CARD)
    if table.clock:
        return Duty(match.since + _pause(table, lead_in) + timedelta(seconds=table.clock), Task.TIME_OUT)
    return None


def _before_deal(table: TableState, match: MatchState) -> Duty | None:
    patience = 2 if table.policy.solo else 1  # alone, a slow connection keeps nobody waiting
    shuffle = match.shuffle
    if shuffle and shuffle.sealed_at is None:
        return Duty(match.since + patience * SHUFFLE_WAIT, Task.SEAL)
    at = match.since
    if match.deal and not _all_ready(table, match):
        if table.policy.solo and any(seat.person for seat in table.seats) and settings.PAUSE_SCALE:
            return None  # bots wait for as long as the player reads
        at += _pause(table, BETWEEN_DEALS)
    if shuffle and shuffle.sealed_at and any(pledge and not pledge.secret for pledge in shuffle.pledges):
        at = max(at, shuffle.sealed_at + patience * SHUFFLE_WAIT)
    return Duty(at, Task.DEAL)


def _all_ready(table: TableState, match: MatchState) -> bool:
    return bool(match.ready) and all(
        number in match.ready
        for number, seat in enumerate(table.seats)
        if seat.person and not seat.away and seat.person.id not in table.absent
    )


def _pause(table: TableState, seconds: float) -> timedelta:
    return timedelta(seconds=seconds * _PACES[table.pace_in_force] * settings.PAUSE_SCALE)
