"""What a reader may see of a table. Every field is named here, so nothing leaves by default."""

from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils import timezone
from msgspec import Raw, json, to_builtins
from msgspec.structs import replace

from games.models import ChatLine, Ending, Player
from games.records import hash_of
from games.rules import Deal, HouseRules, Score, Trick
from games.rules.scoring import Stake, stake_after
from games.rules.trick import points_by_pair
from games.rules.values import rules_view

from . import line
from .actions.chat import wording_of
from .actions.matches import tally_of
from .duties import turn_deadline
from .policy import PLAYERS_RIGHTS, VISITORS_RIGHTS, Right
from .protocol import (
    ByPair,
    ChatLineView,
    ClaimView,
    ClockView,
    DealView,
    MatchView,
    Message,
    Rules,
    SeatState,
    ShuffleView,
    TableView,
    TrickView,
    You,
)
from .state import MatchState, Person, Seat, Shuffle, TableState


class Reader(NamedTuple):
    person: Person | None
    named: bool = True
    oversees: bool = False  # a moderator

    @classmethod
    def of(cls, player: Player | None, *, oversees: bool = False) -> "Reader":
        return cls(Person.of(player) if player else None, bool(player and player.named), oversees)


class EncodedView(Message, tag="view"):
    """A `View` whose shared parts are already JSON."""

    revision: int
    table: Raw
    seats: Raw
    match: Raw | None
    you: You

    def shows_the_same_as(self, other: "EncodedView") -> bool:
        return (self.match, self.you, self.seats, self.table) == (other.match, other.you, other.seats, other.table)


class Views:
    """The views of one state. What all its readers share is built and encoded once."""

    _encoded_table: Raw
    _encoded_seats: Raw
    _match: MatchView | None
    _places: dict[Reader, You]

    def __init__(self, table: TableState, earlier: "Views | None" = None) -> None:
        """After a card, most parts can be taken from the `earlier` views."""
        self.table, now = table, timezone.now()
        if earlier and only_play_has_changed(earlier.table, table):
            self._encoded_table, self._encoded_seats = earlier._encoded_table, earlier._encoded_seats
            self._places, match = earlier._places, earlier._match
        else:
            self._encoded_table = Raw(json.encode(_table_view(table)))
            self._encoded_seats = Raw(json.encode([_seat_view(table, seat, now) for seat in table.seats]))
            self._places, match = {}, _match_view(table.match) if table.match else None
        self._match = _with_play(match, table, table.match, now) if match and table.match else None
        self._encoded_match = Raw(json.encode(self._match))

    def encoded_for(self, reader: Reader, revision: int) -> EncodedView:
        place = self._places.get(reader) or self._places.setdefault(reader, _place_of(self.table, reader))
        match = self._encoded_match if place.watching else None
        return EncodedView(revision, self._encoded_table, self._encoded_seats, match, _with_hand(place, self.table))


def may_watch(table: TableState, reader: Reader) -> bool:
    return reader.oversees or table.spectators or (reader.person is not None and reader.person.id in table.people)


def only_play_has_changed(before: TableState, table: TableState) -> bool:
    """Whether nothing differs but the cards, the shuffle and who is ready."""
    was, match = before.match, table.match
    if not (was and match) or table.absent or _stage_of(was) != _stage_of(match):
        return False
    return replace(table, match=was, version=before.version) == before


def ending_view(ending: str | None, winner: int | None) -> Any:
    """A reader may count on a match that was `won` having a winner."""
    return "drawn" if ending == Ending.WON and winner is None else ending


def score_view(score: Score, rules: HouseRules) -> dict[str, Any]:
    """The fields of a `MatchView` that give the score, for the pages that draw a board with no table."""
    ties, stake = _ties_in_force(score, rules)
    return {"score": score.counted(rules), "ties": ties, "stake": to_builtins(stake)}


def deal_view(position: Deal, number: int) -> DealView:
    tricks, points = _finished(position.tricks)
    trick = TrickView(position.trick.leader, position.trick.cards)
    return DealView(number, position.dealer, position.turned, tricks, trick, position.turn, points, (), None)


def chat_line_view(said: ChatLine) -> ChatLineView:
    return ChatLineView(said.pk, said.player_id, said.name, said.seat, said.phrase or None, wording_of(said))


def _table_view(table: TableState) -> TableView:
    claim = table.claim
    return TableView(
        id=table.id,
        kind=table.kind,
        company=table.policy.company,
        hosted=table.policy.hosted,
        leaving_counts=table.policy.leaving_counts,
        rules=Rules(**rules_view(table.rules)),
        clock=table.clock,
        hints=table.hints,
        spectators=table.spectators,
        unlisted=table.unlisted,
        public=table.public,
        pace=table.pace_in_force,
        host=table.host,
        paused=table.paused,
        tally=tally_of(table),
        watchers=table.watchers,
        link=table.link,
        news=table.news,
        line=line.line_view(table) if table.policy.family else None,
        claim=ClaimView(claim.seat, claim.person, table.voters) if claim else None,
    )


def _seat_view(table: TableState, seat: Seat, now: datetime) -> SeatState:
    gone_since = table.absent.get(seat.person.id) if seat.person else None
    return SeatState(seat.person, seat.bot, seat.away, _ms(gone_since, now) if gone_since else None, seat.waiting)


def _match_view(match: MatchState) -> MatchView:
    """The part that changes only from one phase to the next. `_with_play` adds the rest."""
    score = match.score
    ties, stake = _ties_in_force(score, match.rules)
    return MatchView(
        id=match.id,
        rules=Rules(**rules_view(match.rules)),
        rated=match.rated,
        practice=match.practice,
        phase=match.phase,
        score=score.counted(match.rules),
        ties=ties,
        stake=stake,
        results=match.results,
        winner=None if match.practice else match.winner,
        ending=ending_view(match.ending, match.winner),
        left_over=match.left_over,
        version=0,
        clock=None,
        ready=[],
        shuffle=None,
        deal=None,
    )


def _with_play(view: MatchView, table: TableState, match: MatchState, now: datetime) -> MatchView:
    deadline, deal = turn_deadline(table), None
    if match.deal:
        deal = deal_view(match.deal.position, match.deal.number)
        deal.by_bot, deal.proof = match.deal.by_bot, match.deal.proof if match.deal.is_over else None
        deal.turn = None if match.ending else deal.turn
    return replace(
        view,
        version=table.version,
        clock=ClockView(_ms(now, deadline), table.clock * 1000) if deadline else None,
        ready=match.ready,
        shuffle=_shuffle_view(match.shuffle) if match.shuffle else None,
        deal=deal,
    )


def _shuffle_view(shuffle: Shuffle) -> ShuffleView:
    hashes = shuffle.hashes if shuffle.sealed_at else None
    return ShuffleView(shuffle.number, shuffle.dealer, hash_of(shuffle.secret), hashes)


def _place_of(table: TableState, reader: Reader) -> You:
    """All but the hand and the shuffle, which `_with_hand` adds."""
    person = table.people.get(reader.person.id, reader.person) if reader.person else None
    player_id = person.id if person else None
    seat = table.seat_of(player_id)
    hosts = table.host is not None and table.host.id == player_id
    return You(
        player=person,
        named=reader.named,
        seat=seat,
        waiting=table.awaited_seat_of(player_id) if seat is None else None,
        host=hosts,
        watching=may_watch(table, reader),
        may=_rights_of(table, player_id, hosts=hosts),
        hand=(),
        legal=(),
        shuffle=None,
    )


def _with_hand(you: You, table: TableState) -> You:
    match, seat = table.running, you.waiting if you.seat is None else you.seat
    if match is None or seat is None or you.player is None:
        return you
    step = match.shuffle.wanted_from(seat, you.player.id) if match.shuffle else None
    if match.deal is None or you.seat is None:
        return replace(you, shuffle=step)
    hand, trick = match.deal.held[seat], match.deal.position.trick
    return replace(
        you, hand=hand, legal=trick.legal(hand) if trick.turn == seat and not table.paused else (), shuffle=step
    )


def _rights_of(table: TableState, player_id: int | None, *, hosts: bool) -> list[str]:
    rights, placed = table.policy.rights, table.has_turn(player_id)
    if not hosts:
        rights &= PLAYERS_RIGHTS if placed else VISITORS_RIGHTS
    if table.match and table.match.rated:
        rights -= {Right.SIT}
    if table.is_borrower(player_id) or (table.policy.family and player_id not in table.owners):
        rights -= {Right.PUBLIC}
    return sorted([*rights, "text"] if (hosts or placed) and not table.hushed else rights)


def _ties_in_force(score: Score, rules: HouseRules) -> tuple[int, Stake]:
    stake = Stake() if rules.counts_card_points or score.is_over(rules) else stake_after(score.ties, rules)
    return 0 if stake == Stake() else score.ties, stake


@lru_cache(maxsize=4096)
def _finished(tricks: tuple[Trick, ...]) -> tuple[tuple[TrickView, ...], ByPair]:
    """Their views and their points. Each trick is judged once, not again for every later card."""
    if not tricks:
        return (), (0, 0)
    (earlier, points), last = _finished(tricks[:-1]), tricks[-1]
    gained = points_by_pair([last])
    return (*earlier, TrickView(last.leader, last.cards, last.winner)), (points[0] + gained[0], points[1] + gained[1])


def _stage_of(match: MatchState) -> tuple[object, ...]:
    return match.id, match.phase, len(match.results), match.rated, match.ending


def _ms(start: datetime, end: datetime) -> int:
    return max(0, int((end - start).total_seconds() * 1000))
