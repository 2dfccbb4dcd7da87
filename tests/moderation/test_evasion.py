"""A sanction is not shed by deleting one's data, and pays nothing."""

from datetime import timedelta

import pytest
from django.test import Client

from games.models import Player
from games.tables.state import Phase
from lobby.accounts import naming
from lobby.matchmaking import ratings
from lobby.models import RatingChange, Walkout
from lobby.moderation import players, undoing
from tests.moderation.staff import PASSWORD, client_of, guest_client
from tests.world import refused

DELETE = {"sure": "on", "password": PASSWORD}


@pytest.mark.parametrize("has_account", [False, True])
def test_a_ban_outlasts_the_data_and_then_nothing_is_left(world, because, has_account):
    ana = naming.sign_up(None, "Ana Rita", PASSWORD, "").player if has_account else world.player("Ana Rita")
    browser = client_of(ana.user) if has_account else guest_client(ana)
    players.ban(because("Insults"), ana, timedelta(days=60))

    for _ in range(2):
        assert browser.post("/account/delete/", DELETE).url == "/"
    world.wait(days=59)
    world.run("cleanup")

    assert not Player.objects.filter(name="Ana Rita").exists()
    answer = browser.post("/play/bots/")
    assert (answer.status_code, "Insults" in answer.text) == (403, True)
    if has_account:
        with refused("bad_name"):
            naming.sign_up(None, "ana rita", PASSWORD, "")
    assert "Deleting your data does not end it" in Client().get("/privacy/").text
    world.wait(days=2)
    world.run("cleanup")
    assert not Player.objects.exists()
    assert naming.sign_up(None, "Ana Rita", PASSWORD, "").player.name == "Ana Rita"


def test_a_mute_outlasts_the_data_and_can_still_be_undone(world, because):
    ana = world.player("Ana")
    mute = players.mute(because(), ana, None)
    guest_client(ana).post("/account/delete/", DELETE)
    world.run("cleanup")

    assert Player.objects.get().is_muted
    mute.refresh_from_db()
    undoing.undo(because(), mute)
    assert not Player.objects.get().is_muted


def test_someone_banned_in_mid_match_loses_it_whatever_their_bot_does(world, because):
    people = world.players()
    table = world.matchmade_table(*people).play_until(lambda table: table.match.phase is Phase.PLAYING)
    for banned in people[:2]:  # one of each pair, so that one's bot wins
        players.ban(because(), banned, None)
    table.play_to_end()

    changes = RatingChange.objects.order_by("player_id")
    assert [(each.won, each.after < ratings.STARTING_POINTS) for each in changes[:2]] == [(False, True)] * 2
    assert (sum(each.won for each in changes), Walkout.objects.count()) == (1, 0)
