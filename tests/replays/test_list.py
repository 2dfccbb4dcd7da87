from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.bots import Level
from games.models import Match, Participant, Player
from games.replays.listing import PAGE_SIZE, Search, find_matches
from games.rules import PRESETS, HouseRules
from games.tables.archive import announce_end
from tests.replays.samples import MATCH_RECORD, stored_match
from tests.world import sign_in_guest

SHORT = HouseRules(target=1)


def short_match(*players, **options):
    return stored_match([*players, None, None, None, None][:4], rules=SHORT, **options)


def listed(client, **query):
    page = client.get("/replays/", query).context["page"]
    return [row.match for row in page.rows] if page else []


def test_a_match_played_at_a_table_is_listed_with_its_players_score_and_rules(world, client):
    table = world.solo_table(world.player("Ana"), rules=HouseRules(target=1), level=Level.BEGINNER).play_to_end()

    response = client.get("/replays/", {"player": "ana"})

    [row] = response.context["page"].rows
    assert [[sitter.name for sitter in side.sitters] for side in row.sides] == [["Ana", "Rosa"], ["Chico", "Zé"]]
    assert tuple(side.score for side in row.sides) == table.state.match.score.games
    assert "Classic, first to 1" in response.text
    assert f'href="/replays/{table.state.match.id}/"' in response.text
    assert table.id not in response.text


@pytest.mark.parametrize("query", [{}, {"player": "Ana"}, {"who": "bots"}, {"mine": "on"}])
def test_running_abandoned_hidden_and_imported_matches_are_never_listed(world, client, query):
    ana = world.player("Ana")
    sign_in_guest(client, ana)
    shown = short_match(ana)
    Match.objects.filter(pk=short_match(ana).pk).update(hidden=True)
    world.solo_table(ana).play_to_turn_of(0)
    world.matchmade_table(ana, None, None, None).disconnect(ana)
    world.wait(minutes=10)
    client.post("/replays/import/", {"text": MATCH_RECORD})

    assert sorted(Match.objects.values_list("ending", flat=True)) == ["", "abandoned", "won", "won", "won"]
    assert listed(client, **query) == [shown]


@pytest.mark.parametrize("kind", ["private", "second", "tournament", "duplicate", "daily", "daily_practice", "new"])
def test_an_unlisted_match_is_found_only_by_its_own_players_and_opens_at_its_address(world, client, kind):
    ana, rui = world.players(2)
    match = short_match(ana, kind=kind)

    assert client.get(f"/replays/{match.replay_id}/").status_code == 200
    assert listed(client) == listed(client, player="Ana") == listed(client, mine="on") == []
    assert listed(sign_in_guest(client, rui), mine="on") == listed(client, mine="on", player="Ana") == []
    assert listed(sign_in_guest(client, ana), mine="on") == [match]
    assert find_matches(Search(player=ana)).rows == []


def test_every_filter_narrows_the_list_alone_and_with_the_others(world, client):
    ana, rui, eva, ze = world.players()
    alone = short_match(ana)
    world.wait(days=1)
    people = short_match(ana, rui, eva, ze)
    world.wait(days=1)
    swept = short_match(rui, ze)
    swept.sweeps_1 = 1
    swept.save()
    announce_end(swept)
    sign_in_guest(client, rui)

    assert listed(client) == [swept, people, alone]
    assert listed(client, player=" ZE ") == listed(client, mine="on") == [swept, people]
    assert listed(client, who="people") == listed(client, who="people", player="Ana") == [people]
    assert listed(client, who="bots") == [swept, alone]
    assert listed(client, sweep="on") == listed(client, sweep="on", mine="on", player="Zé", who="bots") == [swept]
    assert listed(client, since=date(2030, 1, 5)) == [swept, people]
    assert listed(client, until=date(2030, 1, 5), player="Ana") == [people, alone]
    assert listed(client, mine="on", player="Ana") == [people]
    assert listed(client, mine="on", player="!!") == listed(client, player="!!") == []


@pytest.mark.parametrize("query", [{}, {"player": "Ana"}])
def test_pages_neither_skip_nor_repeat_matches_that_ended_together_or_arrive_meanwhile(world, client, query):
    namesakes = [world.player("Ana"), world.player("Ana Rita")]
    matches = [short_match(*namesakes[number % 2 : 1 + number % 4]) for number in range(PAGE_SIZE + 3)]

    first = client.get("/replays/", query).context["page"]
    short_match(*namesakes)
    second = client.get("/replays/", {**query, "before": first.older}).context["page"]

    assert [row.match for row in first.rows + second.rows] == matches[::-1]
    assert second.older is None


def test_a_name_is_found_by_any_of_its_words_or_their_start_until_it_is_changed(world, client):
    maria = world.player("Maria João Silva")
    first, second = short_match(maria), short_match(world.player("Maria"), world.player("AnaMaria92"))
    sign_in_guest(client, maria)

    assert listed(client, player="maria") == listed(client, player="Mar") == [second, first]
    assert listed(client, player="marta") == listed(client, player="aria") == []
    assert (
        listed(client, player="ana")
        == listed(client, player="ana maria")
        == listed(client, player="anamaria")
        == [second]
    )
    for part in ("joao", "JOÃO SILVA", "maria silva", "Maria João Silva", "silv", "maria j"):
        assert listed(client, player=part) == listed(client, player=part, mine="on") == [first]
    assert listed(client, player="joao", who="people") == listed(client, player="ana", mine="on") == []

    Participant.objects.filter(name=maria.name).update(name="Zé Gaivota")
    assert [listed(client, player=name) for name in ("joao", "gaivota", "ze")] == [[], [first], [first]]


def test_a_page_takes_as_many_queries_for_many_matches_as_for_one(world, client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get("/replays/", {"player": "Ana", "mine": "on"})
        return len(captured)

    players = world.players()
    sign_in_guest(client, players[0])
    short_match(*players)
    for_one = queries()
    for _ in range(5):
        short_match(*players)

    assert queries() <= for_one


def test_a_wiped_name_shows_as_anonymous_and_no_longer_finds_the_match(world, client):
    short_match(world.player("Ana"))

    Participant.objects.filter(name="Ana").update(name="", player=None)

    assert listed(client, player="Ana") == []
    assert "Anonymous" in client.get("/replays/").text


def test_someone_who_gave_up_their_seat_to_a_bot_is_still_named(world, client):
    match = stored_match([world.player("Ana"), None, None, None], rules=PRESETS["brazil"])
    Participant.objects.create(match=match, seat=0, from_deal=2, bot="club")

    [row] = client.get("/replays/").context["page"].rows

    assert row.sides[0].sitters[0] == ("Ana", False)
    assert row.rules == "Brazil, first to 4"


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ({"since": "soon"}, 400),
        ({"since": "2030-02-01", "until": "2030-01-01"}, 400),
        ({"who": "ghosts"}, 400),
        ({"player": "A\0"}, 400),
        ({"player": "x" * 500}, 400),
        ({"since": "0001-01-01", "until": "9999-12-31"}, 200),
        ({"before": "9" * 17 + "-" + "9" * 18}, 200),
        ({"before": "9" * 40}, 200),
    ],
)
def test_a_strange_query_gets_the_list_or_a_message(db, client, query, status):
    response = client.get("/replays/", query)

    assert response.status_code == status
    assert ("errorlist" in response.text) == (status == 400)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL rightly uses no index on an empty table")
@pytest.mark.parametrize(
    ("search", "index"),
    [
        (Search(with_bots=True), "match_listed"),
        (Search(with_bots=False), "match_of_people"),
        (Search(with_sweep=True), "match_swept"),
        (Search(with_bots=False, with_sweep=True), "match_swept"),
        (Search(name="Ana", with_sweep=True), "participant_by_end"),
        (Search(name="Anabela"), "participant_by_end"),
        (Search(player=Player(pk=1), own=True), "participant_by_player"),
    ],
)
def test_each_search_walks_its_own_index_and_sorts_nothing(db, search, index):
    with CaptureQueriesContext(connection) as captured:
        find_matches(search, before="1700000000000000-5")

    plan = str([connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall() for query in captured])
    assert f"INDEX {index} " in plan
    assert "ORDER BY" not in plan


@pytest.mark.parametrize(("kind", "name"), [("solo", "With bots"), ("public", "Online"), ("matchmade", "Online")])
def test_matches_with_bots_or_strangers_are_listed_for_all_under_their_kinds_name(world, client, kind, name):
    short_match(world.player("Ana"), kind=kind)
    [row] = client.get("/replays/", {"player": "Ana"}).context["page"].rows
    assert row.badges[0] == ("", name)
