"""What players do from their own phones at a real-card tournament, and what is kept of them."""

from datetime import timedelta
from itertools import pairwise

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Player
from lobby.accounts.exporting import data_of
from lobby.models import Decision, Tournament
from lobby.moderation import undoing
from lobby.moderation.log import Grounds
from tests.moderation.staff import client_of, make_moderator
from tests.pages import words
from tests.tournaments.desk import Desk

pytestmark = pytest.mark.django_db


def sign_up(desk, first, second=""):
    client = Client()
    assert client.post(f"{desk.home}sign-up/", {"first": first, "second": second}).status_code == 302
    return client


def accept_all(desk):
    desk.do("pairs/", "accept", sign_up=list(desk.row.sign_ups.values_list("pk", flat=True)))


def test_where_a_pair_plays_next():
    desk = Desk.create("knockout", pairs=3).draw()
    assert "Semi-finals: you rest. Table 1 Final against Winner of table 1" in desk.public("?pair=1")
    assert "Table 1 Semi-finals against P3" in desk.public("?pair=2")
    desk.score(2, 3, 10, 4)
    assert "Table 1 Final against P2" in desk.public("?pair=1")
    assert "You have no more encounters." in desk.public("?pair=3")


def test_a_pair_that_has_finished_its_round_is_told_of_the_rest_before_its_next():
    desk = Desk.create(pairs=5).draw()
    desk.score(3, 4, 300, 180)
    assert "Round 2: you rest. Table 1 Round 3 against P1" in desk.public("?pair=4")


def test_nobody_is_sent_to_the_table_of_a_cancelled_encounter():
    desk = Desk.create(pairs=4).draw().do("pairs/4/", "withdraw", how="struck_out").do("pairs/", "add", name="Late")
    television = words(Client().get(f"{desk.home}tv/")).partition("Standings")[0]
    assert (television.count("P1"), "P4" in television) == (1, False)
    assert "P4" not in words(desk.get("print/draw/?round=all"))
    desk.do("pairs/3/", "withdraw", how="results_stand")
    television = words(Client().get(f"{desk.home}tv/")).partition("Standings")[0]
    assert ("P3" in television, "Resting: P2" in television) == (False, True)
    assert "Round 1: Your opponents did not come, so you win." in desk.public("?pair=2")


def test_a_pair_is_told_that_it_is_done_when_it_is_and_not_before():
    league = Desk.create(pairs=3).draw()
    for other in (2, 3):
        league.score(1, other, 300, 180)
    assert "You have no more encounters." in league.public("?pair=1")
    assert "Play Sueca now" in league.public("?pair=1")

    cup = Desk.create("knockout", pairs=4, redraw="on", third_place="on").draw().play_stage(lambda *_: (10, 0))
    assert "Your next encounter has yet to be drawn." in cup.public("?pair=4")
    assert "Table 2 Third place against P3" in cup.draw().public("?pair=4")


def test_a_bracket_that_is_drawn_again_still_shows_each_winner_beside_where_it_came_from():
    desk = Desk.create("knockout", pairs=16, redraw="on")
    for _ in range(4):
        desk.draw().play_stage(lambda *_: (10, 0))
    columns = [[row.encounter for row in each.rows] for each in desk.get().context["overview"].bracket]
    for earlier, later in pairwise(columns):
        assert [each.winner for each in earlier] == [entry for each in later for entry in each.entries]


def test_pairs_and_people_alone_sign_up_and_the_desk_decides():
    desk = Desk.create()
    assert "Signing up is closed" in words(Client().post(f"{desk.home}sign-up/", {"first": "Ana"}))
    desk.do("pairs/", "sign_up", open=1)
    ana, eva, _lia = sign_up(desk, "Ana", "Rui"), sign_up(desk, "Eva"), sign_up(desk, "Lia")
    assert "Ana" not in desk.public()
    desk.do("pairs/", "decline", sign_up=desk.row.sign_ups.first().pk)
    assert "did not accept" in words(ana.get(f"{desk.home}sign-up/"))
    accept_all(desk)
    accept_all(desk)
    desk.do("pairs/", "lots")
    assert [sorted(each.players) for each in desk.state.entries.values()] == [["Ana", "Rui"], ["Eva", "Lia"]]
    assert sorted(eva.get(desk.home).context["own"].pair.players) == ["Eva", "Lia"]
    assert "Accepted." in words(ana.get(f"{desk.home}sign-up/"))


def test_a_moderator_finds_a_tournament_by_a_name_in_it_hides_it_and_can_undo_that():
    desk, other, moderator = Desk.create(pairs=3), Desk.create(), make_moderator()
    admin = client_of(moderator)
    found = admin.get("/admin/lobby/tournament/?q=rui 2").text
    assert (desk.id in found, other.id in found) == (True, False)
    page = f"/admin/lobby/tournament/{desk.id}/"
    assert desk.row.code not in admin.get(page).text
    admin.post(page, {"measure": "hide_tournament", "reason": "Insults"})
    assert [each.status_code for each in (Client().get(desk.home), desk.get(), admin.get(desk.home))] == [403, 403, 200]
    assert "hidden your tournament. The reason: Insults" in words(desk.client.get("/"))
    undoing.undo(Grounds(moderator, "Mended"), Decision.objects.get())
    assert Client().get(desk.home).status_code == 200


def test_deleting_your_data_takes_your_name_out_of_a_tournament_and_its_log():
    desk = Desk.create(pairs=2, sign_up="on")
    client = sign_up(desk, "Conceição", "Rui")
    accept_all(desk)
    desk.draw().do("pairs/3/", "edit", first="Conceição", second="Rui", substitute="Eva")
    desk.do("pairs/3/", "substitute", position=0)
    assert data_of(Player.objects.last())["tournaments"]["entered"][0]["name"] == "Conceição"
    assert client.post("/account/delete/", {"sure": "on"}).status_code == 302
    assert "Conceição" not in f"{desk.row.state} {list(desk.row.changes.values())} {list(desk.row.sign_ups.values())}"
    assert desk.undo_last().state.entries[3].players == ("#9", "Rui")


def test_a_tournament_goes_with_its_only_organiser_and_follows_one_who_signs_in():
    alone, shared = Desk.create(), Desk.create()
    helper = shared.helper()
    for desk in (alone, shared):
        desk.client.post("/account/delete/", {"sure": "on"})
    assert list(Tournament.objects.values_list("pk", flat=True)) == [shared.id]
    account = {"username": "Ana", "password": "seven of trumps"}
    laptop = Client()
    laptop.post("/account/signup/", account)
    helper.client.post("/account/login/", account)
    assert laptop.get(f"{shared.home}desk/pairs/").status_code == 200


def test_a_guest_keeps_the_desk_for_as_long_as_the_tournament_is_kept(world):
    desk = Desk.create()
    for days, status in ((360, 200), (10, 404)):
        world.skip_to(timezone.now() + timedelta(days=days))
        world.run("tournaments")
        world.run("cleanup")
        assert desk.get("pairs/").status_code == status
    assert not Player.objects.exists()
