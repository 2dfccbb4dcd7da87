"""What a tournament's pairs are told. The clock starts on Friday, 4 January 2030, at 21:00 UTC."""

import pytest

from games.models import Player
from lobby.tournaments.own_data import delete_tournament
from tests.tournaments.desk import Desk, Online
from tests.tournaments.test_leagues import move


@pytest.fixture
def heard(world, pushes):
    """Follow a pair, and then hear what its phone has been sent since the last time."""
    phones = {}

    def hear(desk, entry):
        if entry not in phones:
            phones[entry] = pushes.phone(world.player(f"Fan {entry}"))
            phones[entry].client.post(desk.link_of(entry), headers={"Accept": "application/json"})
        pushes.send()
        messages = phones[entry].messages
        phones[entry].received.clear()
        return messages

    return hear


def test_a_pair_in_a_hall_is_called_to_each_table_once_even_at_night(world, heard):
    desk = Desk.create(pairs=4)
    heard(desk, 1)
    world.skip(hours=3)
    desk.draw()
    assert heard(desk, 1) == [f"Table {desk.between(1, 4).pairing.table}, against P4."]
    desk.score(1, 4, 300, 180)
    assert heard(desk, 1) == []
    desk.score(2, 3, 300, 180)
    assert len(heard(desk, 1)) == 1


def test_a_deleted_tournament_calls_nobody(heard):
    desk = Desk.create(pairs=4)
    heard(desk, 1)
    delete_tournament(desk.draw().row)
    assert heard(desk, 1) == []


def test_all_four_are_called_to_an_online_table(world, pushes):
    desk = Desk.create(venue="online", pairs=4)
    online = Online(world, desk)
    phones = [pushes.phone(online.take_up(1, position)) for position in (0, 1)]
    desk.draw().do("", "call")
    online.settle()
    pushes.send()
    assert [phone.messages for phone in phones] == [["Your table is ready"]] * 2
    assert phones[0].received[0].payload["alert"]["url"] == f"/t/{online.table(1).id}/"


def test_a_league_tells_of_tomorrow_once_and_of_one_move(world, heard):
    desk = Desk.create(pairs=4).set_dates(start="2030-01-08", weekdays=[1], place="Sede")
    heard(desk, 1), heard(desk, 2)
    desk.draw()
    for hours, expected in [(71, []), (1, ["Against P4: Tue 8 Jan, 21:00 · Sede"]), (1, [])]:
        world.skip(hours=hours)
        world.run("encounters")
        assert heard(desk, 1) == expected
    heard(desk, 2)
    move(desk, 1, 4, "postpone")
    assert (heard(desk, 1), heard(desk, 2)) == (["A change. Against P4: Postponed"], [])
    desk.set_dates(start="2030-01-09", weekdays=[2], place="Sede")
    assert heard(desk, 2) == ["A change. Against P3: Wed 9 Jan, 21:00 · Sede"]


def test_a_report_asks_the_opponents_once_and_no_longer_when_the_result_is_in(world, heard):
    desk = Desk.create(pairs=4, pairs_report="on").draw()
    heard(desk, 1), heard(desk, 4)
    fields = {"key": desk.between(1, 4).key, **desk.boxes(1, 4, 300, 180)}
    for expected in (["Is this result right? P1 300–180 P4"], []):
        desk.helper().client.post(desk.link_of(1), fields)
        assert (heard(desk, 1), heard(desk, 4)) == ([], expected)
    asked = Player.objects.get(name="Fan 4").notifications
    assert asked.get().path == desk.link_of(4)
    desk.score(1, 4, 300, 180)
    assert not asked.exists()
