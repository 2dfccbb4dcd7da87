"""Online tables, on a clock that moves only when told to."""

import re

import pytest
from django.test import Client

from games.bots import CLUB_VERSION, club
from games.clock.jobs import JOBS
from games.models import Deal, Match, Table
from games.records import hash_of
from games.rules import Deal as DealInPlay
from games.tables.actions.matches import close_table
from games.tables.store import change_table
from lobby.tournaments.online import collecting
from tests.moderation.staff import client_of, make_moderator
from tests.pages import words
from tests.tournaments.desk import Desk, Online
from tests.views import view_of


def start(world, format_="all_play_all", venue="online", pairs=4, bots=0, **rules):
    desk = Desk.create(format_, venue, pairs=pairs, **{"contest": "card_points", "deals": 1, **rules})
    if bots:
        desk.do("pairs/", "bots", count=bots, level="beginner")
    return desk.draw().do("", "call"), Online(world, desk).settle()


def names_at(table):
    return [seat.person.name if seat.person else seat.bot for seat in table.state.seats]


def test_tables_open_play_starts_when_all_are_there_and_the_next_round_follows(world):
    desk, online = start(world)
    online.arrive(1).arrive(4, positions=[0])
    assert online.table(1).state.match is None
    online.arrive(4, positions=[1]).arrive(2, 3)
    first = online.table(1)
    assert names_at(first) == ["Ana 1", "Ana 4", "Rui 1", "Rui 4"]
    assert (first.state.clock, first.state.hints, view_of(first.state)["you"]["hand"]) == (45, False, [])
    assert Client().get(f"/t/{first.id}/").status_code == 200

    online.play(1)
    assert desk.between(1, 4).result.scores == first.state.match.results[0].points
    assert "It will call you" in words(online.clients[1, 0].get(f"/t/{first.id}/"))
    online.play(2)
    assert online.table(1).id != first.id
    assert f'href="/t/{online.table(1).id}/" data-call' in online.clients[1, 0].get(f"/t/{first.id}/").text
    assert online.clients[1, 0].get(f"/entrant/{online.link(1, 0).code}").url == f"/t/{online.table(1).id}/"


def test_someone_who_signs_up_plays_under_that_name_and_is_called_from_that_page(world):
    desk, eva = Desk.create(venue="online", pairs=3, sign_up="on"), Client()
    eva.post(f"{desk.home}sign-up/", {"first": "Eva", "second": "Zé"})
    online = Online(world, desk.do("pairs/", "accept", sign_up=desk.row.sign_ups.get().pk).draw().do("", "call"))
    table, page = online.settle().table(4), eva.get(f"{desk.home}sign-up/").text
    assert "Eva" in names_at(table)
    assert f'href="/t/{table.id}/" data-call' in page
    assert online.link(4, 0).code in page
    assert online.link(4, 0).code not in Client().get(f"{desk.home}?pair=4").text
    online.arrive(4, positions=[0])
    assert "Still to come: Ana 1, Rui 1, Zé" in words(desk.get())


def test_only_a_large_tournaments_results_wait_in_the_slow_queue(world, monkeypatch):
    desk, online = start(world)
    assert not JOBS[collecting.COLLECT].slow
    monkeypatch.setattr(collecting, "_SMALL_STATE", 10)
    assert online.arrive(1, 4).play(1).desk.state.results == {}
    world.run(collecting.COLLECT_LARGE, desk.id)
    assert len(desk.state.results) == 1


def test_a_tournament_is_not_all_bots(world):
    desk = Desk.create(venue="online").do("pairs/", "bots", count=16, level="club")
    assert "at most 16 pairs of bots" in words(desk.post("pairs/", "bots", count=1, level="club"))


def test_a_no_show_loses_after_the_grace_and_a_bot_covers_for_half_a_pair_until_they_come(world):
    desk, online = start(world)
    online.arrive(1, 2).arrive(3, positions=[0]).table(1).disconnect(*(online.link(1, at).player for at in (0, 1)))
    online.wait(minutes=14)
    desk.do("", "add_time")
    assert online.wait(minutes=5).desk.state.results == {}
    online.wait(minutes=1)
    assert (desk.between(1, 4).result.scores, desk.between(1, 4).result.absent) == ((61, 0), (False, True))
    assert names_at(online.table(3)) == ["Ana 2", "Ana 3", "Rui 2", "club"]
    online.arrive(3, positions=[1])
    assert names_at(online.table(3))[3] == "Rui 3"


def test_neither_an_outage_nor_a_pause_forfeits_anybody(world):
    desk, online = start(world)
    online.arrive(1, 4).table(1).play_to_turn_of(0)
    world.outage(minutes=30)
    assert online.settle().wait(seconds=1).desk.state.results == {}
    desk.do("", "pause")
    played = online.settle().table(1).deal.played
    assert online.wait(hours=5).table(1).deal.played == played
    desk.do("", "resume")
    assert not online.settle().table(1).state.paused
    online.play(1).wait(minutes=14)
    assert desk.between(2, 3).result is None
    assert online.wait(minutes=1).desk.between(2, 3).result.absent == (True, True)


def test_bots_finish_a_match_that_everyone_has_left(world):
    desk, online = start(world)
    online.arrive(1, 4).table(1).play_to_turn_of(0).disconnect(*(each.player for each in desk.row.entrants.all()))
    assert online.wait(minutes=14).table(1).state.running
    assert sum(online.wait(minutes=1).desk.between(1, 4).result.scores) == 120


def test_a_substitute_or_another_device_takes_the_seat_in_mid_deal_but_nobody_sees_two_hands(world):
    desk, online = start(world)
    table = online.arrive(1, 4).table(1).play_to_turn_of(0)
    desk.do("pairs/1/", "edit", first="Ana 1", second="Rui 1", name="P1", substitute="Inês")
    desk.do("pairs/1/", "substitute", position=0)
    online.settle().take_up(1, 0)
    assert names_at(table)[0] == "Inês"

    laptop = online.take_up(4, 0)
    assert table.state.seat_of(laptop.pk) == 1
    online.clients[4, 0].post(f"/entrant/{online.link(4, 1).code}")
    assert online.settle().table(1).state.seat_of(laptop.pk) is None

    carried = online.clients[1, 1].post(f"/t/{table.id}/carry/").json()["url"]
    before = online.link(1, 1).player
    Client().post(carried)
    assert online.link(1, 1).player != before
    assert online.settle().table(1).state.seat_of(online.link(1, 1).player_id) == 2

    old = online.link(1, 1)
    desk.do("pairs/1/", "new_link", person=old.person)
    assert Client().get(f"/entrant/{old.code}").status_code == 404
    assert names_at(online.settle().table(1))[2] == "club"


def test_real_and_online_tables_mix_and_a_result_by_hand_stops_its_table(world):
    desk, online = start(world)
    table = online.arrive(1, 4).table(1).play_to_turn_of(0)
    desk.do(f"encounters/{desk.between(2, 3).key}/", "real_cards", real=1)
    shown = desk.score(1, 4, 70, 50)
    assert "The online table of P1 against P4 stops." in words(shown)
    desk.agree(shown)
    assert online.settle().table(1).state.match.ending == "stopped"
    assert online.wait(hours=1).desk.between(2, 3).playable
    desk.score(2, 3, 60, 60)
    assert online.settle().table(1).id != table.id


def test_a_table_that_a_moderator_closes_or_that_is_broken_holds_up_only_its_own_encounter(world):
    desk, online = start(world, pairs=6)
    change_table(online.arrive(1, 6).table(1).id, close_table)
    Table.objects.filter(pk=online.table(2).id).update(state="{")
    online.arrive(3, 4).play(3)
    assert list(desk.state.results) == [desk.between(3, 4).key]
    assert "Its online table left no result" in words(desk.get())
    desk.do(f"encounters/{desk.between(1, 6).key}/", "new_table")
    assert names_at(online.settle().table(1)) == ["Ana 1", "Ana 6", "Rui 1", "Rui 6"]


def test_rounds_can_wait_for_the_desk(world):
    desk, online = start(world, pairs=0, bots=3, rounds_follow=False)
    assert len(desk.state.results) == 1
    desk.do("", "call")
    assert len(online.settle().desk.state.results) == 2


def test_a_series_is_scored_in_matches_and_a_redrawn_knockout_runs_to_its_champion(world):
    desk, online = start(world, "knockout", pairs=1, bots=3, contest="first_to", matches=2, target=1, redraw="on")
    online.arrive(1).play(1)
    assert desk.between(1, 4).result is None
    while not desk.progress.finished:
        online.wait(seconds=15) if online.table(1).state.match else online.arrive(1)
        online.play(1)
    result, matches = desk.between(1, 4).result, Match.objects.filter(purpose=desk.row.online_encounters.first().pk)
    assert sorted(result.scores) == [len(matches) - 2, 2]
    assert result.games == (sum(each.score_0 for each in matches), sum(each.score_1 for each in matches))
    assert len(desk.state.results) == 3


@pytest.fixture
def duplicate(world):
    """Tables 1 v 6 and 2 v 5 have their people, and two pairs of bots have already played."""
    desk = Desk.create("all_play_all", "duplicate", pairs=2, deals=2)
    desk.do("pairs/", "bots", count=2, level="club").paste("P5: Eva e Zé\nP6: Lia e Ivo").draw()
    deals = f"{desk.home}deals/{desk.progress.current_round}/"
    promised = re.findall(r"data-hash[^>]*>(\w+)", Client().get(deals).text)
    return desk.do("", "call"), Online(world, desk).settle().arrive(1, 6, 2, 5), deals, promised


def test_nobody_learns_a_duplicate_deal_until_the_last_table_has_played_it(duplicate):
    desk, online, deals, _promised = duplicate
    assert online.table(1).deal.hands == online.table(2).deal.hands
    table, replay = online.table(1).id, f"/replays/{online.play(1).table(1).state.match.id}/"
    readers = (Client(), desk.client, online.clients[2, 0], client_of(make_moderator()))
    for path in (f"/t/{table}/", replay, f"{replay}record/", f"{replay}review/"):
        assert {reader.get(path).status_code for reader in readers} == {403}
    assert online.clients[1, 0].get(replay).status_code == 403
    assert online.clients[1, 0].post(f"/entrant/{online.link(2, 0).code}").status_code == 409
    assert "data-cards" not in Client().get(deals).text
    assert desk.state.results == {}
    online.play(2)
    assert Client().get(replay).status_code == 200


def test_duplicate_scores_against_the_field_and_its_deals_are_those_promised(duplicate):
    desk, online, deals, promised = duplicate
    tables = [online.table(entry) for entry in (1, 2, 3)]
    online.play(1).play(2)
    taken = [[deal.points[0] for deal in table.state.match.results] for table in tables]
    ours = round(sum(min(max(60 + own - (one + other) / 2, 0), 120) for own, one, other in zip(*taken, strict=True)))
    assert desk.between(1, 6).result.scores == (ours, 240 - ours)
    at_the_table = online.clients[1, 0].get(f"/t/{tables[0].id}/")
    assert re.search(rf"The result that counts: P1 {ours}–{240 - ours} P6", words(at_the_table))
    page = Client().get(deals)
    secrets = re.findall(r"data-secret[^>]*>(\w+)", page.text)
    assert (list(map(hash_of, secrets)), secrets[1]) == (promised, tables[0].deal.proof.secrets[0])
    assert [len(deal["tables"]) for deal in page.context["deals"]] == [3, 3]
    assert online.arrive(1).online_encounter(1).lot != desk.row.online_encounters.first().lot


def test_a_duplicate_encounter_that_is_played_again_gets_new_deals(duplicate):
    desk, online, deals, _promised = duplicate
    known = online.table(1).deal.hands
    desk.do(f"encounters/{desk.between(1, 6).key}/", "no_show", absent=1).undo_last()
    table = online.settle().arrive(1, 6).table(1).play_to_turn_of(0)
    assert (table.state.kind, table.deal.hands == known) == ("tournament", False)
    online.play(2)
    assert "data-cards" in Client().get(deals).text
    online.play(1)
    assert desk.between(1, 6).result.scores == against_club(table)


def against_club(table):
    """The scores of a table that is compared with four `club` bots."""
    ours = 0
    for stored in Deal.objects.filter(match__replay_id=table.state.match.id):
        played = stored.replay()
        deal = DealInPlay.from_hands(played.hands, played.dealer, played.turned)
        while (seat := deal.turn) is not None:
            deal = deal.play(seat, club.choose(deal.view(seat), CLUB_VERSION, table.state.rules))
        ours += min(max(60 + played.points[0] - deal.points[0], 0), 120)
    return ours, 240 - ours


def test_with_four_pairs_and_a_no_show_the_one_table_is_compared_with_bots_and_the_walkover_is_told(world):
    desk, online = start(world, venue="duplicate", deals=2, rounds_follow=False)
    online.arrive(1, 2, 3).wait(minutes=16)
    for page in (desk.home, f"/t/{online.table(1).id}/"):
        assert "Your opponents did not come, so you win." in words(online.clients[1, 0].get(page))
    table, round_id = online.table(2), desk.between(2, 3).pairing.round
    online.play(2)
    assert desk.between(2, 3).result.scores == against_club(table) != table.state.match.score.points
    assert "Compared with club bots" in desk.public(f"?round={round_id}")
    assert "compared with club bots, who take" in words(Client().get(f"{desk.home}deals/{round_id}/"))
