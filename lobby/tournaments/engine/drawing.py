"""Making a tournament's draws, and adjusting them by hand."""

from collections.abc import Iterable, Sequence
from itertools import chain, count, zip_longest
from random import Random

from msgspec.structs import replace

from games.rules.marks import gettext_noop as _

from . import draws, schedule
from .draws import NOBODY, Place
from .errors import TournamentError, gone
from .progress import Encounter, TournamentProgress
from .regulation import MIN_ENTRIES, Format
from .state import Origin, Pairing, Round, Side, Source, Stage, State, Withdrawal, stage_of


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
    if any(not knockout or stage_of(key) is Stage.KNOCKOUT for key in state.results):
        raise TournamentError(_("The draw cannot be taken back, because it has results."))
    state.pairings = {id_: pairing for id_, pairing in state.pairings.items() if id_ not in pairings}
    state.rounds = {id_: round_ for id_, round_ in state.rounds.items() if id_ not in rounds}
    state.running = False
    _drop_dates_of_what_is_gone(state)
    if not state.rounds:
        state.entries = {id_: replace(entry, group=0) for id_, entry in state.entries.items()}


def add_round(state: State, stage: Stage, meetings: Iterable[tuple[Side, Side]], chance: Random) -> list[int]:
    """Add a round. Returns its pairings, whose tables are numbered from 1."""
    round_id = new_round(state, stage, chance)
    return [_add_pairing(state, round_id, table, sides) for table, sides in _numbered(meetings)]


def add_second_leg(state: State, chance: Random) -> None:
    """The first leg's rounds again, in their order, with the sides changed."""
    progress = TournamentProgress(state)
    if state.rounds_of(Stage.KNOCKOUT) or state.rounds_of(Stage.PLAY_OFF):
        raise TournamentError(_("The groups are over, so they cannot have a second leg."))
    for round_id in state.rounds_of(Stage.GROUPS):
        if meetings := [each.meeting[::-1] for each in progress.rounds[round_id] if not each.void]:
            add_round(state, Stage.GROUPS, meetings, chance)


def take_back_second_leg(state: State) -> None:
    second = [each for each in TournamentProgress(state).of_stage(Stage.GROUPS) if each.leg > 1]
    if any(each.entered or state.rounds[each.pairing.round].called for each in second):
        raise TournamentError(_("The second leg has started, so it cannot be taken back."))
    for each in second:
        del state.pairings[each.id]
    for round_id in {each.pairing.round for each in second} - {each.round for each in state.pairings.values()}:
        del state.rounds[round_id]
    _drop_dates_of_what_is_gone(state)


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
    meetings = [each for each in progress.of_stage(Stage.GROUPS) if set(each.entries) == {one, other}]
    if not meetings or state.rounds[round_id].stage is not Stage.GROUPS:
        raise TournamentError(_("Those two pairs are not in the same group."))
    legs = {each.leg for each in progress.rounds[round_id]}
    later = next((each for each in meetings if each.leg in legs), meetings[0]).pairing.round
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
    """The encounters of a pair that was struck out come last, so that the tables in use have no gap."""
    tables = {round_id: count(1) for round_id in rounds}
    out = {id_ for id_, entry in state.entries.items() if entry.withdrawn is Withdrawal.STRUCK_OUT}
    for id_, pairing in sorted(state.pairings.items(), key=lambda item: (not out.isdisjoint(item[1].sides), item[0])):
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


def _drop_dates_of_what_is_gone(state: State) -> None:
    drawn = TournamentProgress(state).by_key
    state.dates = {id_: when for id_, when in state.dates.items() if id_ in state.rounds}
    state.moved = {key: when for key, when in state.moved.items() if key in drawn}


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
    if regulation.legs > 1:
        add_second_leg(state, chance)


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


def new_round(state: State, stage: Stage, chance: Random) -> int:
    round_id = state.new_id()
    number = max((round_.number for round_ in state.rounds.values() if round_.stage is stage), default=0) + 1
    state.rounds[round_id] = Round(stage, number, f"{chance.getrandbits(64):016x}")
    schedule.date_new_round(state, round_id)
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
