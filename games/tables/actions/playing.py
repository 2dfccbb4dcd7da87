"""Playing a card. People, bots and timeouts all end in `_play`."""

import threading
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import bots
from games.bots import Level
from games.common.refusals import RefusedError
from games.rules import Card, PlayFault
from games.tables import pars
from games.tables.state import DEFAULT_BOT, DealState, MatchState, Person, Phase, TableState

from . import matches, shuffling
from .guards import require_match, require_seat

TIMEOUTS_UNTIL_AWAY = 2

_FAULTS = {
    PlayFault.DEAL_OVER: _("No deal is being played."),
    PlayFault.NOT_YOUR_TURN: _("It is not your turn."),
    PlayFault.NOT_IN_HAND: _("You do not hold that card."),
    PlayFault.MUST_FOLLOW: _("You must follow suit."),
}

_searching = threading.Lock()


def _refusal(fault: PlayFault) -> RefusedError:
    return RefusedError(fault.value, _FAULTS[fault])


def require_turn(table: TableState, person: Person, version: int) -> tuple[MatchState, DealState, int]:
    seat = require_seat(table, person)
    if version != table.version:
        raise RefusedError("stale", _("The table has moved on."))
    match = table.running
    if match is None or match.deal is None or match.deal.is_over:
        raise _refusal(PlayFault.DEAL_OVER)
    if table.paused:
        raise RefusedError("paused", _("The match is paused."))
    if match.deal.position.turn != seat:
        raise _refusal(PlayFault.NOT_YOUR_TURN)
    return match, match.deal, seat


def play_card(table: TableState, person: Person, card: Card, version: int, *, forced: bool = False) -> None:
    """A `forced` card was played by the person's page, so it does not show that they are back."""
    match, deal, seat = require_turn(table, person, version)
    if card not in deal.held[seat]:
        raise _refusal(PlayFault.NOT_IN_HAND)
    if card not in deal.position.trick.legal(deal.held[seat]):
        raise _refusal(PlayFault.MUST_FOLLOW)
    if not forced:
        table.seats[seat].away, table.seats[seat].timeouts = False, 0
    if table.policy.family and not person.is_program:
        cards = match.cards_played.setdefault(seat, {})
        cards[person.id] = cards.get(person.id, 0) + 1
    _play(table, match, deal, card)


def play_bot_card(table: TableState, match: MatchState, *, hurried: bool = False) -> None:
    """Play a bot's card. A `master` bot plays as `club` if another is thinking or the table is late."""
    deal = match.deal
    assert deal is not None
    view = deal.position.view(deal.position.trick.turn)
    seat = table.seats[view.seat]
    level = seat.bot or DEFAULT_BOT
    choose = partial(bots.choose, view=view, rules=match.rules, score=match.score, club_version=match.club_version)
    if level is not Level.MASTER:
        card = choose(level)
    elif hurried or not _searching.acquire(timeout=0.15):
        card = choose(level.weaker)
    else:
        try:
            card = choose(level)
        finally:
            _searching.release()
    if match.enrolled[view.seat] != level:  # the person has gone, or has changed the bot since the cards were dealt
        pars.note_left(table, match, deal)
    if isinstance(match.enrolled[view.seat], int):
        deal.by_bot = (*deal.by_bot, card)
    _play(table, match, deal, card)


def time_out(table: TableState, match: MatchState) -> None:
    assert match.deal is not None
    seat = table.seats[match.deal.position.trick.turn]
    seat.timeouts += 1
    seat.away = seat.timeouts >= TIMEOUTS_UNTIL_AWAY
    play_bot_card(table, match)


def play_out(table: TableState, match: MatchState) -> None:
    """Bots finish the match at once."""
    while match.phase is not Phase.OVER:
        if match.phase is Phase.PLAYING:
            play_bot_card(table, match, hurried=True)
        else:
            matches.deal_cards(table, match)


def ask_for_next_deal(table: TableState, person: Person) -> None:
    seat, match = require_seat(table, person), require_match(table)
    if match.phase is Phase.BETWEEN and seat not in match.ready:
        match.ready.append(seat)


def _play(table: TableState, match: MatchState, deal: DealState, card: Card) -> None:
    deal.played = (*deal.played, card)
    table.version += 1
    match.since = timezone.now()
    if deal.is_over:
        matches.finish_deal(table, match, deal)
    shuffling.seal_if_ready(table)
