"""Five to seven people at one table."""

from collections import Counter
from itertools import combinations

import pytest

from games.tables.actions import chat, hosting, seating
from games.tables.line import rotating, waiting
from games.tables.state import Person, Phase
from tests.family.evening import NAMES
from tests.views import view_of
from tests.world import refused


def evening_of(people, matches):
    """Who played each match, by partnership. The winners alternate."""
    played = []
    for number in range(matches):
        played.append(people.pairs())
        people.play(winner=number % 2)
        people.rotate()
    return played


def test_someone_in_the_line_watches_and_talks_but_sees_no_hand(family):
    five = family(5, spectators=False)
    five.main.start(five.ana).act(chat.say, five["Lia"], None, "Força, avó!")
    view = view_of(five.main.state, five["Lia"])
    own = view["you"]
    assert (own["hand"], own["seat"], "text" in own["may"], own["watching"]) == ([], None, True, True)
    assert view["table"]["line"]["people"] == [own["player"]]


def test_the_winners_stay_and_the_losers_go_to_the_back(family):
    seven = family(7, rotation="winners")
    seven.play(winner=1)
    seven.rotate()
    assert (seven.seated(), sorted(seven.line[1:]), seven.line[0]) == (
        ["Lia", "Rui", "Ivo", "Tó"],
        ["Ana", "Eva"],
        "Bia",
    )
    seven.play(winner=1)
    seven.rotate()
    assert (seven.seated()[1::2], seven.seated()[0]) == (["Rui", "Tó"], "Bia")


def test_with_one_waiting_the_loser_who_has_sat_longest_gets_up(family):
    five, out = family(5, rotation="winners"), []
    for _ in range(4):
        five.play(winner=1)
        five.rotate()
        out += five.line
    assert (out, five.seated()[1::2]) == (["Ana", "Eva", "Lia", "Ana"], ["Rui", "Tó"])


@pytest.mark.parametrize("rotation", ["turns", "draw"])
@pytest.mark.parametrize("count", [5, 6, 7])
def test_in_turn_everyone_plays_as_often_whoever_wins(family, rotation, count):
    played = evening_of(family(count, rotation=rotation), matches=count)
    assert Counter(name for match in played for pair in match for name in pair) == dict.fromkeys(NAMES[:count], 4)


@pytest.mark.parametrize(("count", "matches"), [(4, 3), (5, 5), (6, 9)])
def test_with_partners_drawn_all_play_with_all(family, count, matches):
    played = evening_of(family(count, rotation="draw"), matches)
    assert set().union(*played) == set(map(frozenset, combinations(NAMES[:count], 2)))


@pytest.mark.parametrize("rotation", ["turns", "winners", "draw"])
def test_rotating_twice_is_rotating_once(family, rotation):
    six = family(6, rotation=rotation)
    six.play()
    six.rotate()
    once = (six.seated(), six.line)
    six.rotate()
    assert (six.seated(), six.line) == once


def test_only_the_host_rotates_and_only_between_matches(family):
    five = family(5)
    with refused("not_host"):
        rotating.rotate(five.main.id, Person.of(five["Lia"]))
    five.start()
    with refused("in_match"):
        five.rotate()


def test_the_same_four_may_play_again(family):
    five = family(5)
    five.play()
    five.start()
    assert (five.seated(), five.line) == (list(NAMES[:4]), ["Lia"])


def test_whoever_sits_out_or_is_disconnected_is_passed_over_and_keeps_their_place(world, family):
    seven = family(7)
    seven.main.act(waiting.sit_out, seven["Lia"], out=True).disconnect(seven["Ivo"])
    seven.play()
    seven.rotate()
    assert ("Bia" in seven.seated(), seven.line[:2]) == (True, ["Lia", "Ivo"])
    seven.main.act(waiting.sit_out, seven["Lia"], out=False).connect(seven["Ivo"])
    seven.play()
    seven.rotate()
    assert {"Lia", "Ivo"} <= set(seven.seated())


def test_a_winner_who_sits_out_or_has_gone_gives_up_the_seat_first(family):
    six = family(6, rotation="winners")
    six.start()
    six.main.act(waiting.sit_out, six.ana, out=True).disconnect(six["Eva"])
    six.finish(winner=0)
    six.rotate()
    assert (six.seated(), six.main.state.host.name) == (["Lia", "Rui", "Ivo", "Tó"], "Ana")


def test_the_first_in_the_line_takes_over_from_someone_who_leaves_early_at_the_next_deal(family):
    six = family(6)
    six.main.start(six.ana).act(seating.leave, six["Rui"])
    assert (six.main.state.seats[1].waiting.name, six.line) == ("Lia", ["Ivo"])
    assert view_of(six.main.state, six["Lia"])["you"]["hand"] == []
    six.main.play_until(lambda table: table.seats[1].person or table.match.phase is Phase.OVER)
    assert six.seated()[1] == "Lia"


def test_next_week_the_line_is_new_and_a_seat_left_warm_goes_to_someone_who_has_come(world, family):
    six = family(6)
    six.play()
    six.main.disconnect(*six.players.values())
    world.skip(days=7)
    six.main.connect(six.ana, six["Rui"], six["Tó"])
    assert (six.seated(), six.line) == (list(NAMES[:4]), [])
    assert view_of(six.main.state)["table"]["line"]["vacancy"]
    six.arrive("Bia")
    assert (six.seated(), six.line) == (["Ana", "Rui", "Bia", "Tó"], [])
    assert not view_of(six.main.state)["table"]["line"]["vacancy"]


def test_the_hosts_seat_is_the_last_to_be_given_away(world, family):
    four = family(4)
    four.main.disconnect(*four.players.values())
    world.skip(days=7)
    four.arrive("Lia")
    assert four.seated() == ["Ana", "Lia", "Eva", "Tó"]


def test_the_host_can_take_someone_out_of_the_line_and_a_table_with_one_stays_private(family):
    five = family(5)
    with refused("has_line"):
        five.main.configure(five.ana, public=True)
    with refused("not_host"):
        five.main.act(waiting.remove_from_line, five["Rui"], five["Lia"].pk)
    five.main.act(waiting.remove_from_line, five.ana, five["Lia"].pk).configure(five.ana, public=True)
    with refused("not_private"):
        five.main.act(waiting.join_line, five["Lia"])


def test_the_tally_follows_the_pairs_to_other_chairs_and_is_not_left_to_others(family):
    five = family(5)

    def tally():
        return view_of(five.main.state)["table"]["tally"]

    five.play(winner=0)
    five.main.act(hosting.swap_seats, five.ana, 0, 1).act(hosting.swap_seats, five.ana, 2, 3)
    assert tally() == [0, 1]
    five.play(winner=1)
    assert tally() == [0, 2]
    five.rotate()
    assert tally() == [0, 0]
