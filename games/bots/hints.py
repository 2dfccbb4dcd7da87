"""A hint is master's card, and the coach's remarks say why one card or another. The search chooses; they describe."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice

from games.rules import CLASSIC, Card, HouseRules, Score, SeatView

from .choosing import NO_SCORE, choose
from .drawbacks import against
from .knowledge import Knowledge, Prospect
from .levels import Level
from .merits import for_later_tricks, for_this_trick
from .remarks import PLAIN, Drawback, Merit, Reason, Remark

# Merits of the better card that would only say a drawback again.
_ECHOES: dict[object, set[Reason | Merit]] = {
    Drawback.ENDS_SWEEP: {Merit.KEEPS_SWEEP},
    Drawback.HIGHER_THAN_NEEDED: {Merit.KEEPS_HIGHER, Reason.LOAD_SAFE},
    Drawback.LEAVES_THEM_AHEAD: {Reason.TAKE_OVER},
    Drawback.LETS_GO: {Merit.TAKES_POINTS, Merit.TAKES_IT_LAST, Reason.SURE_WINNER, Reason.TAKE_OVER},
    Drawback.MISSES_POINTS: {Reason.LOAD_SAFE, Merit.TAKES_IT_LAST},
    Drawback.SEVEN_UNDER_ACE: {Merit.GUARDS_SEVEN, Reason.KEEP_WINNER},
    Drawback.SPENDS_LAST_TRUMP: {Merit.KEEPS_TRUMPS},
    Drawback.SPENDS_TOP_CARD: {Merit.KEEPS_HIGHER, Reason.KEEP_WINNER},
    Drawback.SPENDS_TRUMP: {Merit.KEEPS_TRUMPS},
    Drawback.TRUMPS_PARTNER: {Merit.KEEPS_TRUMPS, Reason.LEAVE_TO_PARTNER},
}


@dataclass(frozen=True, slots=True)
class Hint:
    card: Card
    reason: Reason
    suit: str | None = None


def hint(view: SeatView, rules: HouseRules = CLASSIC, score: Score = NO_SCORE) -> Hint:
    """The search is seeded by the position, so that asking again gives the same hint."""
    seed = zlib.crc32(" ".join(view.hand + view.played).encode())
    return explain(view, choose(Level.MASTER, view, rules, score, seed), rules)


def explain(view: SeatView, card: Card, rules: HouseRules = CLASSIC) -> Hint:
    """The most telling `Reason` that is true of a legal card."""
    merits = _merits(Prospect(Knowledge(view, rules), card))
    hints = (Hint(card, merit.kind, merit.suit) for merit in merits if isinstance(merit.kind, Reason))
    return next(hints, Hint(card, Reason.JUDGEMENT))


def why(view: SeatView, card: Card, rules: HouseRules) -> list[Remark]:
    """One or two remarks for a legal card: what it does for this trick, and for later ones."""
    play = Prospect(Knowledge(view, rules), card)
    later = for_later_tricks(play) if len(view.legal) > 1 else ()
    return [*islice(for_this_trick(play), 1), *islice(later, 1)] or [Remark(Reason.JUDGEMENT, card)]


def why_not(view: SeatView, card: Card, better: Card, rules: HouseRules) -> list[Remark]:
    """One or two remarks that part two legal cards: against the one, and for the better."""
    known = Knowledge(view, rules)
    play, rival = Prospect(known, card), Prospect(known, better)
    drawbacks = list(islice(against(play, rival), 1))
    stale = {merit.kind for merit in _merits(play)}.union(*(_ECHOES.get(each.kind, ()) for each in drawbacks))
    now, later = (
        [merit for merit in merits if merit.kind not in stale][:1]
        for merits in (for_this_trick(rival), for_later_tricks(rival))
    )
    if drawbacks:
        return [*drawbacks, *sorted([*now, *later], key=lambda merit: merit.kind in PLAIN)[:1]]
    return [*now, *later] or [Remark(Reason.JUDGEMENT, better)]


def _merits(play: Prospect) -> Iterable[Remark]:
    return chain(for_this_trick(play), for_later_tricks(play))
