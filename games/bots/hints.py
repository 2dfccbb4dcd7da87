"""A hint: master's card, and a reason that is true whatever the hidden cards are."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from games.rules import CLASSIC, Card, HouseRules, Score, SeatView, card_points, pair_of, rank_of, suit_of

from .choosing import NO_SCORE, choose
from .levels import Level
from .reading import Reading


class Reason(StrEnum):
    """Under each member is its sentence; {suit} stands for `Hint.suit`."""

    ONLY_CARD = "only_card"
    """It is the only card you can play."""
    WINS_DEAL = "wins_deal"
    """This trick is sure to be your pair's, and it takes you past 60 points."""
    SURE_WINNER = "sure_winner"
    """No opponent can beat this card."""
    CASH_ACE = "cash_ace"
    """Cash your ace while no opponent is known to be out of {suit}."""
    TOP_CARD = "top_card"
    """No other player has a higher card in {suit}."""
    PARTNER_MAY_TRUMP = "partner_may_trump"
    """Your partner is out of {suit} and may be able to trump."""
    DRAW_TRUMPS = "draw_trumps"
    """Leading a trump draws one from each opponent who has any."""
    FORCE_TRUMP = "force_trump"
    """An opponent is out of {suit} and would have to spend a trump to take this trick."""
    MAKE_VOID = "make_void"
    """This is your last card in {suit}, and you hold a trump for when that suit is led again."""
    EMPTY_LEAD = "empty_lead"
    """This lead risks none of your points."""
    LOAD_SAFE = "load_safe"
    """Your partner's trick is safe, so add points to it."""
    LOAD_HOPEFUL = "load_hopeful"
    """Your partner is winning the trick so far, and this adds points to it."""
    LEAVE_TO_PARTNER = "leave_to_partner"
    """Your partner is winning the trick so far, and this card leaves it that way."""
    TRUMP = "trump"
    """You are out of {suit}, and this trump beats the cards played so far."""
    TAKE_OVER = "take_over"
    """This beats the cards played so far."""
    THROW_EMPTY = "throw_empty"
    """You cannot win this trick, and this card gives no points away."""
    THROW_CHEAPEST = "throw_cheapest"
    """You cannot win this trick, and no card you can play gives away fewer points."""
    KEEP_WINNER = "keep_winner"
    """This keeps your stronger card for a later trick."""
    PARTNER_TO_PLAY = "partner_to_play"
    """Your partner has yet to play, and these points are yours if your partner takes the trick."""
    JUDGEMENT = "judgement"
    """Weighing the cards still to come, the bot would play this one."""


@dataclass(frozen=True, slots=True)
class Hint:
    card: Card
    reason: Reason
    suit: str | None = None


def hint(view: SeatView, rules: HouseRules = CLASSIC, score: Score = NO_SCORE) -> Hint:
    """The search is seeded by the position, so that asking again gives the same hint."""
    seed = zlib.crc32(" ".join(view.hand + view.played).encode())
    return explain(view, choose(Level.MASTER, view, rules, score, seed))


def explain(view: SeatView, card: Card) -> Hint:
    """The most telling true thing to say for a legal card."""
    return next(_reasons(Reading(view), card), Hint(card, Reason.JUDGEMENT))


def _reasons(reading: Reading, card: Card) -> Iterator[Hint]:
    view, trick = reading.view, reading.trick
    if len(view.legal) == 1:
        yield Hint(card, Reason.ONLY_CARD)
    if reading.wins_trick(card):
        points = view.points[pair_of(view.seat)]
        if points <= 60 < points + trick.points + card_points(card):
            yield Hint(card, Reason.WINS_DEAL)
        if trick.would_win(card):
            yield Hint(card, Reason.SURE_WINNER)
    if not trick.cards:
        yield from _for_a_lead(reading, card)
    elif not trick.would_win(card):
        yield from _for_a_lower_card(reading, card)
    elif suit_of(card) != trick.led:
        yield Hint(card, Reason.TRUMP, trick.led)
    else:
        yield Hint(card, Reason.TAKE_OVER)


def _for_a_lead(reading: Reading, card: Card) -> Iterator[Hint]:
    suit = suit_of(card)
    if suit == reading.trump:
        if any(reading.may_hold(seat, suit) for seat in reading.opponents):
            yield Hint(card, Reason.DRAW_TRUMPS)
    elif rank_of(card) == "A" and all(reading.may_hold(seat, suit) for seat in reading.opponents):
        yield Hint(card, Reason.CASH_ACE, suit)
    if reading.may_trump(reading.partner, suit):
        yield Hint(card, Reason.PARTNER_MAY_TRUMP, suit)
    if any(reading.may_trump(seat, suit) for seat in reading.opponents):
        yield Hint(card, Reason.FORCE_TRUMP, suit)
    if reading.is_top(card):
        yield Hint(card, Reason.TOP_CARD, suit)
    if _makes_a_void(reading, card):
        yield Hint(card, Reason.MAKE_VOID, suit)
    if not card_points(card):
        yield Hint(card, Reason.EMPTY_LEAD)


def _for_a_lower_card(reading: Reading, card: Card) -> Iterator[Hint]:
    legal, trick = reading.view.legal, reading.trick
    if reading.partner_is_winning and card_points(card):
        yield Hint(card, Reason.LOAD_SAFE if reading.wins_trick(card) else Reason.LOAD_HOPEFUL)
    if _makes_a_void(reading, card):
        yield Hint(card, Reason.MAKE_VOID, suit_of(card))
    if reading.partner_is_winning:
        yield Hint(card, Reason.LEAVE_TO_PARTNER)
    if any(map(trick.would_win, legal)):
        yield Hint(card, Reason.KEEP_WINNER)
    elif not card_points(card):
        yield Hint(card, Reason.THROW_EMPTY)
    elif card_points(card) == min(map(card_points, legal)):
        yield Hint(card, Reason.THROW_CHEAPEST)
    if len(trick.cards) == 1 and card_points(card) and not reading.loses_trick(card):
        yield Hint(card, Reason.PARTNER_TO_PLAY)


def _makes_a_void(reading: Reading, card: Card) -> bool:
    suit = suit_of(card)
    is_last = suit != reading.trump and len(reading.held(suit)) == 1
    return is_last and bool(reading.held(reading.trump)) and len(reading.unseen[suit]) > 3
