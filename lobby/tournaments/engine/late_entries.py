"""Fitting late entries into a draw. A round that people have been shown stays as it is."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from itertools import count
from random import Random

from msgspec.structs import replace

from games.rules.marks import gettext_noop as _

from . import drawing, packing
from .draws import NOBODY, Meeting
from .errors import TournamentError
from .progress import Encounter, TournamentProgress
from .regulation import Format
from .state import Pairing, Stage, State


class Keep(StrEnum):
    """Which rounds stay as they were drawn."""

    STARTED = "started"
    SHOWN = "shown"  # also the one that people are at
    ALL = "all"


def admit(state: State, late: Sequence[int], chance: Random, *, keep: Keep, shown: int | None) -> None:
    """Put each entry into the smallest group, or into a bye of the knockout's first round.

    `shown` is the round that people are at, by default the current one. No round before it changes.
    """
    if state.regulation.format is Format.KNOCKOUT:
        for entry in late:
            _fill_bye(state, entry)
        return
    if state.rounds_of(Stage.KNOCKOUT):
        raise TournamentError(_("The groups are over, so no more pairs can enter."))
    progress, rounds = TournamentProgress(state), state.rounds_of(Stage.GROUPS)
    shown = shown or progress.current_round
    ahead = rounds[rounds.index(shown) :] if shown in rounds else []
    kept = {Keep.STARTED: [], Keep.SHOWN: ahead[:1], Keep.ALL: ahead}[keep]
    free = [id_ for id_ in ahead if not progress.has_started(id_) and id_ not in kept]
    going_on = [id_ for id_ in ahead if id_ not in free and _is_being_played(progress, id_)]
    groups = {group: [each for each in members if each not in late] for group, members in progress.groups.items()}
    groups = {group: members for group, members in groups.items() if members} or {0: []}
    unmet: dict[int, list[tuple[int, Meeting]]] = defaultdict(list)  # each group's new meetings, with their legs
    for entry in late:
        group = min(groups, key=lambda group: len(groups[group]))
        state.entries[entry] = replace(state.entries[entry], group=group)
        for leg in range(1, state.regulation.legs + 1):
            unmet[group] += ((leg, (other, entry) if leg % 2 else (entry, other)) for other in groups[group])
        groups[group].append(entry)
    for group, meetings in unmet.items():
        for round_id in going_on:
            _add_tables_for_those_resting(state, round_id, meetings)
        drawn = [each for id_ in free for each in progress.rounds.get(id_, ()) if each.meeting[0] in groups[group]]
        _draw_again(state, free, [each for each in drawn if not each.void], meetings, chance)
    drawing.number_tables(state, set(free))


def _is_being_played(progress: TournamentProgress, round_id: int) -> bool:
    """Whether a round can still take another table. Online, its clock and its deals have begun."""
    return not progress.state.rounds[round_id].called and not all(each.done for each in progress.rounds[round_id])


def _add_tables_for_those_resting(state: State, round_id: int, unmet: list[tuple[int, Meeting]]) -> None:
    """Nobody is moved. A late entry meets a pair that would rest before it meets another late entry."""
    drawn = TournamentProgress(state).rounds[round_id]
    busy = {entry for each in drawn if not each.void for entry in each.entries}
    taken = {each.pairing.table: each for each in drawn}
    for leg, meeting in list(unmet):
        if busy.isdisjoint(meeting):
            busy.update(meeting)
            unmet.remove((leg, meeting))
            table = next(number for number in count(1) if number not in taken or taken[number].void)
            if table in taken:  # the table of a pair that was struck out
                state.pairings[taken[table].id] = replace(taken[table].pairing, table=max(taken) + 1)
                taken[max(taken) + 1] = taken[table]
            id_ = state.new_id()
            state.pairings[id_] = Pairing(round_id, table, meeting)
            taken[table] = Encounter(id_, state.pairings[id_], Stage.GROUPS, meeting)


def _draw_again(
    state: State, free: list[int], drawn: list[Encounter], unmet: list[tuple[int, Meeting]], chance: Random
) -> None:
    """Share out a group's meetings among the free rounds, to which more are added if need be."""
    legs: dict[int, dict[int, Meeting]] = defaultdict(dict)
    for each in drawn:
        legs[each.leg][each.id] = each.meeting
    for leg, meeting in unmet:
        legs[leg][state.new_id()] = meeting
    everything = {id_: meeting for leg in legs.values() for id_, meeting in leg.items()}
    # One leg follows the other, unless that takes more rounds.
    in_turn = sum(map(packing.least_rounds, legs.values())) <= packing.least_rounds(everything)
    places = {round_id: place for place, round_id in enumerate(free)}
    plan: dict[int, int] = {}
    for part in [legs[leg] for leg in sorted(legs)] if in_turn else [everything]:
        was = {each.id: places[each.pairing.round] for each in drawn if each.id in part}
        start, earliest = max(plan.values(), default=-1) + 1, min(was.values(), default=0)
        packed = packing.pack(part, {id_: place - earliest for id_, place in was.items()})
        plan |= {id_: start + place for id_, place in packed.items()}
    _put_first_legs_first(plan, everything)
    while len(free) <= max(plan.values(), default=-1):
        free.append(drawing.new_round(state, Stage.GROUPS, chance))
    for id_, place in plan.items():
        state.pairings[id_] = replace(state.pairings.get(id_, Pairing(0, 0, everything[id_])), round=free[place])


def _put_first_legs_first(plan: dict[int, int], meetings: dict[int, Meeting]) -> None:
    of_the_same_two = defaultdict(list)
    for id_ in sorted(plan):
        of_the_same_two[frozenset(meetings[id_])].append(id_)
    for ids in of_the_same_two.values():
        plan.update(zip(ids, sorted(plan[id_] for id_ in ids), strict=True))


def _fill_bye(state: State, entry: int) -> None:
    progress = TournamentProgress(state)
    first, *later = state.rounds_of(Stage.KNOCKOUT)
    playing = [each for id_ in later for each in progress.rounds[id_] if each.entered or state.rounds[id_].called]
    gone_on = {who for each in playing for who in each.entries}
    byes = [each for each in progress.rounds[first] if each.bye and each.winner not in gone_on]
    if not byes:
        raise TournamentError(_("The knockout has no free place. To add a pair, take back the draw first."))
    a, b = (entry if side == NOBODY else side for side in byes[-1].pairing.sides)
    table = max(each.pairing.table for each in progress.rounds[first]) + 1
    state.pairings[byes[-1].id] = replace(byes[-1].pairing, sides=(a, b), table=table)
