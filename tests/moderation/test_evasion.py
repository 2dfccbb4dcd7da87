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


def sign_in(browser, name):
    assert browser.post("/account/login/", {"username": name, "password": PASSWORD}).status_code == 302
    return browser


@pytest.mark.parametrize("has_account", [False, True])
def test_a_ban_stays_with_the_browser_after_signing_out_until_it_is_undone(world, because, has_account):
    ana = naming.sign_up(None, "Ana", PASSWORD, "").player if has_account else world.player("Ana")
    browser = client_of(ana.user) if has_account else guest_client(ana)
    ban = players.ban(because(), ana, None)
    for _ in range(2):
        browser.post("/account/logout/")
        assert browser.post("/account/signup/", {"username": "Nova", "password": PASSWORD}).status_code == 403
        assert browser.post("/play/online/").status_code == 403
    assert Player.objects.count() == 1
    undoing.undo(because(), ban)
    assert browser.post("/play/online/").status_code == 302


def test_on_a_shared_phone_a_guests_ban_stays_with_the_phone_and_harms_no_account(world, because):
    guest, rui = world.player("Guest"), naming.sign_up(None, "Rui", PASSWORD, "").player
    table = world.private_table(rui)
    players.ban(because("Insults"), guest, timedelta(days=1))
    phone = sign_in(guest_client(guest), "Rui")

    refusal = phone.post("/play/bots/")
    assert (refusal.status_code, "Insults" in refusal.text) == (403, False)
    assert (rui.decisions.count(), table.state.seat_of(rui.pk)) == (0, 0)
    assert sign_in(Client(), "Rui").post("/play/bots/").status_code == 302
    phone.post("/account/logout/")
    assert "Insults" in phone.post("/play/bots/").text
    world.wait(days=1)
    assert sign_in(phone, "Rui").post("/play/bots/").status_code == 302
    assert not Player.objects.filter(pk=guest.pk).exists()


def test_a_banned_account_does_not_swallow_the_guest_of_a_borrowed_phone(world, because):
    guest, rui = world.player("Guest"), naming.sign_up(None, "Rui", PASSWORD, "").player
    players.ban(because(), rui, timedelta(hours=1))
    phone = sign_in(guest_client(guest), "Rui")
    phone.post("/account/logout/")
    assert phone.get("/account/").context["player"] == guest


def test_a_mute_stays_with_the_browser_too(world, because):
    ana, rui = (naming.sign_up(None, name, PASSWORD, "").player for name in ("Ana", "Rui"))
    players.mute(because(), ana, None)
    phone = client_of(ana.user)
    phone.post("/account/logout/")
    assert "is muted" in sign_in(phone, "Rui").post("/account/", {"name": "Rude"}).text
    assert client_of(rui.user).post("/account/", {"name": "Rui Sá"}).status_code == 302
