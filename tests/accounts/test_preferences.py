import re

from games.models import Player
from games.players.habits import PREFERENCES, preferences_of
from tests.moderation.staff import client_of

PATH = "/account/preferences/"


def test_they_follow_the_player_to_another_browser_and_nonsense_is_left_out(account):
    phone = client_of(account.user)
    phone.post(PATH, {"theme": "dark", "sound": "off"})
    assert phone.post(PATH, {"theme": "<b>", "deck": "four", "other": "on"}).json() == {"kept": True}
    assert preferences_of(account.pk) == {"theme": "dark", "sound": "off", "deck": "four"}
    assert "&quot;theme&quot;: &quot;dark&quot;" in client_of(account.user).get("/learn/").text


def test_a_visitor_becomes_no_player_by_choosing_one(db, client):
    assert client.post(PATH, {"theme": "dark"}).json() == {"kept": False}
    assert not Player.objects.exists()


def test_the_server_knows_every_choice_of_the_form(db, client):
    offered = re.findall(r'<input type="radio" name="(\w+)" value="(\w+)">', client.get("/learn/").text)
    assert set(offered) == {(name, value) for name, values in PREFERENCES.items() for value in values}
