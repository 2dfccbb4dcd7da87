"""A match with its players, date and proofs."""

import datetime
import re
from dataclasses import dataclass

from games.rules import Card, Match

from .proof import Proof

_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Record:
    """`proofs` and `bot_cards` have one entry for each deal; leave them out if there are none.

    A name is one line of text: a control character becomes a space, and a blank name is None.
    """

    match: Match
    players: tuple[str | None, ...] = (None, None, None, None)
    date: datetime.date | None = None
    proofs: tuple[Proof | None, ...] = ()
    bot_cards: tuple[frozenset[Card], ...] = ()

    def __post_init__(self) -> None:
        deals = len(self.match.deals)
        object.__setattr__(self, "players", tuple(map(_one_line, self.players)))
        object.__setattr__(self, "proofs", tuple(self.proofs) or (None,) * deals)
        object.__setattr__(self, "bot_cards", tuple(map(frozenset, self.bot_cards)) or (frozenset(),) * deals)
        if len(self.players) != 4:
            raise ValueError("a record has four seats")
        if not len(self.proofs) == len(self.bot_cards) == deals:
            raise ValueError("proofs and bot_cards need one entry for each deal")


def _one_line(name: str | None) -> str | None:
    name = _NOT_TEXT.sub(" ", name or "")
    return name if name.strip() else None
