"""A family's calls, evenings and turns. The clock starts on a Friday at 21:00 UTC."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Player, Presence
from lobby.models import Avoidance
from lobby.tables import members, owning
from tests.family.evening import Family

JSON = {"Accept": "application/json"}


@pytest.fixture
def family(world, pushes):
    """Four who played last night, each with a phone."""
    family = Family(world, 4)
    family.play()
    family.go_home()
    family.phones = {name: pushes.phone(player) for name, player in family.players.items()}
    world.wait(hours=18)
    world.run("calls")
    return family


def told(family, pushes):
    pushes.send()
    heard = {name: phone.messages for name, phone in family.phones.items() if phone.received}
    for phone in family.phones.values():
        phone.received.clear()
    return heard


def call(family, name, word=""):
    return family.client(name).post(family.url(f"call/{word}"), headers=JSON)


def test_the_first_to_sit_down_calls_those_who_are_not_there(world, family, pushes):
    family.open_link("Ana")
    world.skip(seconds=10)
    family.open_link("Rui")
    world.run("calls")
    assert told(family, pushes) == {}
    world.skip(seconds=11)
    world.run("calls")
    assert told(family, pushes) == {name: ["Ana is at the table. Come and play!"] for name in ("Eva", "Tó")}


def test_someone_who_only_looks_in_calls_nobody(world, family, pushes):
    family.open_link("Ana")
    family.go_home("Ana")
    world.skip(seconds=21)
    world.run("calls")
    assert told(family, pushes) == {}
    family.open_link("Rui")
    assert call(family, "Rui").json()["call"]["by"] == "Rui"


def test_a_forgotten_tab_that_reconnects_calls_nobody(world, family, pushes):
    family.open_link("Ana")
    Presence.objects.update(hidden=True)
    world.skip(seconds=21)
    world.run("calls")
    assert told(family, pushes) == {}


def test_if_the_first_leaves_then_the_one_who_joined_them_calls(world, family, pushes):
    family.open_link("Ana")
    family.open_link("Rui")
    family.go_home("Ana")
    world.skip(seconds=21)
    world.run("calls")
    assert told(family, pushes) == {name: ["Rui is at the table. Come and play!"] for name in ("Ana", "Eva", "Tó")}


def test_the_room_shows_the_answers_and_a_table_calls_once_in_half_an_hour(world, family, pushes):
    family.open_link("Ana")
    family.phones["Tó"].client.post("/alerts/off/")
    call(family, "Ana")
    pushes.send()
    alert = family.phones["Rui"].received[0].payload["alert"]
    assert alert["url"] == family.url()
    for name, answer in zip(("Rui", "Eva"), alert["answers"], strict=True):
        assert family.client(name).post(answer["url"]).status_code == 200
    room = family.board("Ana")["call"]
    assert (room["coming"], room["not_now"], room["unreached"]) == (["Rui"], ["Eva"], ["Tó"])
    told(family, pushes)
    for minutes, heard in [(29, set()), (2, {"Rui", "Eva"})]:
        world.skip(minutes=minutes)
        call(family, "Ana")
        assert told(family, pushes).keys() == heard


def test_mutes_blocks_switches_and_removal_hold(world, family, pushes):
    Avoidance.objects.create(player=family["Rui"], other=family.ana, how="mute")
    family.client("Eva").post("/alerts/", {"subject": family.main.id, "switch": "call", "on": "0"})
    family.open_link("Ana")
    call(family, "Ana")
    assert [row.player for row in family["Tó"].notifications.model.objects.all()] == [family["Tó"]]
    with members.changing(family.main.id) as now:
        owning.remove(now, now.member_of(family["Tó"].pk))
    assert told(family, pushes) == {}
    world.skip(hours=1)
    Player.objects.filter(pk=family.ana.pk).update(muted_until=timezone.now() + timedelta(days=1))
    assert call(family, "Ana").status_code == 403


def announce(family, **fields):
    form = {"name": "Os Silva", "day": "2030-01-11", "time": "21:00", "zone": "Europe/Lisbon", "weekly": "on", **fields}
    assert family.client("Ana").post(family.url("noticeboard/edit/"), form).status_code == 302


def test_members_hear_of_an_evening_an_hour_before_by_their_own_clocks(world, family, pushes):
    family.phones["Eva"] = pushes.phone(family["Eva"], "pt-br", "America/Toronto")
    announce(family)
    friday = timezone.now().replace(day=11, hour=20, minute=0, second=0, microsecond=0)
    for week in range(7):
        for minutes, expected in [(-1, False), (1, week < 5), (2, False)]:
            world.skip_to(friday + timedelta(weeks=week, minutes=minutes))
            world.run("evenings")
            heard = told(family, pushes)
            assert bool(heard) == expected, "Once each week, until nobody has come for five"
            if heard:
                assert (heard["Rui"], heard["Eva"]) == (["Cards at 21:00."], ["Sueca às 16:00."])


def test_a_forgotten_tab_does_not_cost_its_member_the_reminder(world, family, pushes):
    announce(family)
    world.skip_to(timezone.now().replace(day=11, hour=20, minute=1))
    family.open_link("Rui", "Eva")
    Presence.objects.filter(player=family["Rui"]).update(hidden=True)
    world.run("evenings")
    assert told(family, pushes).keys() == {"Ana", "Rui", "Tó"}


def test_members_hear_that_an_evening_has_moved_or_is_off(family, pushes):
    announce(family)
    announce(family, pinned="Bring chairs")
    assert told(family, pushes) == {}
    announce(family, time="20:00")
    announce(family, day="2030-01-12")
    moved = ["The evening has moved: Saturday, January 12, 21:00."]
    assert told(family, pushes) == dict.fromkeys(("Rui", "Eva", "Tó"), moved)
    announce(family, day="", time="", weekly="")
    assert told(family, pushes)["Rui"] == ["The next evening is off."]


def test_a_deleted_table_tells_nothing_more(family, pushes):
    announce(family)
    announce(family, time="20:00")
    with members.changing(family.main.id) as now:
        owning.delete_table(now)
    assert told(family, pushes) == {}


def test_a_player_who_is_not_looking_is_told_of_their_turn_once(world, family, pushes):
    family.open_link(*family.players)
    family.main.start(family.ana)
    name = family.seated()[family.main.deal.position.turn]
    world.skip(seconds=5)
    world.run("turns")
    assert told(family, pushes) == {}
    assert "Your turn" in family.client(name).get("/tables/now/").text
    Presence.objects.update(hidden=True)
    for heard in ({name: ["Your turn. The others are waiting."]}, {}):
        world.run("turns")
        assert told(family, pushes) == heard
    family.main.step()
    world.run("turns")
    assert not family[name].notifications.exists()
