"""Seeded properties of every draw."""

from collections import Counter
from itertools import combinations
from math import ceil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from lobby.tournaments.engine import drawing, draws, entries
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.late_entries import Keep
from lobby.tournaments.engine.regulation import PRESETS, Format
from lobby.tournaments.engine.state import Entry, Stage
from tests.tournaments.hall import Hall, lower_number_wins

LEAGUE, GROUPS, KNOCKOUT = PRESETS.values()
seeds = st.integers(0, 10**6)
few = settings(max_examples=25)


def assert_sound(hall):
    """In each group everyone meets once in each leg; in each round nobody plays twice and no table is shared."""
    progress = hall.progress
    met = Counter(frozenset(each.entries) for each in progress.of_stage(Stage.GROUPS))
    everyone = (frozenset(two) for members in progress.groups.values() for two in combinations(members, 2))
    assert met == dict.fromkeys(everyone, hall.state.regulation.legs)
    for encounters in progress.rounds.values():
        playing = [entry for each in encounters for entry in each.entries if entry]
        assert len(playing) == len(set(playing))
        tables = sorted(each.pairing.table for each in encounters if each.pairing.table)
        assert tables == list(range(1, len(tables) + 1))


@pytest.mark.parametrize("count", [*range(3, 18), 127, 128])
def test_all_play_all_takes_the_fewest_rounds_and_each_rests_once_at_most(count):
    hall = Hall(LEAGUE, count).draw()
    assert_sound(hall)
    progress = hall.progress
    assert len(progress.rounds) == count - 1 + count % 2
    rests = [entry for round_id in progress.rounds for entry in progress.resting(round_id)]
    assert sorted(rests) == (list(range(1, count + 1)) if count % 2 else [])


@few
@given(st.integers(3, 40), st.integers(3, 9), st.integers(2, 4), st.booleans(), seeds)
def test_groups_are_even_and_their_best_go_on_to_one_champion(count, size, qualifiers, redraw, seed):
    hall = Hall(replace(GROUPS, group_size=size, qualifiers=qualifiers, redraw=redraw), count, seed).play_out()
    assert_sound(hall)
    progress = hall.progress
    sizes = [len(members) for members in progress.groups.values()]
    assert max(sizes) - min(sizes) <= 1
    first = progress.rounds[hall.state.rounds_of(Stage.KNOCKOUT)[0]]
    best = {line.entry for lines in progress.standings.values() for line in lines[:qualifiers]}
    assert {entry for each in first for entry in each.entries if entry} == best
    assert progress.podium[0][1] in best


@few
@given(st.integers(3, 128), st.booleans(), st.booleans(), seeds)
def test_a_knockout_puts_out_all_but_one_and_gives_nobody_two_byes(count, redraw, third, seed):
    hall = Hall(replace(KNOCKOUT, redraw=redraw, third_place=third), count, seed).play_out()
    assert_sound(hall)
    progress = hall.progress
    losers = [each.loser for each in progress.encounters.values() if not each.bye and not each.pairing.for_third]
    assert sorted([*losers, progress.podium[0][1]]) == list(range(1, count + 1))
    byes = [each.winner for each in progress.encounters.values() if each.bye and not each.pairing.for_third]
    assert len(byes) == len(set(byes))
    assert [place for place, _entry in progress.podium] == ([1, 2, 3] if third else [1, 2])


def test_seeds_get_the_byes_and_meet_last():
    hall = Hall(replace(KNOCKOUT, seeded=True, third_place=True), 13).draw()
    assert sorted(hall.progress.resting(hall.progress.current_round)) == [1, 2, 3]
    assert hall.play_out(lower_number_wins).progress.podium == [(1, 1), (2, 2), (3, 3)]


@pytest.mark.parametrize("groups", [2, 3, 4, 5, 8, 32])
def test_a_groups_first_and_second_are_kept_apart(groups):
    slots = draws.bracket_of_places([draws.Place(group, place) for place in (1, 2) for group in range(groups)])
    half = len(slots) // 2
    assert all(not (a and b and a.group == b.group) for a, b in zip(slots[::2], slots[1::2], strict=True))
    if groups in (2, 4, 8, 32):
        assert sorted(slot.group for slot in slots[:half]) == list(range(groups))


@few
@given(st.integers(3, 14), st.integers(0, 4), st.booleans(), seeds)
def test_a_late_entry_meets_everyone_and_disturbs_no_result(count, played, groups, seed):
    hall = Hall(GROUPS if groups else LEAGUE, count, seed).draw()
    for _ in range(played):
        if hall.progress.current_round:
            hall.play_round()
    results = dict(hall.state.results)
    [late] = entries.add(hall.state, [Entry(name="Late")], hall.chance)
    assert_sound(hall)
    assert (hall.state.results, hall.progress.set_aside) == (results, {})
    assert any(late in each.entries for each in hall.progress.encounters.values())


@pytest.mark.parametrize("legs", [1, 2])
@pytest.mark.parametrize(
    ("count", "late"), [(5, 1), (6, 1), (6, 2), (7, 1), (7, 2), (10, 1), (16, 1), (17, 1), (40, 1)]
)
def test_late_entries_move_nobody_who_is_sitting_down_and_take_no_more_rounds_than_early_ones(count, late, legs):
    hall = Hall(replace(LEAGUE, legs=legs), count).draw()
    seated = {each.id: each.pairing for each in hall.progress.rounds[hall.progress.current_round]}
    entries.add(hall.state, [Entry(name=f"Late {number}") for number in range(late)], hall.chance)
    assert seated.items() <= hall.state.pairings.items()
    assert len(hall.state.rounds) == len(Hall(replace(LEAGUE, legs=legs), count + late).draw().state.rounds)
    assert_sound(hall)


@pytest.mark.parametrize("keep", list(Keep))
@pytest.mark.parametrize("played", range(5))
@pytest.mark.parametrize("count", [6, 7, 8, 11, 16])
def test_the_rest_is_drawn_into_the_fewest_rounds_that_counting_allows(count, played, keep):
    hall = Hall(LEAGUE, count).draw()
    for _ in range(played):
        hall.play_round()
    kept = {Keep.STARTED: played, Keep.SHOWN: played + 1, Keep.ALL: len(hall.state.rounds)}[keep]
    stay = {each.id: each.pairing for found in list(hall.progress.rounds.values())[:kept] for each in found}
    entries.add(hall.state, [Entry(name="Late")], hall.chance, keep=keep)
    assert stay.items() <= hall.state.pairings.items()
    rest = list(hall.progress.rounds.values())[kept:]
    each_plays = Counter(entry for found in rest for each in found for entry in each.entries)
    tables = (count + 1) // 2
    assert len(rest) == max([*each_plays.values(), ceil(each_plays.total() / 2 / tables)])
    assert_sound(hall)


def test_a_late_entry_takes_a_bye_while_there_is_one():
    hall = Hall(KNOCKOUT, 7).draw()
    entries.add(hall.state, [Entry(name="Late")], hall.chance)
    assert hall.progress.resting(hall.progress.current_round) == []
    assert_sound(hall)
    with pytest.raises(TournamentError, match="no free place"):
        entries.add(hall.state, [Entry(name="Later")], hall.chance)


@few
@given(st.sampled_from(list(Format)), seeds)
def test_adjusting_by_hand_keeps_the_draw_sound(format_, seed):
    hall = Hall(PRESETS[format_], 8, seed).draw()
    first = hall.progress.current_round
    drawing.swap(hall.state, first, *hall.chance.sample(range(1, 9), 2))
    one, other = hall.chance.sample(hall.progress.groups.get(0, range(1, 9)), 2)
    drawing.bring_together(hall.state, first, one, other)
    assert hall.between(one, other).pairing.round == first
    drawing.move_to_table(hall.state, hall.between(one, other).key, 3)
    assert hall.between(one, other).pairing.table == 3
    assert_sound(hall)
    hall.play_round()
    with pytest.raises(TournamentError, match="has started"):
        drawing.swap(hall.state, first, 1, 2)


def test_people_alone_are_paired_by_lot_and_namesakes_are_told_apart():
    hall = Hall(LEAGUE, 3)
    entries.add(hall.state, [Entry(("Zé", ""))] * 5, hall.chance)
    entries.pair_by_lot(hall.state, hall.chance)
    assert sorted(entry.label for entry in hall.state.entries.values())[3:] == ["Zé", "Zé & Zé", "Zé & Zé (2)"]
    with pytest.raises(TournamentError, match="no partner"):
        hall.draw()
