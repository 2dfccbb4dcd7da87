"""Making a tournament's draws, and adjusting them by hand."""

from collections.abc import Iterable, Sequence
from itertools import chain, count, zip_longest
from random import Random

from msgspec.structs import replace

from games.rules.marks import gettext_noop as _

from . import draws
from .draws import NOBODY, Place
from .errors import TournamentError, gone
from .progress import Encounter, TournamentProgress
from .regulation import MIN_ENTRIES, Format
from .state import Origin, Pairing, Round, Side, Source, Stage, State, pairing_of


def draw(state: State, chance: Random) -> None:
    """Make the draw that is due: the first stage, the knockout after the groups, or its next round."""
    progress = TournamentProgress(state)
    if not progress.awaits_draw:
        raise TournamentError(_("There is nothing to draw until this round is over."))
    if knockout := state.rounds_of(Stage.KNOCKOUT):
        extend_knockout(state, [encounter.id for encounter in progress.rounds[knockout[-1]]], chance)
    elif state.rounds:
        _draw_qualifiers(state, progress, chance)
    else:
        _draw_first_stage(state, chance)


def take_back_draw(state: State) -> None:
    """Remove the knockout if it follows groups, or else the whole draw."""
    knockout = state.rounds_of(Stage.KNOCKOUT)
    rounds = set(knockout or state.rounds)
    pairings = {id_ for id_, pairing in state.pairings.items() if pairing.round in rounds}
    if any(pairing_of(key) in pairings for key in state.results):
        raise TournamentError(_("The draw cannot be taken back, because it has results."))
    state.pairings = {id_: pairing for id_, pairing in state.pairings.items() if id_ not in pairings}
    state.rounds = {id_: round_ for id_, round_ in state.rounds.items() if id_ not in rounds}
    state.running = False
    if not state.rounds:
        state.entries = {id_: replace(entry, group=0) for id_, entry in state.entries.items()}


def add_round(state: State, stage: Stage, meetings: Iterable[tuple[Side, Side]], chance: Random) -> list[int]:
    """Add a round. Returns its pairings, whose tables are numbered from 1."""
    round_id = _new_round(state, stage, chance)
    return [_add_pairing(state, round_id, table, sides) for table, sides in _numbered(meetings)]


def add_play_off(state: State, entries: Sequence[int], chance: Random) -> None:
    _require_level(state, entries)
    for meetings in draws.all_play_all(entries):
        add_round(state, Stage.PLAY_OFF, meetings, chance)


def rule_on(state: State, order: Sequence[int]) -> None:
    """Put entries that ended level in the organiser's order. One that has withdrawn comes after them."""
    _require_level(state, order)
    standings = TournamentProgress(state).standings[state.entries[order[0]].group]
    place = next(standing.place for standing in standings if standing.entry == order[0])
    withdrawn = (standing.entry for standing in standings if standing.place == place and standing.entry not in order)
    state.rulings[state.new_id()] = (*order, *withdrawn)


def swap(state: State, round_id: int, one: int, other: int) -> None:
    """Two entries change places: in that round of a knockout, or in the whole of the groups."""
    progress = _require_unstarted(state, round_id)
    if one == other or not {one, other} <= state.entries.keys():
        raise TournamentError(_("Choose two different pairs."))
    if state.rounds[round_id].stage is Stage.KNOCKOUT:
        exchange_sides(state, _slot_of(progress.rounds[round_id], one), _slot_of(progress.rounds[round_id], other))
        return
    theirs = [each for each in progress.encounters.values() if one in each.entries or other in each.entries]
    if any(each.entered or state.rounds[each.pairing.round].called for each in theirs):
        raise TournamentError(_("Two pairs can change places only before either has played."))
    swapped: dict[Side, Side] = {one: other, other: one}
    for encounter in theirs:
        a, b = (swapped.get(side, side) for side in encounter.pairing.sides)
        state.pairings[encounter.id] = replace(encounter.pairing, sides=(a, b))
    first, second = state.entries[one], state.entries[other]
    state.entries[one], state.entries[other] = replace(first, group=second.group), replace(second, group=first.group)


def bring_together(state: State, round_id: int, one: int, other: int) -> None:
    """Have two entries meet in this round. In a group, it changes places with the round in which they would have."""
    progress = _require_unstarted(state, round_id)
    if one == other:
        raise TournamentError(_("Choose two different pairs."))
    if state.rounds[round_id].stage is Stage.KNOCKOUT:
        pairing, side = _slot_of(progress.rounds[round_id], one)
        if progress.encounters[pairing].bye:
            raise TournamentError(_("That pair has a bye. Have it change places with another first."))
        exchange_sides(state, (pairing, 1 - side), _slot_of(progress.rounds[round_id], other))
        return
    meeting = next((each for each in progress.of_stage(Stage.GROUPS) if set(each.entries) == {one, other}), None)
    if meeting is None or state.rounds[round_id].stage is not Stage.GROUPS:
        raise TournamentError(_("Those two pairs are not in the same group."))
    later = meeting.pairing.round
    if progress.has_started(later):
        raise TournamentError(_("Those two pairs meet in a round that has already started."))
    group = state.entries[one].group
    for source, target in ((round_id, later), (later, round_id)):
        for encounter in progress.rounds[source]:
            if state.entries[encounter.meeting[0]].group == group:
                state.pairings[encounter.id] = replace(encounter.pairing, round=target)
    number_tables(state, {round_id, later})


def exchange_sides(state: State, one: tuple[int, int], other: tuple[int, int]) -> None:
    """Swap two sides, each given as a pairing and a side of it."""
    first, second = (state.pairings[pairing].sides[side] for pairing, side in (one, other))
    fix_side(state, one, second)
    fix_side(state, other, first)


def fix_side(state: State, slot: tuple[int, int], new: Side) -> None:
    pairing, side = slot
    a, b = state.pairings[pairing].sides
    state.pairings[pairing] = replace(state.pairings[pairing], sides=(a, new) if side else (new, b))


def number_tables(state: State, rounds: set[int]) -> None:
    tables = {round_id: count(1) for round_id in rounds}
    for id_, pairing in sorted(state.pairings.items()):
        if pairing.round in rounds:
            state.pairings[id_] = replace(pairing, table=0 if NOBODY in pairing.sides else next(tables[pairing.round]))


def move_to_table(state: State, key: str, table: int) -> None:
    """Move an encounter to a table, swapping with the encounter that was there."""
    progress = TournamentProgress(state)
    moved = progress.encounter(key)
    for encounter in progress.rounds[moved.pairing.round]:
        if encounter.pairing.table == table:
            state.pairings[encounter.id] = replace(encounter.pairing, table=moved.pairing.table)
    state.pairings[moved.id] = replace(moved.pairing, table=table)


def admit_late(state: State, entry: int, chance: Random) -> None:
    """Put a late entry into the smallest group, or into a bye of the knockout's first round."""
    progress = TournamentProgress(state)
    if state.regulation.format is Format.KNOCKOUT:
        _fill_bye(state, progress, entry)
        return
    if state.rounds_of(Stage.KNOCKOUT):
        raise TournamentError(_("The groups are over, so no more pairs can enter."))
    groups = {group: [other for other in members if other != entry] for group, members in progress.groups.items()}
    group = min(groups, key=lambda group: len(groups[group]))
    state.entries[entry] = replace(state.entries[entry], group=group)
    coming = [round_id for round_id in state.rounds_of(Stage.GROUPS) if not progress.has_started(round_id)]
    members = set(groups[group])
    own = [[each for each in progress.rounds[round_id] if members.issuperset(each.meeting)] for round_id in coming]
    known = {each.meeting: each.id for encounters in own for each in encounters}
    plan = draws.fit_in(entry, groups[group], [[each.meeting for each in encounters] for encounters in own])
    coming += [_new_round(state, Stage.GROUPS, chance) for _ in plan[len(coming) :]]
    for round_id, meetings in zip(coming, plan, strict=True):
        for meeting in meetings:
            if meeting in known:
                state.pairings[known[meeting]] = replace(state.pairings[known[meeting]], round=round_id)
            else:
                _add_pairing(state, round_id, 0, meeting)
    number_tables(state, set(coming))


def _draw_first_stage(state: State, chance: Random) -> None:
    regulation, entries = state.regulation, sorted(state.entries)
    if alone := [entry.label for entry in state.entries.values() if entry.alone]:
        raise TournamentError(_("%(name)s has no partner yet."), name=alone[0])
    if len(entries) < MIN_ENTRIES:
        raise TournamentError(_("A tournament needs at least %(count)s pairs."), count=MIN_ENTRIES)
    if not regulation.seeded:
        chance.shuffle(entries)
    if regulation.format is Format.KNOCKOUT:
        _start_knockout(
            state, [entries[seed - 1] if seed else NOBODY for seed in draws.bracket_order(len(entries))], chance
        )
        return
    groups = draws.into_groups(entries, regulation.group_size) if regulation.format is Format.GROUPS else [entries]
    for group, members in enumerate(groups):
        for entry in members:
            state.entries[entry] = replace(state.entries[entry], group=group)
    for meetings in zip_longest(*map(draws.all_play_all, groups), fillvalue=()):
        add_round(state, Stage.GROUPS, chain(*meetings), chance)


def _draw_qualifiers(state: State, progress: TournamentProgress, chance: Random) -> None:
    if level := progress.level_sets(hanging=True):
        names = ", ".join(state.entries[standing.entry].label for standing in level[0])
        raise TournamentError(_("These pairs ended level, and must be put in order first: %(names)s."), names=names)
    merit: dict[Place, float] = {}  # groups may differ in size, so by the average
    for group in progress.groups:
        standings = list(chain(*progress.contenders(group)))[: state.regulation.qualifiers]
        merit |= {
            Place(group, place): standing.points / max(standing.played, 1)
            for place, standing in enumerate(standings, 1)
        }
    if len(merit) < 2:
        raise TournamentError(_("A knockout needs at least two pairs. Let more go through from each group."))
    slots = draws.bracket_of_places(sorted(merit, key=lambda seed: (seed.place, -merit[seed])))
    _start_knockout(state, [Source(Origin.PLACE, *slot) if slot else NOBODY for slot in slots], chance)
    first = state.rounds_of(Stage.KNOCKOUT)[0]
    withdrawn = tuple(id_ for id_, entry in state.entries.items() if entry.withdrawn)
    state.rounds[first] = replace(state.rounds[first], passed_over=withdrawn)


def _start_knockout(state: State, slots: Sequence[Side], chance: Random) -> None:
    pairings = add_round(state, Stage.KNOCKOUT, zip(slots[::2], slots[1::2], strict=True), chance)
    while len(pairings) > 1 and not state.regulation.redraw:
        pairings = extend_knockout(state, pairings, chance)


def extend_knockout(state: State, earlier: list[int], chance: Random) -> list[int]:
    winners = [Source(Origin.WINNER, pairing) for pairing in earlier]
    if state.regulation.redraw:
        chance.shuffle(winners)
    pairings = add_round(state, Stage.KNOCKOUT, zip(winners[::2], winners[1::2], strict=True), chance)
    if len(earlier) == 2 and state.regulation.third_place:
        losers = Source(Origin.LOSER, earlier[0]), Source(Origin.LOSER, earlier[1])
        state.pairings[state.new_id()] = Pairing(state.pairings[pairings[0]].round, 2, losers, for_third=True)
    return pairings


def _fill_bye(state: State, progress: TournamentProgress, entry: int) -> None:
    first, *later = state.rounds_of(Stage.KNOCKOUT)
    playing = [
        each
        for round_id in later
        for each in progress.rounds[round_id]
        if each.entered or state.rounds[round_id].called
    ]
    gone_on = {who for each in playing for who in each.entries}
    byes = [each for each in progress.rounds[first] if each.bye and each.winner not in gone_on]
    if not byes:
        raise TournamentError(_("The knockout has no free place. To add a pair, take back the draw first."))
    a, b = (entry if side == NOBODY else side for side in byes[-1].pairing.sides)
    table = max(each.pairing.table for each in progress.rounds[first]) + 1
    state.pairings[byes[-1].id] = replace(byes[-1].pairing, sides=(a, b), table=table)


def _new_round(state: State, stage: Stage, chance: Random) -> int:
    round_id = state.new_id()
    number = max((round_.number for round_ in state.rounds.values() if round_.stage is stage), default=0) + 1
    state.rounds[round_id] = Round(stage, number, f"{chance.getrandbits(64):016x}")
    return round_id


def _add_pairing(state: State, round_id: int, table: int, sides: tuple[Side, Side]) -> int:
    id_ = state.new_id()
    state.pairings[id_] = Pairing(round_id, table, sides)
    return id_


def _numbered(meetings: Iterable[tuple[Side, Side]]) -> list[tuple[int, tuple[Side, Side]]]:
    tables = count(1)
    return [(0 if NOBODY in sides else next(tables), sides) for sides in meetings]


def _slot_of(encounters: list[Encounter], entry: int) -> tuple[int, int]:
    for encounter in encounters:
        if entry in encounter.entries:
            return encounter.id, encounter.entries.index(entry)
    raise TournamentError(_("Choose two pairs that play in this round."))


def _require_unstarted(state: State, round_id: int) -> TournamentProgress:
    if round_id not in state.rounds:
        raise gone()
    progress = TournamentProgress(state)
    if progress.has_started(round_id):
        raise TournamentError(_("This round has started, so its draw can no longer be changed."))
    return progress


def _require_level(state: State, entries: Sequence[int]) -> None:
    if sorted(entries) not in [
        sorted(standing.entry for standing in level) for level in TournamentProgress(state).level_sets()
    ]:
        raise TournamentError(_("Name each of the pairs that are level once."))
