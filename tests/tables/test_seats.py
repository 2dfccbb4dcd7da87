from dataclasses import replace

import pytest

from games.bots import Level
from games.models import Match
from games.rules import PRESETS, HouseRules
from games.tables import renaming
from games.tables.actions import chat, hosting, seating
from games.tables.state import Person, Phase
from tests.views import view_of
from tests.world import refused


@pytest.fixture
def host(world):
    return world.player("Host")


@pytest.fixture
def friend(world):
    return world.player("Friend")


@pytest.fixture
def table(world, host, friend):
    return world.private_table(host, friend).configure(host, rules=HouseRules(target=10))


def names(table):
    return [seat.person.name if seat.person else seat.bot for seat in table.state.seats]


def test_a_player_has_one_seat_and_may_change_it_before_the_match(table, host, friend):
    table.act(seating.sit, friend, 2).act(seating.sit, friend, 2)
    assert names(table) == ["Host", None, "Friend", None]
    with refused("seat_taken"):
        table.act(seating.sit, friend, 0)
    with refused("in_match"):
        table.start(host).act(seating.sit, friend, 1)


def test_the_host_arranges_the_seats_and_bots_fill_the_rest(table, host):
    table.act(hosting.swap_seats, host, 1, 2).act(hosting.set_bot, host, 3, Level.BEGINNER).start(host)
    assert names(table) == ["Host", "club", "Friend", "beginner"]


def test_the_host_may_start_without_a_seat_and_sees_no_hand(table, host):
    state = table.act(seating.stand, host).start(host).state
    assert names(table) == ["club", "Friend", "club", "club"]
    assert view_of(state, host)["you"]["hand"] == []


@pytest.mark.parametrize(
    "command",
    [(hosting.start,), (hosting.remove, 0), (hosting.swap_seats, 0, 1), (hosting.set_bot, 2, Level.CLUB)],
)
def test_only_the_host_hosts(table, friend, command):
    with refused("not_host"):
        table.act(command[0], friend, *command[1:])


def test_a_latecomer_waits_for_the_next_deal(world, table, host):
    late = world.player("Late")
    table.start(host).connect(late).act(seating.sit, late, 2)
    assert view_of(table.state, late)["you"]["hand"] == []
    table.play_until(lambda state: state.match.deal.number == 2)
    assert view_of(table.state, late)["you"]["hand"] == list(table.deal.hands[2])
    seat = Match.objects.get().participants.filter(seat=2)
    assert [(row.bot, row.player, row.from_deal) for row in seat] == [("club", None, 1), ("", late, 2)]


def test_standing_up_and_sitting_elsewhere_shows_no_second_hand(table, host, friend):
    table.start(host).act(seating.stand, friend).act(seating.sit, friend, 3)
    assert view_of(table.state, friend)["you"]["hand"] == []


def test_another_player_hosts_until_the_owner_is_back(table, host, friend):
    assert table.act(seating.leave, host).state.host == Person.of(friend)
    assert table.act(seating.sit, host, 0).state.host == Person.of(host)


def test_a_disconnected_host_is_stood_in_for_and_hosts_again_on_returning(world, table, host, friend):
    table.disconnect(host)
    world.wait(seconds=29)
    assert table.state.host == Person.of(host)
    world.wait(seconds=2)
    assert table.state.host == Person.of(friend)
    assert table.connect(host).state.host == Person.of(host)


def test_a_removed_friend_may_sit_again_but_a_removed_stranger_may_not(table, host, friend):
    table.act(hosting.remove, host, 1).act(seating.sit, friend, 1).configure(host, public=True).act(
        hosting.remove, host, 1
    )
    with refused("barred"):
        table.act(seating.sit, friend, 1)


def test_a_rematch_keeps_the_seats_and_the_tally_until_sides_change(table, host):
    table.configure(host, rules=HouseRules(target=1))
    for _ in range(2):
        table.start(host).play_to_end()
    assert (names(table)[:2], sum(table.state.tally)) == (["Host", "Friend"], 2)
    assert table.act(hosting.swap_seats, host, 1, 2).start(host).state.tally == (0, 0)


def test_a_new_match_never_ends_one_that_others_are_in(world, table, host):
    with refused("in_match"):
        table.start(host).act(hosting.start, host)
    alone = world.solo_table(host).play_to_turn_of(0)
    first = alone.state.match.id
    assert alone.start(host).state.match.id != first
    assert Match.objects.get(replay_id=first).ending == "abandoned"


def test_the_kind_of_table_is_fixed_during_a_match_and_new_rules_wait(table, host):
    table.start(host).configure(host, rules=PRESETS["brazil"])
    assert table.state.match.rules.target == 10
    for choice in ({"public": True}, {"clock": 30}, {"hints": True}):
        with refused("in_match"):
            table.configure(host, **choice)


def test_a_public_table_has_a_clock_and_spectators_whatever_the_host_chose(table, host):
    state = table.configure(host, spectators=False, clock=60).configure(host, public=True).state
    assert (state.kind, state.clock, state.spectators) == ("public", 30, True)
    with refused("not_private"):
        table.configure(host, clock=0)


def test_the_host_makes_one_finished_match_public_and_can_take_them_all_back(table, host, friend):
    def unlisted():
        return list(Match.objects.order_by("id").values_list("unlisted", flat=True))

    table.configure(host, rules=HouseRules(target=1)).start(host).configure(host, unlisted=False).play_to_end()
    assert (unlisted(), table.state.unlisted) == ([True], True)
    with refused("not_host"):
        table.configure(friend, unlisted=False)
    assert not table.configure(host, unlisted=False).state.unlisted
    assert (table.start(host).play_to_end().state.unlisted, unlisted()) == (True, [False, True])
    table.configure(host, unlisted=True)
    assert unlisted() == [True, True]


def test_a_new_nickname_reaches_the_table(table, friend):
    renaming.rename_guest(friend, "  Zé\u202e  Maria ")
    assert names(table)[1] == "Zé Maria"


def test_a_guest_cannot_take_an_accounts_name(world, friend, django_user_model):
    world.player("Amália", user=django_user_model.objects.create_user("Amália"))
    with refused("bad_name"):
        renaming.rename_guest(friend, "АMALIA")  # a Cyrillic A


def test_strangers_have_only_set_phrases_during_a_deal(world, table, host, friend):
    table.configure(host, public=True).start(host).act(chat.say, friend, chat.Phrase.HELLO, "")
    with refused("phrases_only"):
        table.act(chat.say, friend, None, "I hold the ace")
    table.play_until(lambda state: state.match.phase is Phase.BETWEEN).act(chat.say, friend, None, "Close one")
    assert [chat.wording_of(line) for line in chat.latest_lines(table.state)] == ["Hello!", "Close one"]


def test_friends_talk_freely_and_spectators_not_at_all(world, table, host, friend):
    table.start(host).act(chat.say, friend, None, "Olá\x00\n<b>")
    with refused("spectator"):
        table.act(chat.say, world.player("Watcher"), chat.Phrase.HELLO, "")
    for text in ("", " \u200b", "x" * 201):
        with refused("bad_text"):
            table.act(chat.say, friend, None, text)
    assert [line.text for line in chat.latest_lines(table.state)] == ["Olá <b>"]


def test_a_house_rule_that_is_left_out_stays_and_a_wrong_one_changes_nothing(world):
    host = world.player("Ana")
    table = world.private_table(host).configure(host, rules=PRESETS["brazil"])
    table.act(hosting.configure, host, hosting.Choices(rules={"target": 7, "not_yet_invented": 1}))
    assert table.state.rules == replace(PRESETS["brazil"], target=7)
    for wrong in ({"target": 0}, {"tie": "draw"}, {"target": "4"}):
        with refused("malformed"):
            table.act(hosting.configure, host, hosting.Choices(rules={"sweep": "points", **wrong}))
    assert table.state.rules == replace(PRESETS["brazil"], target=7)
