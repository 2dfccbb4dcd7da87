import random
from collections import Counter
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from games.bots import beginner
from games.bots.coach.hints import why_not
from games.bots.search.stakes import game_points
from games.coach.puzzles import solving
from games.coach.puzzles.evaluation import Evaluation
from games.coach.puzzles.puzzle import Puzzle, Solution, Theme, id_of, lines_of, read_puzzles, shipped
from games.coach.puzzles.quota import GRADES, grade_of
from games.coach.puzzles.themes import themes_of
from games.coach.sentences import sentence_for
from games.management.commands import puzzles as command
from games.records import read_record
from games.rules import CLASSIC, Score
from tests.bots.positions import THROWN_AWAY, view_after
from tests.coach.audit import table_of
from tests.coach.checker import NAMES, is_true
from tests.coach.stand_ins import lopsided
from tests.playing import reshuffle_hidden

WORTH = game_points(CLASSIC, Score(), 0)
# The 7D loses the deal and the 5D wins it, wherever the unseen cards lie and whoever plays on.
FORCED = read_record('[Format "1"]\n\n' + THROWN_AWAY).match.deals[0].rewind(35)
RIGHT = Solution({"5D": 0.0, "7D": 2.0}, "5D", "7D", Theme.PLAY_FOR_61, 1000)
WRONG = Solution({"7D": 0.0, "5D": 2.0}, "7D", "5D", Theme.PLAY_FOR_61, 1000)


def draws():
    return np.random.default_rng(1)


def run(*arguments):
    call_command("puzzles", *map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()


def assert_sound(puzzle):
    position, solution = puzzle.position, puzzle.solution
    view = position.view(position.turn)
    assert (puzzle.id, view.seat, set(solution.losses)) == (id_of(view), 0, set(view.legal))
    assert 0 < 2 * len(solution.accepted) <= len(view.legal)
    assert solution.losses[solution.tempting] >= solving.WORSE
    remarks = why_not(view, solution.tempting, solution.accepted[0], CLASSIC)
    assert solution.theme in themes_of(view, solution.accepted[0], solution.tempting)
    for remark in remarks:
        assert is_true(sentence_for(remark, NAMES), table_of(position, CLASSIC), remark.card, solution.accepted[0])


def test_every_shipped_puzzle_is_whole_and_truly_explained():
    assert len(shipped()) >= 1000
    for puzzle in shipped().values():
        assert_sound(puzzle)
    assert {puzzle.solution.theme for puzzle in shipped().values()} == set(Theme)


def test_in_most_shipped_puzzles_the_natural_card_is_wrong():
    fooled = [beginner.choose(each.position.view(0)) not in each.solution.accepted for each in shipped().values()]
    assert sum(fooled) > len(fooled) / 2


def test_a_puzzles_link_follows_from_what_its_seat_sees_and_never_changes():
    other = reshuffle_hidden(FORCED, 0, random.Random(1))
    assert Puzzle.at(FORCED, RIGHT).id == Puzzle.at(other, WRONG).id == "fhzdmtngre"


def test_a_forced_answer_is_found_and_holds_and_a_wrong_one_does_not(any_weights):
    view = FORCED.view(0)
    assert solving.solve(view, WORTH, draws(), list(Theme)).losses == RIGHT.losses
    assert [solving.holds(each, view, WORTH, draws()) for each in (RIGHT, WRONG)] == [True, False]
    assert [solving.solve_mistake(view, card, WORTH, draws()) is None for card in ("7D", "5D")] == [False, True]


def looking(monkeypatch, name, **results):
    """A look in which each card always has the given result."""
    cards = {card[::-1]: np.full(10, result) for card, result in results.items()}
    monkeypatch.setattr(solving, name, lambda *_: Evaluation(dict.fromkeys(cards, np.full(10, 60)), cards))


FOUR_CLUBS = view_after("3C 4C AC", "7C KC 6C 5C 5S 4S QD 4D 3D 2H")


def test_equal_cards_are_all_accepted_and_one_that_is_neither_right_nor_wrong_spoils_a_puzzle(monkeypatch):
    looking(monkeypatch, "with_the_policy", C5=0.5, C6=0.47, CK=0.2, C7=0)
    assert solving.solve(FOUR_CLUBS, WORTH, draws(), []).losses == {"5C": 0, "6C": 0, "KC": 0.3, "7C": 0.5}
    looking(monkeypatch, "with_the_policy", C5=0.5, C6=0.4, CK=0.2, C7=0)
    assert solving.solve(FOUR_CLUBS, WORTH, draws(), []) is None


@pytest.mark.parametrize("dissenter", [None, "with_the_policy", "with_beginners"])
def test_a_puzzle_holds_only_if_both_kinds_of_player_agree(monkeypatch, dissenter):
    for name in ("with_the_policy", "with_beginners"):
        looking(monkeypatch, name, C5=0.5, C6=0.5, CK=0.45 if name == dissenter else 0.2, C7=0)
    solution = Solution({"5C": 0, "6C": 0, "KC": 0.3, "7C": 0.5}, "5C", "7C", None, 1000)
    assert solving.holds(solution, FOUR_CLUBS, WORTH, draws()) == (dissenter is None)


def test_the_command_makes_a_sound_puzzle(tmp_path):
    file = tmp_path / "made.jsonl"
    assert "1 in all (+1)" in run(file, "--count", 1)
    [puzzle] = read_puzzles(file).values()
    assert_sound(puzzle)


def test_a_run_that_is_stopped_and_shared_between_processes_makes_the_same_file(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "puzzle_in", lopsided)
    whole, pieced = tmp_path / "whole.jsonl", tmp_path / "pieced.jsonl"
    run(whole, "--count", 50)
    run(pieced, "--count", 25)
    pieced.write_bytes(pieced.read_bytes().rstrip())
    run(pieced, "--count", 50, "--jobs", 2)
    assert pieced.read_bytes() == whole.read_bytes()
    assert len(read_puzzles(whole)) == 50


def test_every_theme_and_grade_gets_a_fair_share_however_scarce(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "puzzle_in", lopsided)
    run(file := tmp_path / "made.jsonl", "--count", 400)
    solutions = [puzzle.solution for puzzle in read_puzzles(file).values()]
    themes, grades = Counter(each.theme for each in solutions), Counter(map(grade_of, solutions))
    assert min(themes[theme] for theme in Theme) >= 400 / 11
    assert min(grades[grade] for grade in GRADES) >= 400 / 6


@pytest.mark.parametrize(
    ("played", "hand", "right", "wrong", "themes"),
    [
        ("3C", "7C 5C KS 5S 4S QD 4D 3D 5H 3H", "5C", "7C", [Theme.GUARD_THE_SEVEN]),
        ("3C AC 4C", "KC 5C KS 5S 4S QD 4D 3D 5H 2H", "KC", "5C", [Theme.LOAD_PARTNER]),
        ("AC 3D 2C 3C", "7C 4C KH AS 5S 4S 6D 5D 4D", "AS", "7C", [Theme.READ_THE_VOIDS]),
        ("3C 4C AC", "6C 5C KS 5S 4S QD 4D 3D 5H 2H", "5C", "6C", []),
    ],
)
def test_a_theme_is_what_parts_the_two_cards(played, hand, right, wrong, themes):
    assert list(themes_of(view_after(played, hand), right, wrong)) == themes


def test_confirming_drops_what_does_not_hold_and_leaves_the_rest_as_it_was(tmp_path):
    kept = Puzzle.at(FORCED, RIGHT)
    (file := tmp_path / "old.jsonl").write_bytes(lines_of([replace(Puzzle.at(FORCED, WRONG), id="wrong"), kept]))
    assert "1 in all (-1)" in run(file, "--confirm")
    assert file.read_bytes() == lines_of([kept])


@pytest.mark.parametrize("content", [b"my notes\n", b'{"id": "a"}\n', b"\xff\xfe{\x00"])
def test_a_file_of_something_else_is_refused_and_left_alone(tmp_path, content):
    (file := tmp_path / "other.jsonl").write_bytes(content)
    with pytest.raises(CommandError, match="is not a file of puzzles"):
        run(file)
    assert file.read_bytes() == content


@pytest.mark.parametrize("damage", [{"hands": ""}, {"played": "AC AC"}, {"played": ""}, {"dealer": 9}, {"turned": "x"}])
def test_a_damaged_puzzle_is_named_and_its_file_left_alone(tmp_path, damage):
    (file := tmp_path / "old.jsonl").write_bytes(content := lines_of([replace(Puzzle.at(FORCED, RIGHT), **damage)]))
    with pytest.raises(CommandError, match="puzzle fhzdmtngre"):
        run(file, "--confirm")
    assert file.read_bytes() == content


def test_the_best_card_stays_first_where_keys_are_sorted_as_postgresql_sorts_them():
    assert Solution({"5C": 0, "6C": 0, "7C": 0.5}, "6C", "7C", None, 1000).accepted == ["6C", "5C"]


@pytest.mark.parametrize("wrong", [["--jobs", 0], ["--seed", -1], ["--minutes", "nan"], ["--confirm"]])
def test_bad_options_and_confirming_a_missing_file_are_refused(tmp_path, wrong):
    with pytest.raises(CommandError):
        run(tmp_path / "none.jsonl", *wrong)
    assert list(tmp_path.iterdir()) == []
