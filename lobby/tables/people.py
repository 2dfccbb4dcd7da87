"""Who is who in a table's standings: one person may have been several players."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from django.utils.translation import gettext
from numpy.typing import NDArray

from games.common.text import told_apart
from games.models import Participant, Player
from games.tables.line import main_id_of
from games.tables.state import TableState
from lobby.models import Handover

from .scorebook import BOT, UNKNOWN, WHO, Scorebook

_SEAT_BITS = np.array([1, 2, 4, 8], np.uint8)


def note_handover(table: TableState, giver: int, taker: int) -> None:
    if table.policy.permanent or table.main:
        Handover.objects.get_or_create(table_id=main_id_of(table), giver=giver, taker=taker)


def after_merge(guest_id: int, account_id: int) -> None:
    Handover.objects.filter(giver=guest_id).update(giver=account_id)
    Handover.objects.filter(taker=guest_id).update(taker=account_id)


class People:
    """Players who handed a seat to one another are one person, unless they have ever sat in one match together."""

    def __init__(self, table_id: str, book: Scorebook) -> None:
        self._book, self._first_sitters = book, book.matches["players"].copy()
        owners = _owners(book.participants.values())
        # A guest in the book may have been merged into an account since.
        self._now = {player: owners.get(participant, player) for player, participant in book.participants.items()}
        self._same: dict[int, set[int]] = {}
        for giver, taker in Handover.objects.filter(table_id=table_id).order_by("id").values_list("giver", "taker"):
            if not self.have_met(giver, taker):
                joined = self._players(giver) | self._players(taker)
                self._same |= dict.fromkeys(joined, joined)

    def of(self, player: int) -> int:
        """The person: the first of their ids."""
        return min(self._players(self._now.get(player, player)))

    def by_seat(self) -> NDArray[np.int64]:
        """For each match. A shared seat counts for whoever played most of its deals, or the first of two."""
        known = np.array(sorted({BOT, UNKNOWN, *self._now}))
        people = np.array([self.of(player) for player in known.tolist()], np.int64)[
            known.searchsorted(self._first_sitters)
        ]
        for shared in self._book.shared_seats:
            played = Counter[int]()
            for player, deals in shared.deals.items():
                played[self.of(player)] += deals
            people[shared.index, shared.seat] = max(played, key=played.__getitem__)
        return people

    def have_met(self, one: int, other: int) -> bool:
        """Whether they have had different seats in one match."""
        ones, others = self._seats_of(one), self._seats_of(other)
        both = np.flatnonzero((ones != 0) & (others != 0))
        return bool((np.bitwise_count(ones[both] | others[both]) > 1).any())

    def participant_of(self, person: int) -> int:
        """By which they can be found again after a merge or a deletion."""
        return min(participant for player, participant in self._book.participants.items() if self.of(player) == person)

    def behind(self, participants: Iterable[int]) -> dict[int, int]:
        return {participant: self.of(player) for participant, player in _owners(participants).items()}

    def names(self, people: Iterable[int]) -> dict[int, str]:
        """Their account's, or else their latest. Namesakes are numbered."""
        players = {person: self._players(person) for person in sorted(set(people))}
        living = Player.objects.only("name", "user_id").in_bulk(set().union(*players.values()))
        named = []
        for person, ids in players.items():
            known = [living[player] for player in ids if player in living]
            name = max(known, key=lambda each: (each.is_account, each.pk)).name if known else gettext("Anonymous")
            named.append((person, name))
        return {person: called for (person, _name), called in told_apart(named).items()}

    def _players(self, player: int) -> set[int]:
        return self._same.get(player) or {player}

    def _seats_of(self, person: int) -> NDArray[np.uint8]:
        """For each match, a bit for each seat that they had."""
        theirs = self._players(person)
        players = {player for player, now in self._now.items() if now in theirs}
        sat = np.zeros(self._first_sitters.shape, bool)
        for player in players:
            sat |= self._first_sitters == player
        for shared in self._book.shared_seats:
            if not players.isdisjoint(shared.deals):
                sat[shared.index, shared.seat] = True
        return sat @ _SEAT_BITS


def _owners(participants: Iterable[int]) -> dict[int, int]:
    rows = Participant.objects.filter(pk__in=list(participants)).values_list("pk", WHO)
    return {participant: player for participant, player in rows if player}
