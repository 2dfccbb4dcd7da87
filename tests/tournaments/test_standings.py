from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lobby.tournaments.engine import draws, duplicate
from lobby.tournaments.engine.standings import DESK_TIEBREAKS, By, Ranking, Result, TieBreak, rank


def ranked(rows, tiebreaks, by=By.WINS, **more):
    results = [Result((a, b), (ours, theirs)) for a, b, ours, theirs in rows]
    entries = sorted({entry for row in rows for entry in row[:2]})
    return rank(entries, results, Ranking(by, tiebreaks=tuple(map(TieBreak, tiebreaks))), **more)


def places(*args, **kwargs):
    return [(line.place, line.entry) for line in ranked(*args, **kwargs)]


# 1, 2 and 3 beat each other in a ring, and all beat 4.
RING = [(1, 2, 10, 9), (2, 3, 10, 2), (3, 1, 10, 0), (1, 4, 12, 5), (2, 4, 10, 6), (3, 4, 11, 0)]


@pytest.mark.parametrize(
    ("tiebreak", "expected"),
    [
        ("head_to_head", [(1, 1), (1, 2), (1, 3), (4, 4)]),
        ("wins", [(1, 1), (1, 2), (1, 3), (4, 4)]),
        ("scored", [(1, 2), (2, 3), (3, 1), (4, 4)]),
        ("conceded", [(1, 3), (2, 2), (3, 1), (4, 4)]),
        ("difference", [(1, 3), (2, 2), (3, 1), (4, 4)]),
        ("best", [(1, 1), (2, 3), (3, 2), (4, 4)]),
    ],
)
def test_each_tie_break(tiebreak, expected):
    assert places(RING, [tiebreak]) == expected


def test_a_tie_break_applies_once_and_head_to_head_counts_only_those_still_level():
    rows = [(1, 2, 10, 0), (2, 3, 10, 0), (3, 1, 12, 0)]
    assert places(rows, ["head_to_head", "best"]) == [(1, 3), (2, 1), (2, 2)]
    assert places(rows, ["best", "head_to_head"]) == [(1, 3), (2, 1), (3, 2)]
    assert ranked(rows, ["wins", "best", "head_to_head"])[1].steps == [("best", 10), ("head_to_head", 3)]


def test_by_points_head_to_head_is_in_points_and_leaves_adjustments_out():
    rows = [(1, 2, 250, 230), (1, 3, 200, 280), (2, 3, 230, 250)]
    lines = ranked(rows, ["head_to_head"], By.POINTS, adjustments={2: -10})
    assert [(line.entry, line.points, line.steps) for line in lines] == [
        (3, 530, []),
        (1, 450, [("head_to_head", 250)]),
        (2, 450, [("head_to_head", 230)]),
    ]


def test_a_no_show_is_worth_less_than_a_loss():
    results = [
        Result((1, 2), (3, 1)),
        Result((1, 3), (3, 0), absent=(False, True)),
        Result((3, 4), (0, 0), absent=(True, True)),
    ]
    lines = rank([1, 2, 3, 4], results, Ranking(By.WINS, 3, 2, 1, 0))
    assert [(line.points, line.drawn, line.lost) for line in lines] == [(6, 0, 0), (1, 0, 1), (0, 0, 2), (0, 0, 1)]


@settings(max_examples=60)
@given(st.integers(3, 9), st.sampled_from(list(By)), st.permutations(DESK_TIEBREAKS), st.integers(0, 7), st.integers())
def test_neither_the_order_of_results_nor_of_their_sides_changes_a_ranking(count, by, tiebreaks, used, seed):
    chance, entries = Random(seed), range(1, count + 1)
    meetings = [meeting for meetings in draws.all_play_all(entries) for meeting in meetings]
    results = [Result(meeting, (chance.randrange(3), chance.randrange(3))) for meeting in meetings]
    mixed = [Result(each.entries[::-1], each.scores[::-1]) if chance.random() < 0.5 else each for each in results]
    chance.shuffle(mixed)
    ranking = Ranking(by, tiebreaks=tuple(tiebreaks[:used]))
    lines = rank(entries, results, ranking)
    assert lines == rank(entries, mixed, ranking)
    assert all(line.place == 1 + sum(other.place < line.place for other in lines) for line in lines)


def test_duplicate_takes_the_luck_out():
    """The first pairs held far better cards. At table "a" they made the most of them."""
    scores = duplicate.encounter_scores({"a": [110, 100], "b": [100, 90], "c": [90, 80]})
    assert scores == {"a": (150, 90), "b": (120, 120), "c": (90, 150)}
    assert duplicate.encounter_scores({"alone": [110, 100]}) == {"alone": (210, 30)}
    assert duplicate.encounter_scores({"a": [120], "b": [0]}) == {"a": (120, 0), "b": (0, 120)}
