"""Deleting one's data takes nothing from others unasked."""

import pytest
from django.test import Client

from games.models import Player
from lobby.models import Tournament
from lobby.tables import noticeboards
from lobby.tables.members import Family
from tests.moderation.staff import guest_client
from tests.tournaments.desk import Desk

DELETE = "/account/delete/"


@pytest.fixture
def desk(world):
    return Desk.create(pairs=4).draw()


def delete(desk, choice):
    return desk.client.post(DELETE, {"sure": "on", f"tournament-{desk.id}": choice})


def test_the_only_organiser_is_told_and_must_choose(desk):
    page = desk.client.get(DELETE).text
    assert "Festa" in page
    assert desk.row.code in page
    assert desk.client.post(DELETE, {"sure": "on"}).status_code == 200
    assert desk.row.organisers.count() == 1
    assert delete(desk, "delete").status_code == 302
    assert not Tournament.objects.exists()


def test_a_tournament_is_handed_to_one_of_its_players_and_to_no_stranger(world, desk):
    ana, stranger = world.players(2)
    desk.row.sign_ups.create(player=ana, first="Ana")
    assert delete(desk, stranger.pk).status_code == 200
    assert delete(desk, ana.pk).status_code == 302
    assert list(desk.row.organisers.values_list("player", "founder")) == [(ana.pk, True)]


def test_a_tournament_waits_for_whoever_has_its_link(desk):
    assert delete(desk, "link").status_code == 302
    assert not Player.objects.exists()
    assert Client().post(f"/desk/{desk.row.code}", follow=True).status_code == 200
    assert len(desk.state.entries) == 4


def test_the_first_helper_becomes_the_founder(desk):
    desk.helper(), desk.helper()
    assert desk.client.post(DELETE, {"sure": "on"}).status_code == 302
    assert list(desk.row.organisers.order_by("id").values_list("founder", flat=True)) == [True, False]


def test_a_friends_table_is_named_and_goes_to_the_friend_who_is_chosen(world):
    ana, rui, eva = world.players(3)
    table = world.private_table(ana, rui, eva)
    heir = Family(table.id).member_of(eva.pk)
    noticeboards.store(table.id, {"name": "Os Silva"})
    assert "Os Silva" in guest_client(ana).get(DELETE).text
    assert guest_client(ana).post(DELETE, {"sure": "on", f"table-{table.id}": heir.pk}).status_code == 302
    assert (Family(table.id).owners, table.state.host.id, table.state.seat_of(rui.pk)) == ([heir], eva.pk, 1)
