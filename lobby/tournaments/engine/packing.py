"""Fitting meetings into the fewest rounds, on bare numbers. It is the edge colouring of a graph.

No quick method always finds the fewest. This one starts from the least that counting allows, and adds a round only
after a long search has failed.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from random import Random

from .draws import Meeting

_TRIES_FOR_EACH_ENTRY = 60


def least_rounds(meetings: Mapping[int, Meeting]) -> int:
    """No entry plays twice in a round, and a round has room for only half of the entries."""
    to_play = Counter(entry for meeting in meetings.values() for entry in meeting)
    return max(*to_play.values(), -(-len(meetings) // (len(to_play) // 2))) if meetings else 0


def pack(meetings: Mapping[int, Meeting], wanted: Mapping[int, int]) -> dict[int, int]:
    """A round for each meeting, counted from 0. A meeting starts in its `wanted` round, and moves only to make room."""
    chance = Random(0)  # so that what the desk is shown first is what it then saves
    for rounds in count(least_rounds(meetings)):
        plan = _Plan(meetings, rounds, chance)
        waiting = [id_ for id_ in meetings if not plan.put_if_free(id_, wanted.get(id_, rounds))]
        if all(map(plan.make_room_for, waiting)):
            break
    return plan.round_of


class _Plan:
    def __init__(self, meetings: Mapping[int, Meeting], rounds: int, chance: Random) -> None:
        self.meetings, self.rounds, self.chance = meetings, range(rounds), chance
        self.round_of: dict[int, int] = {}
        # Each entry's meeting in each round.
        self.busy: dict[int, dict[int, int]] = {entry: {} for meeting in meetings.values() for entry in meeting}

    def put_if_free(self, id_: int, round_: int) -> bool:
        if round_ not in self.rounds or any(round_ in self.busy[entry] for entry in self.meetings[id_]):
            return False
        self._put(id_, round_)
        return True

    def make_room_for(self, id_: int) -> bool:
        for _try in range(_TRIES_FOR_EACH_ENTRY * len(self.busy)):
            one, other = self.chance.sample(self.meetings[id_], 2)
            ours, theirs = self._rests(one), self._rests(other)
            if any(self.put_if_free(id_, round_) for round_ in ours):
                return True
            our_rest, their_rest = self.chance.choice(ours), self.chance.choice(theirs)
            chain, end = self._chain(other, our_rest, their_rest)
            self._exchange(chain, our_rest, their_rest)
            if end != one:  # both now rest in the same round
                return self.put_if_free(id_, our_rest)
            # They have only exchanged their rests. So take another meeting's place, and look for room for that one.
            pushed_out = self.busy[one][our_rest]
            self._take_out(pushed_out)
            self._put(id_, our_rest)
            id_ = pushed_out
        return False

    def _rests(self, entry: int) -> list[int]:
        return [round_ for round_ in self.rounds if round_ not in self.busy[entry]]

    def _chain(self, entry: int, round_: int, other_round: int) -> tuple[list[int], int]:
        """From an entry to its opponent, in each of two rounds in turn: the meetings passed, and the last entry."""
        chain = []
        while (id_ := self.busy[entry].get(round_)) is not None:
            chain.append(id_)
            entry = sum(self.meetings[id_]) - entry
            round_, other_round = other_round, round_
        return chain, entry

    def _exchange(self, chain: list[int], round_: int, other_round: int) -> None:
        moved = [(id_, round_ + other_round - self._take_out(id_)) for id_ in chain]
        for id_, to in moved:
            self._put(id_, to)

    def _put(self, id_: int, round_: int) -> None:
        self.round_of[id_] = round_
        for entry in self.meetings[id_]:
            self.busy[entry][round_] = id_

    def _take_out(self, id_: int) -> int:
        round_ = self.round_of.pop(id_)
        for entry in self.meetings[id_]:
            del self.busy[entry][round_]
        return round_
