from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.common.refusals import RefusedError
from games.models import Membership, Node, Player, Presence, Table
from games.rules import DealResult, HouseRules
from games.sockets import presence
from games.tables import hooks
from games.tables.actions import seating
from games.tables.state import Phase
from games.tables.store import change_table
from lobby.matchmaking import avoiding, matcher, pairs, tickets
from lobby.matchmaking.queue_status import statuses
from lobby.models import Ticket
from tests.matches import finished_match
from tests.queueing import names_at, open_queue_tab, queue_up, table_of
from tests.world import NODE, refused, sign_in_guest


@contextmanager
def objecting(hook, code):
    def refuse(*_):
        raise RefusedError(code, "Not now.")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hooks, "lobby", replace(hooks.lobby, **{hook: refuse}))
        yield


def after(world, seconds):
    world.skip_to(timezone.now() + timedelta(seconds=seconds))
    world.run("queue")


def with_cards_played(table, count):
    return table.play_until(lambda state: state.match.deal and len(state.match.deal.played) == count)


def between_deals(world, *players):
    """A table with bots whose first deal has just ended, and not with a sweep."""
    table = with_cards_played(world.matchmade_table(*players), 39)
    change_table(table.id, lambda state: setattr(state.match, "rules", HouseRules(target=10)))
    return table.play_until(lambda state: state.match.phase is Phase.BETWEEN)


def as_pair(inviter, partner):
    pair = pairs.open_pair(inviter)
    pairs.accept(pair, partner)
    return pair


def test_the_fourth_arrival_starts_a_rated_match_and_the_fifth_waits(world):
    players, fifth = world.players(), world.player("Lia")
    queue_up(*players[:3])
    after(world, 1)
    assert not Table.objects.exists()
    queue_up(players[3], fifth)
    world.run("queue")
    table = table_of(world, players[0])
    assert sorted(names_at(table)) == ["Ana", "Eva", "Rui", "Zé"]
    assert table.state.match.rated
    assert Ticket.objects.get().player == fifth
    assert statuses([players[2].pk]) == {players[2].pk: table.id}


def test_after_twenty_seconds_all_who_wait_start_together_with_bots(world):
    ana, rui = world.players(2)
    queue_up(ana)
    after(world, 15)
    queue_up(rui)
    after(world, 4.9)
    assert table_of(world, ana) is None
    after(world, 0.1)
    table = table_of(world, ana)
    assert names_at(table) == ["Ana", "Rui", None, None]
    assert [seat.bot for seat in table.state.seats] == [None, None, "club", "club"]
    assert not table.state.match.rated


def test_asking_for_bots_starts_at_once_and_takes_the_others_along(world):
    ana, rui = world.players(2)
    queue_up(ana, rui)
    tickets.ask_for_bots(rui)
    world.run("queue")
    assert table_of(world, ana).id == table_of(world, rui).id


def test_two_tabs_are_one_ticket_which_counts_until_both_have_closed(world):
    ana, rui, eva = world.players(3)
    queue_up(ana, rui, eva)
    after(world, 5)
    queue_up(ana)
    world.run("queue")
    assert not Table.objects.exists()
    assert statuses([ana.pk])[ana.pk].bots_at == statuses([rui.pk])[rui.pk].bots_at
    for tab, waiting in zip(list(ana.presences.all()), (3, 2), strict=True):
        presence.tell_tables(departed=[tab])
        assert statuses([rui.pk])[rui.pk].waiting == waiting
    after(world, 20)
    assert table_of(world, ana) is None
    assert table_of(world, rui)


def test_a_dropped_connection_keeps_its_place_but_time_away_is_not_waiting(world):
    [ana] = world.players(1)
    queue_up(ana)
    deadline = statuses([ana.pk])[ana.pk].bots_at
    for away, same in ((5, True), (60, False)):
        presence.tell_tables(departed=[ana.presences.get()])
        after(world, away)
        world.run("tickets")
        open_queue_tab(ana)
        assert (statuses([ana.pk])[ana.pk].bots_at == deadline) is same
    presence.tell_tables(departed=[ana.presences.get()])
    after(world, 121)
    world.run("tickets")
    assert statuses([ana.pk]) == {}


def test_tabs_on_a_dead_server_are_not_seated_and_count_again_once_their_presence_is_back(world):
    [ana] = world.players(1)
    queue_up(ana)
    Presence.objects.update(node=Node.objects.create(id="dead", renewed_at=timezone.now()))
    after(world, 20)
    assert not Table.objects.exists()
    lapsed = Presence(ana.presences.get().pk, node_id=NODE, player=ana)
    world.run("leases")
    presence.correct([lapsed], set())
    tickets.restore_tabs([lapsed.pk])
    after(world, 20)
    assert table_of(world, ana)


def test_cancelling_leaves_the_queue_and_too_late_it_leads_to_the_table(world, client):
    ana, rui = world.players(2)
    queue_up(ana, rui)
    assert sign_in_guest(client, ana).post("/queue/cancel/").url == "/"
    after(world, 20)
    assert table_of(world, ana) is None
    assert sign_in_guest(client, rui).post("/queue/cancel/").url == f"/t/{table_of(world, rui).id}/"


def test_someone_in_a_match_with_strangers_is_sent_back_to_it(world, client):
    ana, rui = world.players(2)
    queue_up(rui)
    table = world.matchmade_table(ana, rui, None, None)
    assert sign_in_guest(client, ana).post("/play/online/").url == client.get("/queue/").url == f"/t/{table.id}/"
    after(world, 20)
    assert Table.objects.count() == 1
    assert statuses([rui.pk]) == {rui.pk: table.id}


def test_a_ticket_made_just_as_another_tab_was_seated_leads_to_that_table(world):
    ana, rui = world.players(2)
    queue_up(ana, pair=as_pair(ana, rui))
    table = world.matchmade_table(ana, None, None, None)
    assert statuses([ana.pk]) == {ana.pk: table.id}


def test_queueing_again_gives_up_the_seat_at_the_finished_table(world):
    ana, rui = world.players(2)
    table = world.matchmade_table(ana, rui, None, None).play_to_end()
    queue_up(ana)
    assert names_at(table) == [None, "Rui", None, None]
    assert not ana.participations.get().left


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_holds_in_both_directions_and_a_mute_does_not_part_anyone(world, blocker):
    players = world.players()
    avoiding.set_avoidance(players[blocker], players[1 - blocker], "block", on=True)
    avoiding.set_avoidance(players[0], players[2], "mute", on=True)
    queue_up(*players)
    world.run("queue")
    assert not Table.objects.exists()
    after(world, 20)
    assert set(names_at(table_of(world, players[0]))) == {"Ana", "Eva", "Zé", None}
    assert set(names_at(table_of(world, players[1]))) == {"Rui", None}


def test_the_queue_parts_those_who_keep_winning_together(world):
    ana, rui, eva, ze = players = world.players()
    finished_match([ana, rui, eva, ze])
    queue_up(*players)
    world.run("queue")
    state = table_of(world, ana).state
    assert state.seat_of(ana.pk) % 2 != state.seat_of(eva.pk) % 2


def test_a_pair_waits_for_both_and_sits_as_partners(world):
    ana, rui, eva, ze = world.players()
    pair = as_pair(ana, rui)
    queue_up(ana, pair=pair)
    after(world, 60)
    assert statuses([ana.pk])[ana.pk].bots_at is None
    queue_up(rui, pair=pair)
    after(world, 1)
    queue_up(eva, ze)
    world.run("queue")
    state = table_of(world, ana).state
    assert abs(state.seat_of(ana.pk) - state.seat_of(rui.pk)) == 2
    assert pairs.pair_at(state.id, rui) == pair
    assert pairs.pair_at(state.id, eva) is None


def test_a_later_arrival_takes_a_bots_seat_for_the_next_deal(world):
    ana, rui = world.players(2)
    table = between_deals(world, ana, None, None, None)
    queue_up(rui)
    after(world, 2)
    assert table.state.awaited_seat_of(rui.pk) == 1
    table.connect(rui).play_until(lambda state: state.match.phase is Phase.PLAYING)
    assert table.state.seat_of(rui.pk) == 1
    assert not table.state.match.rated


def test_four_who_come_together_get_their_own_table_rather_than_bots_seats(world):
    table = between_deals(world, world.player("Lia"), None, None, None)
    for player in world.players():
        queue_up(player)
        after(world, 0.3)
    assert names_at(table) == ["Lia", None, None, None]
    assert table_of(world, player).state.match.rated


def test_nobody_is_made_to_watch_a_long_deal_but_may_choose_to(world):
    ana, rui = world.players(2)
    table = between_deals(world, ana, None, None, None)
    with_cards_played(table, 4)
    queue_up(rui)
    after(world, 10)
    assert statuses([rui.pk])[rui.pk].may_watch
    tickets.ask_to_watch(rui)
    world.run("queue")
    assert table_of(world, rui).id == table.id


@pytest.mark.parametrize("obstacle", ["blocked", "blocking", "left it", "nobody there", "last deal"])
def test_a_bots_seat_is_not_given_when(world, obstacle):
    ana, rui = world.players(2)
    table = between_deals(world, ana, rui if obstacle == "left it" else None, None, None)
    if obstacle.startswith("block"):
        avoiding.set_avoidance(*((ana, rui) if obstacle == "blocked" else (rui, ana)), "block", on=True)
    elif obstacle == "left it":
        table.act(seating.leave, rui)
    elif obstacle == "nobody there":
        table.disconnect(ana)
    else:
        nine_each = [DealResult((61, 59), (5, 5), (9, 0), False), DealResult((59, 61), (5, 5), (0, 9), False)]
        change_table(with_cards_played(table, 1).id, lambda state: setattr(state.match, "results", nine_each))
    queue_up(rui)
    tickets.ask_to_watch(rui)
    after(world, 5)
    assert not statuses([rui.pk])[rui.pk].may_watch


def test_during_an_upgrade_nobody_joins_and_those_waiting_keep_their_tickets(world):
    players = world.players()
    queue_up(*players)
    with objecting("require_matches_allowed", "stopped"):
        with refused("stopped"):
            queue_up(world.player("Lia"))
        after(world, 30)
        assert statuses([players[0].pk])[players[0].pk].stoppage.code == "stopped"
    world.run("queue")
    assert table_of(world, players[0]).state.match.rated


def test_whoever_moderation_keeps_from_strangers_gets_no_ticket_no_partner_and_no_public_table(world, client):
    ana, rui = world.players(2)
    pair = pairs.open_pair(ana)
    sign_in_guest(client, rui)
    with objecting("require_may_join_strangers", "leaver"):
        for path in ("/play/online/", "/play/pair/", "/play/public/", pairs.path_of(pair)):
            assert client.post(path, headers={"accept": "application/json"}).json()["code"] == "leaver"
    pair.refresh_from_db()
    assert (pair.partner, Ticket.objects.count(), Table.objects.count()) == (None, 0, 0)


def test_telling_everyone_where_they_stand_costs_the_same_for_any_number(world, django_assert_max_num_queries):
    players = [world.player(f"P{number}") for number in range(30)]
    queue_up(*players)
    with django_assert_max_num_queries(7):
        assert len(statuses([player.pk for player in players])) == 30


@pytest.mark.django_db(transaction=True)
def test_racing_matchers_seat_everyone_exactly_once(world):
    queue_up(*(world.player(f"P{number}") for number in range(40)))

    def race(_):
        matcher.seat_everyone()
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(race, range(4)))
    assert sorted(Membership.objects.values_list("player", flat=True)) == sorted(
        Player.objects.values_list("pk", flat=True)
    )
    assert Table.objects.count() == 10
