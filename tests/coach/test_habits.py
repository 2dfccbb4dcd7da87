from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from games.coach.habits import FEWEST_DEALS, advice_for
from games.coach.puzzles import progress
from games.coach.puzzles.puzzle import shipped
from games.coach.puzzles.themes import Habit, habit_of, trap_of
from games.models import Deal, Match, Review
from games.records import read_record
from games.rules import HouseRules
from tests.bots.positions import THROWN_AWAY, view_after
from tests.replays.samples import stored_match
from tests.world import sign_in_guest

DEAL = read_record('[Format "1"]\n\n' + THROWN_AWAY).match.deals[0]


@pytest.fixture
def ana(world, client):
    sign_in_guest(client, ana := world.player("Ana"))
    return ana


def feed_the_seven(player, times):
    """So many reviewed matches, in each of which the player gives the 7D to the opponents."""
    mistake = {"index": 35, "seat": 0, "played": "7D", "better": "5D", "loss": 0.5, "margin": 0.1}
    hands = " ".join(card for hand in DEAL.hands for card in hand)
    for _ in range(times):
        match = stored_match([player, None, None, None], rules=HouseRules(deals=1))
        match.deals.update(dealer=DEAL.dealer, turned=DEAL.turned, hands=hands, played=" ".join(DEAL.played))
        Review.objects.create(match=match, cards=40, cards_done=40, deals=[{"chances": [], "mistakes": [mistake]}])
    return match


def puzzles_on(habit):
    return [puzzle for puzzle in shipped().values() if trap_of(puzzle.id) is habit]


@pytest.mark.parametrize(
    ("played", "hand", "wrong", "right", "habit"),
    [
        ("6C", "7C 5C KS 5S 4S QD 4D 3D 5H 3H", "7C", "5C", Habit.FEEDS_THE_SEVEN),
        ("3C 4C AC", "KC 5C KS 5S 4S QD 4D 3D 5H 2H", "KC", "5C", Habit.RISKS_POINTS),
        ("3C AC 4C", "7C 5C KS 5S 4S QD 4D 3D 5H 2H", "5C", "7C", Habit.STARVES_PARTNER),
        ("3C AC 4C", "AS 7S KS 5S 4S QD 4D 3D 5H 2H", "2H", "3D", Habit.WASTES_TRUMPS),
        ("7C 4C KC", "AS 7S KS 5S 4S QD 4D 3D 5H 2H", "3D", "2H", Habit.LETS_TRICKS_GO),
        ("AC 3D 2C 3C", "7C 4C KH AS 5S 4S 6D 5D 4D", "7C", "AS", Habit.FORGETS_VOIDS),
        ("3C 4C AC", "6C 5C KS 5S 4S QD 4D 3D 5H 2H", "6C", "5C", None),
    ],
)
def test_the_habit_that_a_wrong_card_shows(played, hand, wrong, right, habit):
    assert habit_of(view_after(played, hand), wrong, right) is habit


def test_nothing_is_said_until_the_evidence_is_enough_and_then_the_page_links_to_it(ana, client):
    feed_the_seven(ana, FEWEST_DEALS - 1)
    assert "habit" not in client.get("/form/").context
    match = feed_the_seven(ana, 1)
    page = client.get("/form/").text
    assert "You feed your seven to tricks that may be lost." in page
    assert page.count("You played the seven of diamonds. The coach would play the 5 of diamonds.") == 3
    assert f"/replays/{match.replay_id}/?deal=1&amp;card=36" in page
    assert "/puzzles/next/?theme=feeding-the-seven" in page


@pytest.mark.parametrize("why", ["by a bot", "practice", "hidden", "not open yet", "another seat"])
def test_what_is_no_evidence(world, ana, why):
    feed_the_seven(ana, FEWEST_DEALS)
    {
        "by a bot": lambda: Deal.objects.update(by_bot="7D"),
        "practice": lambda: Match.objects.update(origin="practice"),
        "hidden": lambda: Match.objects.update(hidden=True),
        "not open yet": lambda: Match.objects.update(visible_from=timezone.now() + timedelta(days=1)),
        "another seat": lambda: ana.participations.update(seat=2),
    }[why]()
    assert advice_for(ana) is None


def test_missed_puzzles_count_by_their_cost_until_others_like_them_are_solved(ana):
    feed_the_seven(ana, FEWEST_DEALS)
    puzzles = puzzles_on(Habit.STARVES_PARTNER)
    for puzzle in puzzles[:15]:
        progress.note_answer(ana, puzzle, puzzle.solution.tempting)
    assert advice_for(ana)[:2] == (Habit.STARVES_PARTNER, 15)
    for puzzle in puzzles[15:30]:
        progress.note_answer(ana, puzzle, puzzle.solution.best)
    assert advice_for(ana)[:2] == (Habit.FEEDS_THE_SEVEN, FEWEST_DEALS)


def test_every_habit_has_puzzles_and_its_button_keeps_to_them(ana, client):
    traps = Counter(map(trap_of, shipped()))
    for habit in Habit:
        page = client.get("/puzzles/next/", {"theme": habit}, follow=True)
        assert (trap_of(page.context["puzzle_id"]), page.context["next"]) == (habit, f"/puzzles/next/?theme={habit}")
        assert traps[habit] >= 20
