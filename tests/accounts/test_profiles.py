import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models.players import FOREVER
from lobby.accounts.graph import rating_graph
from lobby.accounts.profiles import profile_of
from lobby.accounts.results import Tally
from tests.matches import finished_match
from tests.world import sign_in_guest


def test_results_count_wins_and_the_pairs_sweeps_by_company(world, account):
    ana, rui, eva = world.players(3)
    finished_match([account, ana, rui, eva], winner=0, sweeps_0=1)
    finished_match([ana, account, rui, eva], winner=0, sweeps_0=1, kind="public")
    finished_match([ana, rui, eva, account], winner=1, sweeps_1=1, kind="private")
    finished_match([account, None, None, None], winner=1, kind="solo")
    assert profile_of(account, own=True).tallies == {
        "online": Tally(2, 1, 1),
        "friends": Tally(1, 1, 1),
        "bots": Tally(1, 0, 0),
        "all": Tally(4, 2, 2),
    }


@pytest.mark.parametrize("fields", [{"origin": "imported"}, {"origin": "practice"}, {"ending": "abandoned"}])
def test_imported_practice_and_unfinished_matches_never_count(world, account, fields):
    finished_match([account, *world.players(3)], kind="private", **fields)
    assert profile_of(account, own=True).tallies["all"] == Tally()
    assert profile_of(account, own=True).partners == []


def test_leaving_is_a_loss_and_coming_back_is_still_one_match(world, account):
    finished_match([account, None, None, None], winner=0, left=[0])
    assert profile_of(account, own=True).tallies["all"] == Tally(1, 0)
    finished_match([account, None, account, None], winner=0, left=[0])
    profile = profile_of(account, own=True)
    assert (profile.tallies["all"], profile.partners) == (Tally(2, 1), [])


def test_usual_partners_sat_opposite_and_unlisted_matches_stay_private(world, account, client, sign_in):
    ana, rui, eva = world.players(3)
    finished_match([account, rui, ana, eva], winner=0)
    finished_match([rui, ana, eva, account], winner=0)
    secret = finished_match([ana, account, eva, world.player("Segredo")], winner=1, kind="private")
    partners = profile_of(account, own=True).partners
    assert [(each.name, each.played, each.won) for each in partners] == [("Ana", 2, 1), ("Segredo", 1, 1)]
    assert not re.search(f"Segredo|{secret.replay_id}", client.get(f"/players/{account.pk}/").text)
    sign_in()
    assert secret.replay_id in client.get("/matches/").text


def test_a_guest_has_their_matches_but_no_public_profile(world, client):
    players = world.players()
    match = finished_match(players)
    assert match.replay_id not in client.get("/matches/").text
    assert match.replay_id in sign_in_guest(client, players[0]).get("/matches/").text
    assert client.get(f"/players/{players[0].pk}/").status_code == 404
    assert client.get(f"/players/{10**30}/").status_code == 404


def test_a_profile_offers_others_a_report_and_a_block(world, account, client):
    path = f"/players/{account.pk}/"
    assert f"/report/?player={account.pk}" in client.get(path).text
    assert "Unblock" in client.post(path, {"player": account.pk, "how": "block", "on": 1}, follow=True).text


def test_the_graph_rises_with_a_win_and_is_drawn_the_same_in_any_language(world, account, client):
    for winner in (0, 1, 1):
        finished_match([account, *world.players(3)], winner)
        world.wait(minutes=20)
    graph = rating_graph(account)
    xs, ys = zip(*(map(float, point.split(",")) for point in graph.line.split()), strict=True)
    assert (xs[0], xs[-1], len(xs)) == (0, 100, 4)
    assert 0 < ys[1] < ys[0] < ys[3] < 100
    assert graph.line in client.get(f"/players/{account.pk}/", headers={"accept-language": "pt-pt"}).text


@pytest.mark.parametrize("path", ["/matches/", "/players/{}/", "/account/avoided/"])
def test_a_list_costs_no_more_queries_when_it_is_long(world, account, client, sign_in, path):
    sign_in()
    counts = []
    for more in (11, 14):
        for _ in range(more):
            others = world.players(3)
            finished_match([account, *others])
            account.avoidances.create(other=others[0], how="mute")
        with CaptureQueriesContext(connection) as queries:
            page = client.get(path.format(account.pk)).context["page"]
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 20
    if path == "/matches/":
        assert len(client.get(path, {"before": page.older}).context["page"].rows) == 5


def test_the_count_of_matches_agrees_with_the_list_under_it(world, account, client, sign_in):
    def counted_and_listed(path):
        context = client.get(path).context
        return context["profile"].tallies["all"].played, len(context["page"].rows)

    alone = [account, None, None, None]
    finished_match(alone, kind="solo")
    for kind in ("daily", "daily_practice", "duplicate"):
        finished_match(alone, winner=1, kind=kind, visible_from=FOREVER)
    finished_match(alone, kind="private")
    assert counted_and_listed(f"/players/{account.pk}/") == (1, 1)
    sign_in()
    assert counted_and_listed("/matches/") == (2, 2)


@pytest.mark.parametrize("kind", ["daily", "new"])
def test_a_match_that_counts_nowhere_is_still_in_its_players_list(world, account, client, sign_in, kind):
    match = finished_match([account, None, None, None], kind=kind)
    sign_in()
    assert match.replay_id in client.get("/matches/").text
    assert profile_of(account, own=True).tallies["all"] == Tally()
