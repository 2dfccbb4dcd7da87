"""A hint names its card in a few words, a puzzle explains its answer, and each region is taught its own direction."""

from random import Random

import pytest

from games.bots.coach.hints import why
from games.coach.puzzles.presentation import PuzzleInMatch, verdict_view
from games.coach.puzzles.puzzle import shipped
from games.coach.sentences import card_name, hint_in_words
from games.rules import CLASSIC

PUZZLES = Random(1).sample(list(shipped().values()), 100)


def test_a_hint_names_its_card_in_about_twenty_words():
    lengths = []
    for puzzle in PUZZLES:
        view, card = puzzle.position.view(puzzle.position.trick.turn), puzzle.solution.best
        hint = hint_in_words(card, why(view, card, CLASSIC), ["Ana", "Rui", "Eva", "Zé"])
        assert hint.startswith(f"Play {card_name(card)}. ")
        lengths.append(len(hint.split()))
    assert sum(lengths) / len(lengths) < 21
    assert max(lengths) < 27


def test_a_puzzle_says_why_its_right_card_is_right_whatever_was_played():
    for puzzle in PUZZLES:
        for card in (puzzle.solution.best, puzzle.solution.tempting):
            assert verdict_view(PuzzleInMatch(puzzle), card)["reasons"][0]["card"] == puzzle.solution.best


@pytest.mark.parametrize(
    ("language", "side", "direction"), [("pt-br", "esquerda", "clockwise"), ("pt-pt", "direita", "counterclockwise")]
)
def test_the_rules_and_the_guided_deal_go_the_way_of_the_regions_tables(db, client, language, side, direction):
    headers = {"Accept-Language": language}
    assert f"roda para a {side}" in client.get("/learn/", headers=headers).text
    assert f'"direction": "{direction}"' in client.get("/learn/tutorial/", headers=headers).text
