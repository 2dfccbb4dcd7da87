import pytest
from django.contrib.auth.models import User
from django.test import Client

from games.models import ChatLine, Match, Participant, Player
from games.models.players import FOREVER
from games.tables.actions import chat
from lobby.matchmaking import avoiding
from lobby.models import Rating
from tests.matches import finished_match
from tests.queueing import names_at
from tests.world import sign_in_guest


def test_the_download_has_the_players_own_data_and_nobody_elses(world, account, client, sign_in):
    ana, rui, eva = world.players(3)
    match = finished_match([account, ana, rui, eva])
    world.private_table(account, ana).act(chat.say, account, None, "Olá").act(chat.say, ana, None, "Segredo")
    avoiding.set_avoidance(account, rui, "mute", on=True)
    avoiding.set_avoidance(eva, account, "block", on=True)
    sign_in()
    response = client.post("/account/download/")
    data = response.json()
    assert "attachment" in response["Content-Disposition"]
    assert (data["account"]["email"], data["rating"]["points"]) == ("joao@example.org", 1539)
    assert [row["match_replay_id"] for row in data["matches"]] == [match.replay_id]
    assert [line["text"] for line in data["chat"]] == ["Olá"]
    assert data["avoided"] == [{"how": "mute", "name": "Rui"}]
    assert not any(secret in response.text for secret in ("Segredo", "Eva", account.user.password))


def test_a_banned_guest_may_still_download_and_a_stranger_has_nothing_to(world, client):
    [ana] = world.players(1)
    Player.objects.update(banned_until=FOREVER, ban_reason="Insults")
    assert sign_in_guest(client, ana).post("/account/download/").json()["player"]["ban_reason"] == "Insults"
    assert Client().post("/account/download/").status_code == 404


def test_deleting_takes_a_confirmation_and_an_accounts_password(account, client, sign_in):
    sign_in()
    client.get("/account/delete/", {"sure": "on", "password": account.password})
    for fields in ({"password": account.password}, {"sure": "on", "password": "wrong"}):
        assert client.post("/account/delete/", fields).context["form"].errors
    assert Player.objects.exists()
    assert client.post("/account/delete/", {"sure": "on", "password": account.password}).url == "/"
    assert (User.objects.count(), Player.objects.count()) == (0, 0)


def test_replays_stay_whole_under_an_anonymous_name(world, client):
    ana, rui = world.players(2)
    table = world.private_table(ana, rui).act(chat.say, ana, None, "Olá").start(ana).play_to_end()
    table.configure(ana, unlisted=False)
    match = Match.objects.get()
    deals = list(match.deals.values())
    sign_in_guest(client, ana).post("/account/delete/", {"sure": "on"})
    assert list(match.deals.values()) == deals
    assert not ChatLine.objects.exists()
    assert (names_at(table)[0], table.state.host.name) == (None, "Rui")
    for path in (f"/replays/{match.replay_id}/", f"/replays/{match.replay_id}/record/", "/replays/"):
        text = client.get(path).text
        assert "Rui" in text
        assert "Ana" not in text
    assert not client.get("/replays/?player=Ana").context["page"].rows


def test_deleting_in_mid_match_hands_the_seat_to_a_bot_and_the_match_goes_on(world, client):
    players = world.players()
    table = world.matchmade_table(*players).play_to_turn_of(0)
    sign_in_guest(client, players[0]).post("/account/delete/", {"sure": "on"})
    assert table.state.seats[0].bot
    table.play_to_end()
    assert Rating.objects.count() == 3
    assert not Participant.objects.filter(name="Ana").exists()


@pytest.mark.parametrize("by", ["cleanup", "an admin"])
def test_a_player_removed_any_other_way_becomes_anonymous_too(world, account, by):
    finished_match([world.player("Ana"), account, None, None])
    if by == "cleanup":
        world.wait(days=401)
        world.run("cleanup")
    else:
        account.user.delete()
    names = list(Participant.objects.filter(bot="").values_list("name", flat=True))
    assert names == (["", "João"] if by == "cleanup" else ["Ana", ""])


def test_staff_cannot_delete_themselves(account, client, sign_in):
    User.objects.update(is_staff=True)
    sign_in()
    assert "staff" in client.post("/account/delete/", {"sure": "on", "password": account.password}).text
    assert User.objects.exists()


def test_the_privacy_page_gives_the_periods_in_force(world, client):
    text = client.get("/privacy/").text
    assert "until 400 days after you last played, or 30 days if" in text
    assert "  days" not in text  # every period was filled in
