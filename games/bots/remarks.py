"""What the coach can say of a card. Each is true however the cards that its player cannot see may lie."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from games.rules import Card


class Reason(StrEnum):
    """What a `Hint` can say for its card. Under each member is its meaning; {suit} stands for `Hint.suit`."""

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
    """No simple reason was found: the card is the bot's judgement."""


class Merit(Enum):
    """More that can be said for a card. Programs rely on the members of `Reason` being all that a `Hint` holds."""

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


# These say little that the table does not show.
PLAIN = {
    *(Reason.LEAVE_TO_PARTNER, Reason.TAKE_OVER, Reason.EMPTY_LEAD, Reason.DRAW_TRUMPS, Reason.JUDGEMENT),
    Drawback.LEAVES_THEM_AHEAD,
}


class Remark(NamedTuple):
    """One thing about a card, with the suit, the seat, the other card and the number that its sentence names."""

    kind: Reason | Merit | Drawback
    card: Card
    suit: str | None = None
    seat: int | None = None
    other: Card | None = None
    number: int | None = None
