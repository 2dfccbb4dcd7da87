"""Correcting, withdrawing and undoing, none of which may lose a result."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from lobby.tournaments.engine import changes, drawing, entries, results
from lobby.tournaments.engine.effects import effects_of
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.progress import TournamentProgress
from lobby.tournaments.engine.regulation import PRESETS
from lobby.tournaments.engine.standings import Ranking, Result
from lobby.tournaments.engine.state import Entry, Stage, Withdrawal
from tests.tournaments.hall import Hall, lower_number_wins, possible_scores

LEAGUE, GROUPS, KNOCKOUT = (replace(preset, seeded=True) for preset in PRESETS.values())


def test_a_correction_sets_later_results_aside_and_they_come_back_with_their_pairs():
    hall = Hall(KNOCKOUT, 8).play_out(lower_number_wins)
    before = TournamentProgress(hall.copy())
    hall.score(1, 8, 5, 10)
    effects = effects_of(before, hall.progress)
    assert [each.entries for each in effects.set_aside] == [(1, 4), (1, 2)]
    assert (effects.podium, len(hall.state.results)) == ([], 7)
    hall.play_out(lower_number_wins)
    assert hall.progress.podium == [(1, 2), (2, 4)]
    hall.score(1, 8, 10, 5)
    assert hall.progress.podium == [(1, 1), (2, 2)]
    assert sorted(result.entries for result in hall.progress.set_aside.values()) == [(4, 2), (8, 4)]


def test_later_rounds_can_be_kept_as_played_without_anyone_playing_twice():
    hall = Hall(replace(GROUPS, group_size=6, qualifiers=4), 6).draw().play_stage(lower_number_wins).draw()
    hall.score(1, 4, 10, 5)
    before = TournamentProgress(hall.copy())
    hall.score(1, 2, 5, 10)
    assert len(hall.progress.set_aside) == 1
    results.keep_as_played(hall.state, before)
    assert hall.progress.set_aside == {}
    assert [each.entries for each in hall.progress.of_stage(Stage.KNOCKOUT)] == [(1, 4), (2, 3), (1, None)]
    assert hall.progress.standings[0][0].entry == 2


def test_second_and_third_change_places_and_their_semi_final_and_the_final_still_count():
    hall = Hall(replace(GROUPS, group_size=5, qualifiers=4), 5).play_out(lower_number_wins)
    hall.score(2, 3, 5, 10)  # the semi-final, so that the side of its winner changes
    hall.score(1, 3, 10, 5)
    before = TournamentProgress(hall.copy())
    [in_the_group] = (each for each in before.of_stage(Stage.GROUPS) if set(each.entries) == {2, 3})
    results.enter(hall.state, {in_the_group.key: Result((2, 3), (5, 10))})
    assert [line.entry for line in hall.progress.standings[0]] == [1, 3, 2, 4, 5]
    assert (hall.between(2, 3).entries, hall.between(2, 3).result.scores) == ((3, 2), (10, 5))
    assert (hall.progress.podium, effects_of(before, hall.progress).set_aside) == ([(1, 1), (2, 3)], [])


@settings(max_examples=80)
@given(st.sampled_from([LEAGUE, GROUPS, KNOCKOUT]), st.integers(3, 11), st.integers(0, 10**6))
def test_whatever_is_corrected_two_pairs_who_meet_have_the_result_that_they_last_played(preset, count, seed):
    chance = Random(seed)
    options = {"group_size": chance.randint(3, 6), "qualifiers": chance.randint(2, 4), "legs": chance.randint(1, 2)}
    flags = {name: chance.random() < 0.5 for name in ("redraw", "third_place")}
    hall, book = Hall(replace(preset, **options, **flags), count, seed).play_out(), {}

    def who_met(encounter):
        return encounter.stage, encounter.leg, frozenset(encounter.entries)

    def scores_of(encounter):
        return encounter.result and dict(zip(encounter.entries, encounter.result.scores, strict=True))

    for _ in range(8):
        before = TournamentProgress(hall.copy())
        played = [each for each in before.in_order if each.entered]
        book |= {who_met(each): scores_of(each) for each in played}
        wrong = chance.choice(played)
        right = Result(wrong.meeting[:: chance.choice((1, -1))], possible_scores(preset, chance))
        book[who_met(wrong)] = dict(zip(right.entries, right.scores, strict=True))
        edits = hall.logged(results.enter, {wrong.key: right})

        undone = hall.copy()
        changes.undo(undone, edits)
        assert undone == before.state
        told = {each.key for each in effects_of(before, hall.progress).set_aside}
        assert told == {each.key for each in played} - hall.progress.by_key.keys()
        if chance.random() < 0.3:
            results.keep_as_played(hall.state, before)
            assert {each.key for each in played} <= hall.progress.by_key.keys()
        for each in hall.progress.by_key.values():
            assert scores_of(each) == book.get(who_met(each))
        assert len(hall.state.results) == len(book)
        if chance.random() < 0.7:
            hall.play_out()


def test_a_correction_moves_pairs_in_rounds_not_yet_played():
    hall = Hall(KNOCKOUT, 4).draw()
    hall.play_round(lower_number_wins)
    before = TournamentProgress(hall.copy())
    hall.score(1, 4, 5, 10)
    assert [each.entries for each in effects_of(before, hall.progress).repaired] == [(4, 2)]


def test_a_pair_that_withdraws_loses_the_rest_or_is_struck_out():
    hall = Hall(LEAGUE, 4).draw()
    hall.score(1, 4, 200, 280)
    entries.withdraw(hall.state, 4, Withdrawal.RESULTS_STAND)
    assert {line.entry: line.points for line in hall.progress.standings[0]} == {4: 280, 2: 244, 3: 244, 1: 200}
    entries.withdraw(hall.state, 4, Withdrawal.STRUCK_OUT)
    assert {line.entry: line.played for line in hall.progress.standings[0]} == {1: 0, 2: 0, 3: 0}
    entries.withdraw(hall.state, 4, None)
    assert {line.entry: line.points for line in hall.progress.standings[0]} == {4: 280, 1: 200, 2: 0, 3: 0}


def test_withdrawing_before_the_knockout_frees_a_place_and_after_it_gives_a_walkover():
    hall = Hall(replace(GROUPS, group_size=6, qualifiers=4), 6).draw().play_stage(lower_number_wins)
    entries.withdraw(hall.state, 1, Withdrawal.RESULTS_STAND)
    hall.draw()
    entries.withdraw(hall.state, 2, Withdrawal.RESULTS_STAND)
    assert [each.entries for each in hall.progress.of_stage(Stage.KNOCKOUT)] == [(2, 5), (3, 4), (5, None)]


def test_if_neither_pair_comes_the_next_opponent_has_a_bye():
    hall = Hall(KNOCKOUT, 4).draw()
    results.enter(hall.state, {hall.between(1, 4).key: KNOCKOUT.no_show((1, 4), (True, True))})
    hall.score(2, 3, 10, 3)
    assert hall.progress.podium == [(1, 2)]


def test_a_level_knockout_encounter_waits_for_the_desk():
    hall = Hall(KNOCKOUT, 3).draw()
    hall.score(2, 3, 240, 240)
    assert hall.progress.final.entries == (1, None)
    results.send_through(hall.state, hall.between(2, 3).key, 3)
    assert hall.progress.final.entries == (1, 3)


def test_undoing_everything_backwards_retraces_every_state():
    hall, log = Hall(GROUPS, 7), []

    def do(action, *args):
        log.append((hall.copy(), hall.logged(action, *args)))

    do(drawing.draw, hall.chance)
    do(drawing.swap, hall.progress.current_round, 1, 2)
    do(lambda _state: hall.play_round())
    do(entries.add, [Entry(name="Late")], hall.chance)
    do(entries.adjust, 3, -2, "Talking")
    do(entries.withdraw, 5, Withdrawal.RESULTS_STAND)
    do(lambda _state: hall.play_out())
    for before, edits in reversed(log):
        changes.undo(hall.state, edits)
        assert changes.edits_between(before, hall.state) == []


def test_an_old_change_can_be_undone_unless_a_later_one_rests_on_it():
    hall = Hall(LEAGUE, 4)
    added = hall.logged(entries.add, [Entry(name="Fifth")], hall.chance)
    drawn = hall.logged(drawing.draw, hall.chance)
    first = hall.score(1, 2, 300, 180)
    typo = hall.score(3, 4, 100, 380)
    hall.score(3, 4, 380, 100)
    for edits in (added, drawn, typo):
        with pytest.raises(TournamentError, match="later change"):
            changes.undo(hall.copy(), edits)
    changes.undo(hall.state, first)
    assert [result.entries for result in hall.state.results.values()] == [hall.between(3, 4).entries]


def level_league(count):
    return Hall(replace(LEAGUE, ranking=Ranking(tiebreaks=())), count).draw().play_stage(lambda *_: (240, 240))


def test_a_second_play_off_leaves_alone_what_the_first_one_settled():
    hall = level_league(4)
    drawing.add_play_off(hall.state, [1, 2, 3, 4], hall.chance)
    # 1 and 2 win twice, and 3 and 4 once.
    hall.play_stage(lambda a, b: (300, 180) if (a < b) != ({a, b} == {1, 4}) else (180, 300))
    drawing.add_play_off(hall.state, [3, 4], hall.chance)
    hall.score(4, 3, 300, 180)
    assert [(line.place, line.entry) for line in hall.progress.standings[0]] == [(1, 1), (1, 2), (3, 4), (4, 3)]


def test_level_pairs_can_be_put_in_order_when_one_that_is_level_with_them_has_withdrawn():
    hall = level_league(3)
    entries.withdraw(hall.state, 1, Withdrawal.RESULTS_STAND)
    drawing.rule_on(hall.state, [3, 2])
    assert hall.progress.podium == [(1, 3), (2, 2), (3, 1)]


def test_a_late_entry_takes_the_place_of_a_pair_struck_out_which_then_cannot_come_back():
    hall = Hall(LEAGUE, 4).draw()
    struck = hall.logged(entries.withdraw, 4, Withdrawal.STRUCK_OUT)
    entries.add(hall.state, [Entry(name="Late")], hall.chance)
    assert len(hall.state.rounds) == 3
    changes.undo(hall.state, hall.logged(entries.adjust, 1, -5, "Talking"))
    assert hall.state.adjustments == {}
    with pytest.raises(TournamentError, match="has taken this pair's place"):
        entries.withdraw(hall.copy(), 4, None)
    with pytest.raises(TournamentError, match="later change"):
        changes.undo(hall.copy(), struck)


def test_no_pair_is_alone_in_its_group():
    assert sorted(map(len, Hall(replace(GROUPS, group_size=2), 5).draw().progress.groups.values())) == [2, 3]


@pytest.mark.parametrize(("qualifiers", "eliminated"), [(4, []), (2, [1, 2])])
def test_level_pairs_are_still_through_if_there_is_a_place_for_them_all(qualifiers, eliminated):
    hall = Hall(replace(GROUPS, group_size=5, qualifiers=qualifiers), 5).draw()
    for a in range(1, 5):
        for b in range(a + 1, 6):
            hall.score(a, b, 10, 5)
    before = TournamentProgress(hall.draw().copy())
    hall.score(1, 3, 5, 10)
    effects = effects_of(before, hall.progress)
    assert [{each.entry for each in level} for level in effects.level] == [{1, 2, 3}]
    assert (effects.qualified, effects.eliminated) == ([], eliminated)
