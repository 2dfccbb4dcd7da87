"""Eight to twelve people under one link."""

from collections import Counter
from random import Random

import pytest
from django.contrib.auth.models import User

from games import clock
from games.models import Match, Membership, Table
from games.rules import PRESETS
from games.tables.actions import matches, seating
from games.tables.line import waiting
from games.tables.store import change_table
from lobby.accounts.merging import absorb_guest
from lobby.moderation.log import Grounds
from lobby.moderation.tables import remove_player
from lobby.tables import invites
from tests.family.evening import NAMES
from tests.moderation.staff import make_moderator
from tests.views import view_of
from tests.world import refused


def everyone(people):
    second = people.seated(people.second) if people.second else []
    return sorted(filter(None, [*people.seated(), *second, *people.line]))


def round_of(people, **result):
    """Both tables play, and both have finished when the seats rotate."""
    pairs = people.pairs() | people.pairs(people.second)
    people.play(**result)
    people.play(people.second, **result)
    people.rotate()
    return pairs


def test_the_eighth_person_opens_a_second_table_with_the_same_settings_under_the_same_link(family):
    people = family(7, rules=PRESETS["brazil"], clock=60)
    people.start()
    assert people.second is None
    people.arrive("Gil")
    second = people.second.state
    assert (people.seated(people.second), people.line) == (list(NAMES[4:8]), [])
    assert (second.rules, second.clock, second.unlisted, second.host.name) == (
        PRESETS["brazil"],
        60,
        True,
        "Lia",
    )
    link = invites.path_of(people.invite)
    assert [people.client(name).post(link).json()["table"] for name in ("Ana", "Gil")] == [people.main.id, second.id]
    assert people.client("Gil").get(f"/t/{second.id}/invite/").json()["url"].endswith(link)
    assert people.client("Lia").post(f"/t/{second.id}/invite/").status_code == 403
    with refused("other_table"):
        people.main.act(waiting.join_line, people["Gil"])
    with refused("not_private"):
        people.second.configure(people["Lia"], clock=15)


def test_it_opens_and_stays_in_step_even_if_its_jobs_are_lost(world, family, monkeypatch):
    people, _small = family(7), family(4)
    people.main.act(waiting.join_line, people.enter("Gil"))
    woken = []
    monkeypatch.setattr(clock, "wake", lambda *job: woken.append(job))
    for is_open in (False, True):
        woken.clear()
        world.run("second tables")
        assert (woken, people.second is not None) == ([("second table", people.main.id)], is_open)
        people.settle()


def test_the_host_can_keep_everyone_at_one_table(family):
    eight = family(8, second_table=False)
    assert (eight.second, len(eight.line)) == (None, 4)


def test_a_thirteenth_person_cannot_wait_but_can_watch_either_table(family):
    twelve = family(12)
    twelve.start()
    paulo = twelve.enter("Paulo")
    with refused("line_full"):
        twelve.main.act(waiting.join_line, paulo)
    assert view_of(twelve.main.state, paulo)["you"]["watching"]
    assert twelve.client("Paulo").post(f"/t/{twelve.second.id}/").json()["table"] == twelve.second.id
    invites.replace_invite(twelve.main.id, twelve.ana)
    twelve.settle()
    assert not Membership.objects.filter(player=paulo).exists()
    assert twelve.client("Gil").get(invites.path_of(twelve.invite), follow=True).status_code == 200


def test_a_table_that_finishes_first_goes_on_with_the_line_and_disturbs_nobody(family):
    nine = family(9)
    nine.start()
    before = nine.main.state.match
    nine.play(nine.second)
    nine.rotate(nine.second)
    assert ("Mia" in nine.seated(nine.second), nine.line, nine.main.state.match) == (True, ["Ivo"], before)


def test_when_the_winners_stay_at_two_tables_the_losers_cross_over(family):
    eight = family(8, rotation="winners")
    round_of(eight, winner=0)
    assert eight.pairs() == {frozenset({"Ana", "Eva"}), frozenset({"Ivo", "Gil"})}
    assert eight.pairs(eight.second) == {frozenset({"Lia", "Bia"}), frozenset({"Rui", "Tó"})}


def test_partners_are_drawn_across_both_tables_which_count_in_one_season(family):
    eight = family(8, rotation="draw")
    assert len(set().union(*(round_of(eight) for _ in range(4)))) == 16
    assert [row[0] for row in eight.figures().values()] == [4] * 8


def test_nine_in_turn_each_sit_out_one_round(family):
    nine, out = family(9, rotation="draw"), Counter()
    for _ in range(9):
        out.update(nine.line)
        round_of(nine)
    assert out == dict.fromkeys(NAMES[:9], 1)


def test_while_the_host_is_at_the_second_table_another_hosts_the_main_one(family):
    nine = family(9)
    nine.start(nine.second)
    nine.play(winner=1)
    nine.rotate()
    nine.start()
    assert nine.line == ["Ana"]
    nine.finish(nine.second)
    nine.rotate(nine.second)
    assert (nine.second.state.host.name, nine.main.state.host.name in nine.seated()) == ("Ana", True)
    assert nine.client("Ana").get(nine.url("noticeboard/edit/")).status_code == 200
    assert nine.url("noticeboard/edit/") in nine.client("Ana").get("/tables/").text


def test_it_closes_when_too_few_are_left_and_its_matches_still_count(family):
    eight = family(8)
    second = eight.second
    eight.play()
    eight.play(second)
    second.act(seating.leave, eight["Gil"])
    eight.rotate()
    assert (eight.second, second.state.closed, everyone(eight)) == (None, True, sorted(NAMES[:7]))
    Table.objects.filter(id=second.id).delete()
    assert [row[0] for row in eight.figures().values()] == [1] * 8
    Match.objects.update(unlisted=False)
    eight.main.configure(eight.ana, unlisted=True)
    assert not Match.objects.filter(unlisted=False).exists()


@pytest.mark.parametrize("in_match", [False, True])
def test_nobody_is_sent_to_sit_alone_at_a_second_table_that_all_have_left(family, in_match):
    people = family(8)
    second = people.second
    if in_match:
        people.start(second)
    for name in NAMES[4:8]:
        second.act(seating.leave, people[name]).disconnect(people[name])
        people.settle()
    people.arrive("Mia")
    assert (people.second, second.state.closed, people.line) == (None, True, ["Mia"])


def test_it_closes_when_everyone_has_gone_home_and_with_the_main_table(world, family):
    eight = family(8)
    eight.second.disconnect(*eight.players.values())
    world.wait(hours=3)
    eight.settle()
    assert eight.second is None
    for name in NAMES[4:8]:
        eight.main.connect(eight[name]).act(waiting.join_line, eight[name])
    eight.settle()
    second = eight.second
    change_table(eight.main.id, matches.close_table)
    world.run("second table", eight.main.id)
    assert second.state.closed


def test_whoever_a_moderator_removes_from_the_second_table_cannot_wait_at_the_main_one(family):
    eight = family(8)
    remove_player(Grounds(make_moderator(), "Rude"), eight.second.id, eight["Gil"])
    eight.settle()
    with refused("barred"):
        eight.main.act(waiting.join_line, eight["Gil"])


def test_a_guest_who_signs_in_to_an_account_at_the_other_table_keeps_one_seat(family):
    eight = family(8)
    eight.ana.user = User.objects.create_user("Ana")
    eight.ana.save()
    absorb_guest(eight.players.pop("Gil").pk, eight.ana.user)
    eight.settle()
    assert everyone(eight) == sorted(NAMES[:7])


@pytest.mark.parametrize("rotation", ["turns", "winners", "draw"])
def test_whatever_people_do_nobody_is_lost_or_in_two_places(family, rotation):
    people, lot = family(9, rotation=rotation), Random(rotation)
    here, late = set(NAMES[:9]), list(NAMES[9:])
    for _ in range(45):
        table = lot.choice([people.main, people.second or people.main])
        name, event = lot.choice(sorted(here)), lot.random()
        own = people.main if people.main.state.has_turn(people[name].pk) else people.second
        if event < 0.1 and late and len(here) < 12:
            here.add(late[-1])
            people.arrive(late.pop())
        elif event < 0.2 and len(here) > 5:
            here.remove(name)
            own.act(seating.leave, people[name]).disconnect(people[name])
        elif event < 0.35:
            own.act(waiting.sit_out, people[name], out=people[name].pk not in own.state.line.resting)
        elif table.state.running:
            people.finish(table, winner=lot.randrange(2))
        elif table.state.match:
            people.rotate(table)
        else:
            people.start(table)
        people.settle()
        tables = [each.state for each in (people.main, people.second) if each]
        placed = [seat.next_person.name for each in tables for seat in each.seats if seat.next_person]
        assert sorted(placed + people.line) == sorted(here)


def test_both_tables_show_who_in_the_line_is_offline(family):
    nine = family(9)
    nine.go_home("Mia")
    nine.settle()
    lines = [view_of(table.state, nine.host_of(table))["table"]["line"] for table in (nine.main, nine.second)]
    assert [line["offline"] for line in lines] == [[nine["Mia"].pk]] * 2
