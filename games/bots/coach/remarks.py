"""What the coach can say of a card. Each is true however the cards that its player cannot see may lie."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from games.rules import Card


class Reason(StrEnum):
    """What can be said for a card. `games/coach/sentences.py` has the words for each."""

    ONLY_CARD = auto()
    WINS_DEAL = auto()
    SURE_WINNER = auto()
    CASH_ACE = auto()
    TOP_CARD = auto()
    PARTNER_MAY_TRUMP = auto()
    DRAW_TRUMPS = auto()
    FORCE_TRUMP = auto()
    MAKE_VOID = auto()
    EMPTY_LEAD = auto()
    LOAD_SAFE = auto()
    LOAD_HOPEFUL = auto()
    LEAVE_TO_PARTNER = auto()
    TRUMP = auto()
    TAKE_OVER = auto()
    THROW_EMPTY = auto()
    THROW_CHEAPEST = auto()
    KEEP_WINNER = auto()
    PARTNER_TO_PLAY = auto()
    JUDGEMENT = auto()
    PASSES_90 = auto()
    REACHES_30 = auto()
    STOPS_SWEEP = auto()
    KEEPS_SWEEP = auto()
    MAY_PASS = auto()
    MAY_REACH_30 = auto()
    SAVES_SEVEN = auto()
    OVER_THEIR_TRUMPS = auto()
    THEY_HAVE_NO_TRUMPS = auto()
    TOP_TRUMP = auto()
    TAKES_POINTS = auto()
    TAKES_IT_LAST = auto()
    LEADS_TO_TURNED_CARD = auto()
    CASH_SEVEN = auto()
    ONLY_PARTNER_MAY_TRUMP = auto()
    FLUSHES_ACE = auto()
    PARTNER_TRUMPS_LAST = auto()
    RISKS_LEAST = auto()
    TAKES_THE_LEAD = auto()
    PLAYS_LAST = auto()
    GUARDS_SEVEN = auto()
    KEEPS_HIGHER = auto()
    KEEPS_TRUMPS = auto()
    TRUMP_CAN_WAIT = auto()
    PROTECTS_WINNER = auto()


class Drawback(Enum):
    """What can be said against a card, beside a better one."""

    GIVES_DEAL = auto()
    GIVES_91 = auto()
    ENDS_SWEEP = auto()
    FEEDS = auto()
    LETS_GO = auto()
    TURNED_CARD_WINS = auto()
    MAY_BE_TRUMPED = auto()
    MAY_BE_OVERTRUMPED = auto()
    SEVEN_UNDER_ACE = auto()
    SUIT_IS_SHORT = auto()
    PARTNER_NOT_SAFE = auto()
    MAY_BE_BEATEN = auto()
    RISKS_POINTS = auto()
    RISKS_POINTS_BEHIND = auto()
    MAY_GIVE_DEAL = auto()
    LEAVES_FAT_TRICK = auto()
    LEAVES_THEM_AHEAD = auto()
    TRUMPS_PARTNER = auto()
    MISSES_POINTS = auto()
    HIGHER_THAN_NEEDED = auto()
    BARES_SEVEN = auto()
    STRANDS_TRUMP = auto()
    DRAWS_ONLY_PARTNER = auto()
    DRAWS_PARTNER = auto()
    SPENDS_LAST_TRUMP = auto()
    SPENDS_TOP_CARD = auto()
    SPENDS_TRUMP = auto()


# Remarks that say only what the player can already see.
OBVIOUS = {
    *(Reason.LEAVE_TO_PARTNER, Reason.TAKE_OVER, Reason.EMPTY_LEAD, Reason.DRAW_TRUMPS, Reason.JUDGEMENT),
    Drawback.LEAVES_THEM_AHEAD,
}


class Remark(NamedTuple):
    """A reason or a drawback, with the suit, the seat, the other card and the number that its sentence names."""

    kind: Reason | Drawback
    card: Card
    suit: str | None = None
    seat: int | None = None
    other: Card | None = None
    number: int | None = None
