"""A match's start, each of its deals, and its end."""

import secrets
from functools import partial

from django.utils import timezone

from games.bots import Level
from games.codes import new_id
from games.models import Ending
from games.rules import pair_of, score_deal
from games.tables import archive, hooks, pars
from games.tables.duties import GRACE
from games.tables.sources import FAIR_SHUFFLE, FairShuffle, GivenPacks, Position, Source
from games.tables.state import DEFAULT_BOT, DealState, MatchState, Person, Seat, TableState

from . import shuffling
from .guards import is_blocked, require_no_match
from .people import settle, tell_namesakes_apart


def start_match(table: TableState, deals: Source = FAIR_SHUFFLE) -> None:
    """Start a match, with bots in the empty seats."""
    hooks.lobby.require_matches_allowed()
    if table.running:
        end_match(table, table.running, Ending.ABANDONED)
    tell_namesakes_apart(table)
    for seat in table.seats:
        seat.bot = None if seat.person else seat.bot or table.level
    rated = table.policy.rated and all(seat.person for seat in table.seats)
    match = table.match = MatchState(new_id(), table.rules, timezone.now(), rated, isinstance(deals, Position))
    table.version += 1
    table.writes.append(partial(archive.open_match, match, table.id, table.kind, deals, table.purpose))
    enrol_arrivals(table, match, from_deal=1)
    _keep_tally(table)
    match deals:
        case Position(deal):
            match.results = list(deals.earlier)
            match.deal = DealState(len(match.results) + 1, deal.dealer, deal.hands, deal.turned, played=deal.played)
        case GivenPacks():
            match.packs, match.club_version = deals, deals.club_version or match.club_version
            deal_cards(table, match)
        case FairShuffle():
            match.shuffle = shuffling.new_shuffle(1, dealer=secrets.randbelow(4))
            shuffling.seal_if_ready(table)


def deal_cards(table: TableState, match: MatchState) -> None:
    _turn_latecomers_away(table)
    for number, seat in enumerate(table.seats):
        if seat.waiting:  # a new participant, even if they had this seat and gave it up
            match.enrolled[number] = (seat.bot or DEFAULT_BOT).value
    _seat_latecomers(table)
    deal_number = len(match.results) + 1
    enrol_arrivals(table, match, from_deal=deal_number)
    dealt, proof = match.packs.deal(deal_number) if match.packs else shuffling.deal(match)
    seen = {seat.person.id: number for number, seat in enumerate(table.seats) if seat.person}
    match.deal = DealState(deal_number, dealt.dealer, dealt.hands, dealt.turned, proof, seen=seen)
    match.since, match.ready = timezone.now(), []
    pars.note_dealt(table, match, deal_number)
    table.version += 1


def finish_deal(table: TableState, match: MatchState, deal: DealState) -> None:
    position = deal.position
    match.results.append(score_deal(position.points, position.tricks_won, match.rules, match.score.ties))
    _store_deal(table, match, deal)
    if match.practice:
        end_match(table, match, Ending.STOPPED)
    elif match.score.is_over(match.rules):
        end_match(table, match, Ending.WON)
    elif match.packs and deal.number == len(match.packs.packs):
        end_match(table, match, Ending.STOPPED)


def end_match(table: TableState, match: MatchState, ending: Ending) -> None:
    stayed = [seat.person.id for seat in table.seats if seat.person and not seat.away]
    if match.deal and not match.deal.is_over:
        _store_deal(table, match, match.deal)
    for number, seat in enumerate(table.seats):
        if seat.person and seat.away and table.policy.leaving_counts and ending is not Ending.STOPPED:
            record_leaver(table, match, number, seat.person)
    for seat in table.seats:
        seat.away, seat.timeouts = False, 0
    if ending is Ending.WON:
        _keep_tally(table, match.winner)
    hooks.lobby.line.match_ended(table, match.winner)
    _turn_latecomers_away(table)
    _seat_latecomers(table)
    match.ending, match.shuffle, match.packs, match.ready = ending, None, None, []
    table.paused = match.left_over = False
    table.version += 1
    table.writes.append(partial(archive.close_match, match))
    if table.policy.family and ending is Ending.WON:
        table.writes.append(partial(hooks.lobby.members.match_played, table, match, stayed))
        table.news += 1


def end_left_over(table: TableState) -> None:
    if table.running and table.running.left_over:
        end_match(table, table.running, Ending.ABANDONED)


def require_between_matches(table: TableState) -> None:
    """A match that is left over from another day never stands in the way: it ends here."""
    end_left_over(table)
    require_no_match(table)


def close_table(table: TableState, ending: Ending = Ending.STOPPED) -> None:
    if table.running:
        end_match(table, table.running, ending)
    for player_id in table.people:
        hooks.lobby.line.remove(table, player_id)
    table.seats = [Seat() for _ in table.seats]
    table.host = table.usual_host = table.claim = None
    table.absent, table.closed = {}, True


def record_leaver(table: TableState, match: MatchState, seat: int, person: Person) -> None:
    """Leaving counts against someone only if others are left at the table."""
    stranded = any(other.person and other.person.id != person.id and not other.away for other in table.seats)
    counted = table.policy.leaving_counts and stranded
    table.writes.append(partial(archive.mark_left, match.id, seat, person.id, counted=counted))


def enrol_arrivals(table: TableState, match: MatchState, from_deal: int, only: int | None = None) -> None:
    """Store a participant for each seat whose person or bot has changed."""
    starters = not match.enrolled
    arrivals: dict[int, Person | Level] = {}
    for number, seat in enumerate(table.seats):
        who = seat.person or seat.bot or DEFAULT_BOT
        key = who.id if isinstance(who, Person) else who.value
        if only in (None, number) and match.enrolled.get(number) != key:
            arrivals[number], match.enrolled[number] = who, key
    if arrivals:
        table.writes.append(partial(archive.enrol, match.id, arrivals, from_deal, starters=starters))


def tally_of(table: TableState) -> tuple[int, int]:
    """Matches won by the two pairs now seated. It follows them to other seats, and restarts when a pair changes."""
    pairs = _pairs(table)
    if pairs == table.tally_pairs:
        return table.tally
    changed_chairs = {player: 1 - pair for player, pair in pairs.items()} == table.tally_pairs
    return table.tally[::-1] if changed_chairs else (0, 0)


def _keep_tally(table: TableState, winner: int | None = None) -> None:
    first, second = tally_of(table)
    table.tally, table.tally_pairs = (first + (winner == 0), second + (winner == 1)), _pairs(table)


def _pairs(table: TableState) -> dict[int, int]:
    return {seat.person.id: pair_of(number) for number, seat in enumerate(table.seats) if seat.person}


def _store_deal(table: TableState, match: MatchState, deal: DealState) -> None:
    table.writes.append(partial(archive.store_deal, match.id, deal))
    pars.note_ended(table, match, deal)


def _turn_latecomers_away(table: TableState) -> None:
    """Among strangers, a promised seat is lost by closing the tab, or by a block made since."""
    now = timezone.now()
    for seat in table.seats:
        if not (table.policy.with_strangers and seat.waiting):
            continue
        if now - table.absent.get(seat.waiting.id, now) >= GRACE or is_blocked(table, seat.waiting):
            seat.waiting = None
            settle(table)


def _seat_latecomers(table: TableState) -> None:
    table.seats = [Seat(seat.waiting) if seat.waiting else seat for seat in table.seats]
