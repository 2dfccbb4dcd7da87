"""What the guided deal says is true of the deal that it shows."""

import re

from games.coach.tutorial import script

RANK_NAMES = {"A": "ace", "K": "king", "J": "jack", "Q": "queen"}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def lessons_with_positions():
    guided = script()
    return [(lesson, guided["positions"][lesson["position"]]) for lesson in guided["lessons"]]


def test_each_of_the_learners_ten_cards_is_asked_for_by_name_when_it_is_legal():
    asked = [(lesson, position) for lesson, position in lessons_with_positions() if lesson["card"]]
    assert len({lesson["card"] for lesson, _ in asked}) == 10
    for lesson, position in asked:
        rank, suit = lesson["card"]
        assert lesson["card"] in position["you"]["legal"]
        assert f"the {RANK_NAMES.get(rank, rank)} of {SUIT_NAMES[suit]}" in lesson["text"]


def test_the_running_totals_that_the_lessons_quote_are_the_real_ones():
    quoted = [
        (int(total[1]), position["match"]["deal"]["points"][0])
        for lesson, position in lessons_with_positions()
        if (total := re.search(r"(?:king:|you have|With) (\d+)", lesson["text"]))
    ]
    assert len(quoted) == 3
    assert all(said == real for said, real in quoted)
