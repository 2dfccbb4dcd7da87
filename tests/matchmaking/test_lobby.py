import re

import pytest
from msgspec import json

from games.rules import HouseRules, Tie
from games.tables.state import Phase
from lobby.matchmaking.listing import PAGE_SIZE, lobby_page
from lobby.models import Avoidance
from tests.world import sign_in_guest


def test_only_tables_with_strangers_and_someone_there_are_listed_those_with_seats_first(world):
    def someone():
        return world.player("Lia")

    host = world.player("Host")
    public = world.private_table(host).configure(host, public=True)
    world.wait(seconds=1)
    with_bots, full = world.matchmade_table(someone(), None, None, None), world.matchmade_table(*world.players())
    world.private_table(someone())
    world.solo_table(someone())
    world.matchmade_table(gone := someone(), None, None, None).disconnect(gone)
    listed = [(table["id"], table["free_seats"], table["rated"]) for table in lobby_page(1)["tables"]]
    assert listed == [(public.id, 3, False), (with_bots.id, 3, False), (full.id, 0, True)]


def test_an_entry_has_the_rules_and_the_score_and_no_card(world):
    [ana] = world.players(1)
    table = world.private_table(ana).configure(ana, public=True, rules=HouseRules(Tie.DOUBLE, target=10)).start(ana)
    table.play_until(lambda state: state.match.results and state.match.phase is Phase.PLAYING)
    [entry] = lobby_page(1)["tables"]
    assert entry["score"] == table.state.match.score.games
    assert "A 60–60 tie doubles the next deal." in entry["rules_text"]
    assert not re.search(r'"[A7KJQ2-6][CDHS]"|secret', json.encode(entry).decode())


def test_the_lobby_is_paged_in_three_queries(world, client, django_assert_num_queries):
    for number in range(PAGE_SIZE + 2):
        world.matchmade_table(world.player(f"P{number}"), None, None, None)
    with django_assert_num_queries(3):
        first = lobby_page("nonsense")
    last = client.get("/lobby/?page=9").context["lobby"]
    assert (first["pages"], len(first["tables"]), last["page"], len(last["tables"])) == (2, PAGE_SIZE, 2, 2)


def test_muting_and_blocking_are_kept_apart_and_can_be_undone(world, client):
    ana, rui, eva = world.players(3)
    world.private_table(ana, rui, eva)
    assert client.get("/avoid/").json() == {"muted": [], "blocked": []}
    sign_in_guest(client, ana)
    for other, how in ((rui, "mute"), (rui, "mute"), (rui, "block"), (eva, "block")):
        client.post("/avoid/", {"player": other.pk, "how": how, "on": 1})
    assert client.post("/avoid/", {"player": rui.pk, "how": "block", "on": 0}).json() == {
        "muted": [rui.pk],
        "blocked": [eva.pk],
    }
    assert "Eva" in client.get("/account/avoided/").text
    assert "Eva" not in client.post("/account/avoided/", {"player": eva.pk, "how": "block", "on": 0}, follow=True).text


@pytest.mark.parametrize("wrong", [{"player": "x"}, {"player": "9" * 30}, {"player": "\0"}, {"how": "hex"}, {"on": ""}])
def test_a_malformed_request_to_avoid_someone_is_refused(world, client, wrong):
    ana, rui = world.players(2)
    sign_in_guest(client, ana)
    assert client.post("/avoid/", {"player": rui.pk, "how": "mute", "on": 1} | wrong).status_code == 400
    assert client.post("/avoid/", {"player": ana.pk, "how": "mute", "on": 1}).status_code == 400
    assert not Avoidance.objects.exists()
