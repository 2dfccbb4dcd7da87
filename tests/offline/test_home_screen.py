"""A guest who adds the site to an iPhone's Home Screen, where it starts with no cookies."""

from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from games.models import Player
from games.players.identity import GUEST_KEY
from tests.moderation.staff import guest_client

pytestmark = pytest.mark.django_db

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_6 like Mac OS X) AppleWebKit/605.1.15 Version/16.6 Safari/604.1"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/120.0.0.0 Mobile Safari/537.36"


@pytest.fixture
def ana():
    return Player.objects.create(name="Ana")


def start_address(player, agent=IPHONE):
    return guest_client(player).get("/manifest.webmanifest", headers={"User-Agent": agent}).json()["start_url"]


def player_after_continuing(start, app=None):
    app = app or Client()
    app.post("/account/continue/", {"guest": start.partition("=")[2]})
    return app.session.get(GUEST_KEY)


def test_one_tap_makes_them_the_same_player(ana):
    start, app = start_address(ana), Client()
    assert "Continue as <bdi>Ana</bdi>" in app.get(start).content.decode()
    assert app.session.get(GUEST_KEY) is None
    assert player_after_continuing(start, app) == ana.pk
    assert "Continue as" not in app.get(start).content.decode()


def test_a_phone_that_shares_its_cookies_is_given_no_pass(ana):
    assert start_address(ana, ANDROID) == "/"


def test_a_pass_does_not_replace_the_player_who_is_there(ana):
    rui = Player.objects.create(name="Rui")
    assert player_after_continuing(start_address(ana), guest_client(rui)) == rui.pk


def test_a_pass_that_is_old_or_altered_or_of_an_account_opens_only_the_home_page(ana):
    start = start_address(ana)
    with time_machine.travel(timezone.now() + timedelta(days=3)):
        assert player_after_continuing(start) is None
        assert "Play with bots" in Client().get(start).content.decode()
    assert player_after_continuing(start + "x") is None
    Player.objects.update(user=User.objects.create_user("Ana"))
    assert player_after_continuing(start) is None
