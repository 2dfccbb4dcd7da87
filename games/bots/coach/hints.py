"""A hint is master's card. The search chooses it, and one or two remarks then explain it."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice

from games.bots.levels import NO_SCORE, Level, choose
from games.rules import CLASSIC, Card, HouseRules, Score, SeatView

from .drawbacks import against
from .knowledge import Candidate, Knowledge
from .reasons import for_later_tricks, for_this_trick
from .remarks import OBVIOUS, Drawback, Reason, Remark

# For a drawback of one card, the reasons for the better card that would only repeat it.
_REPEATS: dict[object, set[Reason]] = {
    Drawback.ENDS_SWEEP: {Reason.KEEPS_SWEEP},
    Drawback.HIGHER_THAN_NEEDED: {Reason.KEEPS_HIGHER, Reason.LOAD_SAFE},
    Drawback.LEAVES_THEM_AHEAD: {Reason.TAKE_OVER},
    Drawback.LETS_GO: {Reason.TAKES_POINTS, Reason.TAKES_IT_LAST, Reason.SURE_WINNER, Reason.TAKE_OVER},
    Drawback.MISSES_POINTS: {Reason.LOAD_SAFE, Reason.TAKES_IT_LAST},
    Drawback.SEVEN_UNDER_ACE: {Reason.GUARDS_SEVEN, Reason.KEEP_WINNER},
    Drawback.SPENDS_LAST_TRUMP: {Reason.KEEPS_TRUMPS},
    Drawback.SPENDS_TOP_CARD: {Reason.KEEPS_HIGHER, Reason.KEEP_WINNER},
    Drawback.SPENDS_TRUMP: {Reason.KEEPS_TRUMPS},
    Drawback.TRUMPS_PARTNER: {Reason.KEEPS_TRUMPS, Reason.LEAVE_TO_PARTNER},
}


@dataclass(frozen=True, slots=True)
class Hint:
    card: Card
    reason: Reason
    suit: str | None = None


def hint(view: SeatView, rules: HouseRules = CLASSIC, score: Score = NO_SCORE) -> Hint:
    """The search is seeded by the position, so that asking again gives the same hint."""
    seed = zlib.crc32(" ".join(view.hand + view.played).encode())
    card = choose(Level.MASTER, view, rules, score, seed)
    first = why(view, card, rules)[0]
    assert isinstance(first.kind, Reason)
    return Hint(card, first.kind, first.suit)


def why(view: SeatView, card: Card, rules: HouseRules) -> list[Remark]:
    """One or two remarks for a legal card: what it does for this trick, and for later ones."""
    play = Candidate(Knowledge(view, rules), card)
    later = for_later_tricks(play) if len(view.legal) > 1 else ()
    return [*islice(for_this_trick(play), 1), *islice(later, 1)] or [Remark(Reason.JUDGEMENT, card)]


def why_not(view: SeatView, card: Card, better: Card, rules: HouseRules) -> list[Remark]:
    """One or two remarks on why `better` beats `card`: against the one, and for the other."""
    known = Knowledge(view, rules)
    play, rival = Candidate(known, card), Candidate(known, better)
    drawbacks = list(islice(against(play, rival), 1))
    redundant = {reason.kind for reason in _reasons(play)}.union(*(_REPEATS.get(each.kind, ()) for each in drawbacks))
    now, later = (
        [reason for reason in reasons if reason.kind not in redundant][:1]
        for reasons in (for_this_trick(rival), for_later_tricks(rival))
    )
    if drawbacks:
        return [*drawbacks, *sorted([*now, *later], key=lambda reason: reason.kind in OBVIOUS)[:1]]
    return [*now, *later] or [Remark(Reason.JUDGEMENT, better)]


def _reasons(play: Candidate) -> Iterable[Remark]:
    return chain(for_this_trick(play), for_later_tricks(play))
