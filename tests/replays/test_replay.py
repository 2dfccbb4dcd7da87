import re
from dataclasses import asdict

import pytest
from django.contrib.auth.models import Permission, User

from games.bots import Level
from games.models import Deal, Ending, Match, Participant, Table
from games.records import read_record
from games.replays.reading import Replay
from games.replays.sitters import BOT_NAMES
from games.rules import PRESETS, HouseRules
from games.tables.actions import matches
from games.tables.store import change_table
from lobby.tables import invites
from tests.replays.samples import stored_match
from tests.servers import ROOT
from tests.world import sign_in_guest

POSITION = {"deal": 1, "card": 0, "seat": 1}


def by_every_route(client, replay_id):
    address = f"/replays/{replay_id}/"
    return [
        *(client.get(address + part) for part in ("", "record/", "review/")),
        client.post(address + "review/"),
        client.post(address + "practice/", POSITION),
    ]


def into_second_deal(world):
    table = world.solo_table(world.player("Ana"), level=Level.BEGINNER, rules=HouseRules(target=10))
    return table.play_until(lambda now: now.match.deal and now.match.deal.number == 2 and now.match.deal.played)


def stop(table):
    change_table(table.id, lambda now: matches.end_match(now, now.running, Ending.ABANDONED))


def test_a_running_match_is_answered_exactly_as_one_that_does_not_exist(world, admin_client):
    table = into_second_deal(world)
    assert Deal.objects.count() == 1

    for running, unknown in zip(
        by_every_route(admin_client, table.state.match.id), by_every_route(admin_client, "nosuchreplay"), strict=True
    ):
        assert running.status_code == unknown.status_code == 404
        assert running.templates[0].name == "404.html"


def test_a_match_cut_short_shows_its_whole_deals_and_no_card_of_the_last(world, client):
    table = into_second_deal(world)
    stop(table)
    address = f"/replays/{table.state.match.id}/"

    page = client.get(address)

    assert Deal.objects.count() == 2
    assert [deal["number"] for deal in page.context["replay"]["deals"]] == [1]
    assert "This match was not finished." in page.text
    assert len(read_record(client.get(address + "record/").content).match.deals) == 1
    assert client.post(address + "practice/", {**POSITION, "deal": 2}).status_code == 400


def test_a_match_with_no_whole_deal_says_so(world, client):
    table = world.solo_table(world.player("Ana")).play_to_turn_of(0)
    stop(table)

    assert "ended before its first deal was finished" in client.get(f"/replays/{table.state.match.id}/").text
    assert client.post(f"/replays/{table.state.match.id}/review/").status_code == 404


def test_a_hidden_replay_says_so_by_every_route_except_to_a_moderator(world, client):
    match = stored_match(world.players())
    Match.objects.update(hidden=True)

    for response in by_every_route(client, match.replay_id):
        assert response.status_code == 403
        assert "A moderator has hidden this replay." in response.text

    moderator = User.objects.create(username="moderator", is_staff=True)
    moderator.user_permissions.add(Permission.objects.get(codename="view_match"))
    client.force_login(moderator, "django.contrib.auth.backends.ModelBackend")
    assert "hidden from everyone but moderators" in client.get(f"/replays/{match.replay_id}/").text


def test_nothing_of_a_replay_gives_away_the_table_or_its_invite(world, client):
    ana = world.player("Ana")
    invite = invites.create_table_with_invite(ana)
    match = stored_match([ana, None, None, None])
    Match.objects.update(table_id=invite.table_id)

    for response in (client.get("/replays/"), *by_every_route(client, match.replay_id)):
        said = response.text + str(response.headers)
        assert response.status_code in (200, 302)
        assert invite.table_id not in said
        assert invite.code not in said


def test_the_page_is_given_the_winners_points_and_scores_that_the_rules_give(world, client):
    match = stored_match(world.players(), rules=PRESETS["bandeira"])

    view = client.get(f"/replays/{match.replay_id.upper()}/").context["replay"]

    for shown, stored in zip(view["deals"], match.deals.all(), strict=True):
        deal = stored.replay()
        assert [trick["winner"] for trick in shown["tricks"]] == [trick.winner for trick in deal.tricks]
        assert shown["points"] == [deal.rewind(cards).points for cards in range(0, 41, 4)]
    assert view["scores"][0]["score"] == (0, 0)
    assert (view["scores"][-1]["score"], view["winner"]) == ((match.score_0, match.score_1), match.winner)


def test_each_deal_says_whose_secrets_made_it_and_whether_its_proof_holds(world, client):
    ana, rui = world.players(2)
    match = stored_match([ana, None, None, rui], rules=HouseRules(target=10))
    first = match.deals.first()
    match.deals.filter(number=2).update(proof=first.proof)
    match.deals.filter(number=3).update(proof=None)

    proofs = [deal["proof"] for deal in client.get(f"/replays/{match.replay_id}/").context["replay"]["deals"]]

    assert proofs[:3] == [{"holds": True, "seats": [0, 3]}, {"holds": False, "seats": [0, 3]}, None]


def test_each_deal_names_whoever_had_the_seat_then(world, client):
    match = stored_match([world.player("Ana"), None, None, None], rules=HouseRules(target=10))
    Participant.objects.create(match=match, seat=0, from_deal=2, bot="master")
    Participant.objects.create(match=match, seat=0, from_deal=3)

    deals = client.get(f"/replays/{match.replay_id}/").context["replay"]["deals"]
    record = read_record(client.get(f"/replays/{match.replay_id}/record/").content)

    seats = [deal["seats"][0] for deal in deals[:3]]
    assert [seat["bot"] or seat["player"]["name"] for seat in seats] == ["Ana", "master", "Anonymous"]
    assert record.players[:2] == ("Ana", "Chico (bot)")
    assert record.bot_cards[:3] == (frozenset(), frozenset(deals[1]["hands"][0]), frozenset())


def test_the_download_is_the_match_with_its_proofs_under_a_name_that_no_player_wrote(world, client):
    name = '"><b>../\\é'
    match = stored_match([world.player(name), None, None, None], rules=PRESETS["brazil"])
    first = match.deals.first()
    match.deals.filter(number=1).update(by_bot=first.hands[:5])

    response = client.get(f"/replays/{match.replay_id}/record/")

    record = read_record(response.content)
    assert response["Content-Disposition"] == f'attachment; filename="sueca-2030-01-04-{match.replay_id}.sueca"'
    assert record.match.deals == tuple(deal.replay() for deal in match.deals.all())
    assert (record.match.rules, record.players[0], str(record.date)) == (PRESETS["brazil"], name, "2030-01-04")
    assert record.bot_cards[0] == set(first.hands[:5].split())
    assert all(record.proofs)


@pytest.mark.parametrize("address", ["/replays/", "/replays/{}/"])
def test_a_name_stays_text(world, client, address):
    match = stored_match([world.player('</script><b x="'), None, None, None])

    page = client.get(address.format(match.replay_id)).text

    assert "&lt;/script&gt;&lt;b x=&quot;" in page
    assert "<b x=" not in page


def test_every_other_person_can_be_reported(world, client):
    ana, rui, eva = world.players(3)
    match = stored_match([ana, rui, eva, None])

    page = sign_in_guest(client, ana).get(f"/replays/{match.replay_id}/").text

    links = re.findall(r'href="([^"]*\?player=(\d+)[^"]*)"', page)
    assert [int(player) for _, player in links] == [rui.pk, eva.pk]
    assert client.get(links[0][0].replace("&amp;", "&")).status_code == 200


def test_bots_are_named_as_the_board_names_them():
    board = (ROOT / "static/js/board/names.js").read_text(encoding="utf-8")

    assert tuple(re.findall(r'"(\w+)"', re.search(r"BOT_NAMES = \[(.*?)]", board)[1])) == BOT_NAMES


def test_trying_again_seats_you_at_the_position_and_counts_in_no_list(world, client):
    rui, rules = world.player("Rui"), PRESETS["bandeira"]
    match = stored_match([world.player("Ana"), None, None, None], rules=rules, seed=1)

    response = sign_in_guest(client, rui).post(
        f"/replays/{match.replay_id}/practice/", {"deal": 2, "card": 33, "seat": 3}
    )

    table = world.table(Table.objects.get().id).connect(rui)
    assert response.url == f"/t/{table.id}/"
    assert table.deal.position == match.deals.get(number=2).replay().rewind(33)
    assert (table.state.seat_of(rui.pk), table.state.rules) == (2, rules)
    practice = table.play_to_end().state.match.id
    assert "This was practice" in client.get(f"/replays/{practice}/").text
    assert client.get("/replays/", {"mine": "on"}).context["page"].rows == []


def test_trying_again_keeps_the_score_and_the_bots_and_says_what_happened(world, client):
    ana = world.player("Ana")
    match = stored_match([ana, None, None, None], rules=HouseRules(target=6), seed=1)
    match.participants.filter(seat=1).update(bot="beginner")
    replay = Replay(match)
    last = len(replay.deals)

    sign_in_guest(client, ana).post(f"/replays/{match.replay_id}/practice/", {"deal": last, "card": 36, "seat": 1})

    table = world.table(Table.objects.get().id).connect(ana)
    assert (table.state.match.score, table.deal.number) == (replay.scores[-2], last)
    assert [seat.bot for seat in table.state.seats] == [None, "beginner", "club", "club"]
    assert client.get(f"/t/{table.id}/").context["happened"] == asdict(replay.played.results[-1])
    practice = table.play_to_end().state.match
    assert (practice.score, practice.ending) == (replay.scores[-1], "stopped")
    assert [client.get(f"/replays/{practice.id}/{page}").status_code for page in ("", "record/")] == [200, 200]
    assert table.start(ana).state.match.results == []
    match.delete()
    assert "happened" not in client.get(f"/t/{table.id}/").context


@pytest.mark.parametrize("wrong", [{"deal": 0}, {"deal": 99}, {"card": 40}, {"card": -1}, {"seat": 5}, {"seat": "x"}])
def test_trying_again_from_nowhere_is_refused(world, client, wrong):
    match = stored_match(world.players(), rules=HouseRules(target=1))

    response = client.post(f"/replays/{match.replay_id}/practice/", POSITION | wrong)

    assert "no such position" in response.text
    assert not Table.objects.exists()
